<script lang="ts">
  import { say, t } from '../i18n';
  import type { KeyTerm } from '../ipc';

  const { term }: { term: KeyTerm } = $props();
  const { found, corrected } = $derived(term);
</script>

{#if found}
  <span class="clamp">
    {say(found.shown)}
    {#if found.origin !== 'stated'}
      <span class={['badge', { info: found.origin === 'corrected' }]}>
        {t.termOrigins[found.origin]}
      </span>
    {/if}
  </span>
{:else}
  <span class="hint">{corrected ? t.termStruck : t.termNotFound}</span>
{/if}
