<!-- @component A finished answer, and under it the document's own words that back it. -->
<script lang="ts">
  import type { Citation, Found, Reference, Turn } from '../ipc';
  import CitationChip from './CitationChip.svelte';
  import Clauses from './Clauses.svelte';
  import { isOnlyQuotes, placeOf } from './cite';
  import Markdown from './Markdown.svelte';
  import Quote from './Quote.svelte';

  const MOST_LISTED = 6;

  interface Props {
    of: Pick<Turn, 'answer' | 'citations' | 'destination'> &
      Partial<Pick<Turn, 'kind' | 'unsupported' | 'proposals' | 'nearest' | 'notices'>>;
    /** Name the files, because there are several. */
    named?: boolean;
    /** The clause numbers in it that lead into a document. */
    references?: Reference[];
    onopen: (found: Found, quote: string) => void;
  }
  const { of, named = false, references, onopen }: Props = $props();
  const { answer, citations, unsupported, proposals, nearest = [], notices = [] } = $derived(of);
  /** An amendment and another file's clause are part of the answer, and not runners-up. */
  const open = $derived(named || notices.some(({ kind }) => kind === 'amended') ? Infinity : 1);
  const onlyQuotes = $derived(isOnlyQuotes(of));
  const cut = $derived(citations.filter(({ in_answer: { start, end } }) => start === end));
  /** Past a few quotes, the chips are enough. */
  const listed = $derived(cut.length > MOST_LISTED ? [] : cut);
  /** Tells several quotes apart, unless this one opens with its own number. */
  function captionOf({ quote, found }: Citation) {
    if (!found || citations.length < 2) return undefined;
    const { file, ...place } = found;
    if (named) return [...placeOf(place), file].join(' · ');
    return place.clause && quote.startsWith(place.clause) ? undefined : placeOf(place).join(' · ');
  }
</script>

{#snippet chip(citation: Citation)}<CitationChip {citation} {named} {onopen} />{/snippet}

{#if onlyQuotes}
  <Clauses clauses={citations} {open} {named} {onopen} />
{:else if answer}
  <Markdown source={answer} {citations} {unsupported} {proposals} {references} {chip} />
  {#each listed as citation, index (index)}
    <Quote {...citation} caption={captionOf(citation)} />
  {/each}
  <Clauses clauses={nearest} open={0} {named} {onopen} />
{/if}
