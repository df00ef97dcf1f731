<!-- @component A clause to read, under its lead-in, with the words that matter picked out. -->
<script lang="ts">
  import type { Citation } from '../ipc';

  const { of }: { of: Pick<Citation, 'quote' | 'under' | 'key_words'> } = $props();
  /** Every second piece is picked out. */
  const pieces = $derived.by(() => {
    const cuts = [0, ...of.key_words.flatMap(({ start, end }) => [start, end])];
    return cuts.map((from, index) => of.quote.slice(from, cuts[index + 1]));
  });
</script>

{#if of.under}<span class="under">{of.under} …</span>{/if}
{#each pieces as piece, index (index)}
  {#if index % 2}<b>{piece}</b>{:else}{piece}{/if}
{/each}

<style>
  .under {
    display: block;
    color: var(--muted);
  }

  b {
    color: var(--ink);
    font-weight: 600;
  }
</style>
