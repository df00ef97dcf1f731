<!-- @component Words that Proviso cut from a document. A long quote is folded. -->
<script lang="ts">
  import { t } from '../i18n';
  import type { Citation } from '../ipc';
  import Clause from './Clause.svelte';

  interface Props extends Partial<Pick<Citation, 'under' | 'key_words'>> {
    quote: string;
    caption?: string;
  }
  const { quote, caption, under = null, key_words = [] }: Props = $props();
  let unfolded = $state(false);
  let overflows = $state(false);

  function watch(words: HTMLElement) {
    const observer = new ResizeObserver(
      () => (overflows = words.scrollHeight > words.clientHeight + 1),
    );
    observer.observe(words);
    return () => observer.disconnect();
  }
</script>

<blockquote class="cut">
  {#if caption}<p class="caption clip">{caption}</p>{/if}
  <p class={['words', { clamp: !unfolded }]} data-selectable {@attach watch}>
    <Clause of={{ quote, under, key_words }} />
  </p>
  {#if overflows || unfolded}
    <button class="caption" aria-expanded={unfolded} onclick={() => (unfolded = !unfolded)}>
      {unfolded ? t.showLess : t.showWholeQuote}
    </button>
  {/if}
</blockquote>

<style>
  blockquote {
    min-width: 0;
    padding-left: var(--space-3);
    border-left: 2px solid var(--line-strong);
  }

  .words {
    --lines: 4;
    color: var(--muted);
    font: var(--text-l) / 1.5 var(--serif);
    overflow-wrap: anywhere;
    cursor: auto;
  }

  button {
    color: var(--accent);
  }
</style>
