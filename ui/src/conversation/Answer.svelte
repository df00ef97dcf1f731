<!-- @component A finished answer, and under it the document's own words that back it. -->
<script lang="ts">
  import type { Citation, Found, Turn } from '../ipc';
  import CitationChip from './CitationChip.svelte';
  import { placeOf } from './cite';
  import Markdown from './Markdown.svelte';

  interface Props {
    of: Pick<Turn, 'answer' | 'citations' | 'destination'> &
      Partial<Pick<Turn, 'unsupported' | 'proposals'>>;
    /** Name the files, because there are several. */
    named?: boolean;
    onopen: (found: Found) => void;
  }
  const { of, named = false, onopen }: Props = $props();
  const { answer, citations, destination, unsupported, proposals } = $derived(of);
  const onlyQuotes = $derived(!destination && citations.length > 0);
  const cut = $derived(citations.filter(({ in_answer: { start, end } }) => start === end));
</script>

{#snippet chip(citation: Citation)}<CitationChip {citation} {named} {onopen} />{/snippet}

{#if onlyQuotes}
  {#each citations as citation, index (index)}
    <blockquote class="whole" data-selectable>{citation.quote}{@render chip(citation)}</blockquote>
  {/each}
{:else if answer}
  <Markdown source={answer} {citations} {unsupported} {proposals} {chip} />
  {#each cut as { quote, found }, index (index)}
    <blockquote class="cut" data-selectable>
      {#if found && citations.length > 1}
        <span class="caption clip">
          {[...placeOf({ ...found, file: undefined }), ...(named ? [found.file] : [])].join(' · ')}
        </span>
      {/if}
      {quote}
    </blockquote>
  {/each}
{/if}

<style>
  blockquote {
    padding-left: var(--space-3);
    border-left: 2px solid var(--line-strong);
    font: var(--text-l) / 1.55 var(--serif);
    overflow-wrap: anywhere;
    cursor: auto;
  }

  .whole {
    font-size: calc(1.07 * var(--text-l));
  }

  .cut {
    color: var(--muted);
  }

  .caption {
    display: block;
    font-family: var(--sans);
  }
</style>
