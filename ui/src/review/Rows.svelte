<!-- @component The answer to a question about every file: a row for each. -->
<script lang="ts">
  import CitationChip from '../conversation/CitationChip.svelte';
  import { say, t } from '../i18n';
  import type { AttachmentId, Found, Row, RowState } from '../ipc';

  const AT_FIRST = 12;
  const AT_A_TIME = 200;
  const TONES: Partial<Record<RowState, string>> = {
    yes: 'info',
    not_found: 'warn',
    failed: 'bad',
  };

  interface Props {
    rows: Row[];
    /** Without it, the rows are still arriving and the latest are shown. */
    onopen?: (attachment: AttachmentId, found?: Found, quote?: string) => void;
  }
  const { rows, onopen }: Props = $props();
  let most = $state(AT_FIRST);
  const shown = $derived(onopen ? rows.slice(0, most) : rows.slice(-AT_FIRST));
</script>

<ul class="rows card" aria-label={t.rowForEach}>
  {#each shown as { attachment, file, state, value, citation, note } (attachment)}
    <li data-state={state}>
      <div class="row">
        <button class="file clip" title={file} onclick={() => onopen?.(attachment)}>{file}</button>
        <span class="grow"></span>
        {#if state !== 'found'}<span class="badge {TONES[state]}">{t.rowStates[state]}</span>{/if}
      </div>
      {#if value}<p data-selectable>{value}</p>{/if}
      {#if note}<p class="hint" data-selectable>{say(note)}</p>{/if}
      {#if citation}
        <div class="source">
          <q class="clamp" title={citation.quote} data-selectable>{citation.quote}</q>
          <CitationChip {citation} onopen={(found, quote) => onopen?.(attachment, found, quote)} />
        </div>
      {/if}
    </li>
  {/each}
  {#if onopen && rows.length > most}
    <li>
      <button class="link" onclick={() => (most += AT_A_TIME)}>
        {t.moreRows(Math.min(AT_A_TIME, rows.length - most))}
      </button>
    </li>
  {/if}
</ul>

<style>
  ul {
    margin: 0;
    padding: 0;
    list-style: none;
  }

  li {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 2px;
    padding: var(--space-2) var(--space-3);
    overflow-wrap: anywhere;

    & + & {
      border-top: 1px solid var(--line);
    }
  }

  .file {
    font-weight: 600;

    &:hover {
      color: var(--accent);
    }
  }

  .source {
    display: flex;
    align-items: end;
    justify-content: space-between;
    gap: var(--space-2);
  }

  q {
    color: var(--muted);
    font: var(--text-m) / 1.45 var(--serif);
    quotes: none;
  }
</style>
