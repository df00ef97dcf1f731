<!-- @component One version of a clause, with its deleted or inserted words marked. -->
<script lang="ts">
  import { t } from '../i18n';
  import type { ClauseVersion } from '../ipc';

  /** The characters that a brief wording keeps beside each change. */
  const CONTEXT = 48;

  interface Props {
    version: ClauseVersion | null;
    tag: 'del' | 'ins';
    brief?: boolean;
  }
  const { version, tag, brief = false }: Props = $props();
  const segments = $derived(version?.segments ?? []);

  function shortened(text: string, index: number) {
    const letters = [...text];
    if (letters.length <= 2 * CONTEXT) return text;
    const head = letters.slice(0, CONTEXT).join('').replace(/ \w*$/, ' ');
    const tail = letters.slice(-CONTEXT).join('').replace(/^\w* /, ' ');
    const isFirstOfSeveral = index === 0 && segments.length > 1;
    return `${isFirstOfSeveral ? '' : head}…${index < segments.length - 1 ? tail : ''}`;
  }
</script>

<span class="wording">
  {#each segments as { text, changed, flag }, index (index)}
    {#if changed}<svelte:element this={tag} class={{ flag }} title={flag && t.changeFlags[flag]}>
        {text}
      </svelte:element>{:else}{brief ? shortened(text, index) : text}{/if}
  {/each}
</span>

<style>
  .wording {
    display: block;
    font-family: var(--serif);
    line-height: 1.6;
    overflow-wrap: anywhere;
    white-space: pre-line;

    :global(del) {
      background: var(--bad-wash);
      color: var(--bad);
    }

    :global(ins) {
      background: var(--good-wash);
      color: var(--good);
      text-underline-offset: 0.15em;
    }
  }

  .flag {
    border-radius: 2px;
    box-shadow: 0 0 0 1px currentcolor;
    font-weight: 650;
  }
</style>
