<!-- @component A quote's verdict and place. It opens the passage. -->
<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import Copy from '@lucide/svelte/icons/copy';
  import History from '@lucide/svelte/icons/history';
  import TextQuote from '@lucide/svelte/icons/text-quote';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import { say, t } from '../i18n';
  import type { Citation, Found } from '../ipc';
  import { toasts } from '../state/toasts.svelte';
  import { copy, placeOf, withCitation } from './cite';

  interface Props {
    citation: Citation;
    /** Name the file, because there are several. */
    named?: boolean;
    /** Nothing is stated beside it, so it gets no tick. */
    shown?: boolean;
    onopen: (found: Found, quote: string) => void;
  }
  const { citation, named = false, shown = false, onopen }: Props = $props();
  const { found, quote, verified, support, earlier_version: earlier } = $derived(citation);
  const backs = $derived(!shown && support.kind === 'backs');
  const caveat = $derived(citation.caveat ? say(citation.caveat) : '');
  const tone = $derived.by(() => {
    if (!verified) return backs ? 'bad' : 'warn';
    if (earlier) return '';
    return caveat ? 'warn' : backs ? 'good' : '';
  });

  function open(found: Found) {
    if (earlier) toasts.show({ tone: 'info', text: t.earlierVersionDetail });
    else onopen(found, quote);
  }
</script>

{#if found}
  {const place = $derived(placeOf({ ...found, file: undefined }).join(' · '))}
  <span class="citation badge {tone}" data-found>
    <button
      class="open"
      title={[t.showInDocument(found.file), caveat].join('\n').trim()}
      onclick={() => open(found)}
    >
      {#if earlier}<History />{:else if caveat}<TriangleAlert />{:else if backs}<Check
        />{:else}<TextQuote />{/if}
      {#if !caveat}<span class={{ unseen: place || named }}>
          {backs ? t.verified : t.openClause}
        </span>{/if}
      {#if named}<span class="file clip">{found.file}</span>{/if}
      {#if place}<span>{place}</span>{/if}
      {#if caveat}<span class="clip">{place && '· '}{caveat}</span>{/if}
    </button>
    <button
      class="copy"
      title={t.copyWithCitation}
      aria-label={t.copyWithCitation}
      onclick={() => copy(withCitation(quote, found, caveat))}
    >
      <Copy />
    </button>
  </span>
{:else}
  <span class="citation badge bad missing" title={t.notFoundDetail}><TriangleAlert />{caveat}</span>
{/if}

<style>
  .citation {
    gap: 0;
    max-width: 100%;
    margin-inline: var(--space-1) 2px;
    padding: 0;
    vertical-align: -1px;
    -webkit-user-select: none;
    user-select: none;
  }

  .missing,
  button {
    position: relative;
    display: inline-flex;
    align-items: center;
    gap: var(--space-1);
    min-width: 0;
    height: 20px;
    padding: 0 6px;
    border-radius: 4px;
  }

  /* A long name gives way to the clause. */
  .file {
    flex-shrink: 100;
    max-width: 12em;
    font-weight: 450;
  }

  button:hover {
    background: var(--hover);
  }

  .copy {
    flex: none;
    padding: 0 5px;
    border-left: 1px solid color-mix(in srgb, currentcolor 18%, transparent);
    border-radius: 0 4px 4px 0;

    :global(svg.lucide) {
      stroke-width: 1.75;
    }
  }
</style>
