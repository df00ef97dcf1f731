<!-- @component A quote's verdict and place. It opens the passage. -->
<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import Copy from '@lucide/svelte/icons/copy';
  import History from '@lucide/svelte/icons/history';
  import ScanText from '@lucide/svelte/icons/scan-text';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import { t } from '../i18n';
  import type { Citation, Found } from '../ipc';
  import { copy, placeOf, withCitation } from './cite';

  interface Props {
    citation: Pick<Citation, 'quote' | 'found'>;
    /** Name the file, because there are several. */
    named?: boolean;
    onopen: (found: Found) => void;
  }
  const { citation, named = false, onopen }: Props = $props();
  const { found, quote } = $derived(citation);
</script>

{#if found}
  {const { earlier_version: earlier, from_scan: scan } = $derived(found)}
  {const place = $derived(placeOf({ ...found, file: undefined }).join(' · '))}
  {const caveat = $derived(earlier ? t.earlierVersion : scan ? t.fromScan : '')}
  <span class={['citation badge', { good: !caveat, warn: scan && !earlier }]} data-found>
    <button class="open" title={t.showInDocument(found.file)} onclick={() => onopen(found)}>
      {#if earlier}<History />{:else if scan}<ScanText />{:else}<Check />{/if}
      {#if !caveat && place}<span class="unseen">{t.verified}</span>{/if}
      {#if named}<span class="file clip">{found.file}</span>{/if}
      <span>{[place, caveat].filter(Boolean).join(' · ') || t.verified}</span>
    </button>
    <button
      class="copy"
      title={t.copyWithCitation}
      aria-label={t.copyWithCitation}
      onclick={() => copy(withCitation(quote, found))}
    >
      <Copy />
    </button>
  </span>
{:else}
  <span class="citation badge bad missing" title={t.notFoundDetail}>
    <TriangleAlert />{t.notFound}
  </span>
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
    max-width: 14em;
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
