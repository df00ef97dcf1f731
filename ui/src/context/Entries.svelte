<!-- @component A request's items, then those left out, each with its cost and its reason. -->
<script lang="ts">
  import { placeOf } from '../conversation/cite';
  import { number, t } from '../i18n';
  import type { Entry, Manifest, Masked } from '../ipc';
  import Redacted from './Redacted.svelte';
  import { GROUPS } from './sources';

  const { manifest, masked }: { manifest: Manifest; masked: Masked[] } = $props();
  const lists = $derived([
    { title: t.included, entries: joined(manifest.entries.filter((entry) => entry.included)) },
    { title: t.leftOut, entries: manifest.entries.filter((entry) => !entry.included) },
  ]);

  const fileOf = ({ item: { payload } }: Entry) =>
    'excerpt' in payload && payload.excerpt.attachment;

  /** A document that goes whole is one line, not one for each of its passages. */
  function joined(entries: Entry[]): Entry[] {
    const lines: Entry[] = [];
    for (const entry of entries) {
      const last = lines.at(-1);
      if (last?.reason === 'whole_document' && fileOf(last) === fileOf(entry)) {
        last.tokens += entry.tokens;
        last.item.text += entry.item.text;
      } else lines.push({ ...entry, item: { ...entry.item } });
    }
    return lines;
  }

  function origin({ item: { payload } }: Entry): string | null {
    if ('excerpt' in payload) return placeOf(payload.excerpt).join(' · ');
    return 'from' in payload ? payload.from : null;
  }
</script>

{#each lists as { title, entries } (title)}
  <h3 class="caption">{title}</h3>
  <div class="card">
    {#each entries as entry, index (index)}
      <details class="entry" data-included={entry.included}>
        <summary>
          <i style:background="var(--source-{GROUPS[entry.source]})"></i>
          <span>
            <b>{t.sources[entry.source]}</b>
            <span class="hint">{t.layers[entry.layer]}</span>
          </span>
          <span class="grow">
            <span class="clip">
              {[origin(entry), entry.item.text.slice(0, 200)].filter(Boolean).join(' — ')}
            </span>
            <span class="hint">
              {t.reasons[entry.reason]}{#if entry.more}{t.andMore(entry.more)}{/if}
            </span>
          </span>
          <span class="figure">{number(entry.tokens)}</span>
        </summary>
        <p class="selectable">
          <Redacted text={entry.item.text} placeholders={manifest.masked} {masked} />
        </p>
      </details>
    {:else}
      <p class="hint">{t.nothingLeftOut}</p>
    {/each}
  </div>
{/each}

<style>
  h3 {
    margin-bottom: calc(-1 * var(--space-1));
  }

  .card {
    overflow: hidden;
  }

  details + details {
    border-top: 1px solid var(--line);
  }

  summary {
    display: grid;
    grid-template-columns: 8px 140px minmax(0, 1fr) auto;
    gap: 10px;
    padding: 6px var(--space-3);
    font-size: var(--text-s);
    outline-offset: -3px;
    cursor: pointer;

    &::-webkit-details-marker {
      display: none;
    }

    &:hover {
      background: var(--hover);
    }

    span > * {
      display: block;
    }

    .hint {
      font-size: var(--text-xs);
    }
  }

  i {
    height: 8px;
    margin-top: 5px;
    border-radius: 2px;
  }

  b {
    font-weight: 550;
  }

  p {
    padding: var(--space-3);
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }

  details p {
    padding: var(--space-1) var(--space-6) var(--space-3) 30px;
  }
</style>
