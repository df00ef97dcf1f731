<!-- @component The review table's rows and columns. -->
<script lang="ts">
  import { flagsOf } from '../attachments/describe';
  import Grid from '../controls/Grid.svelte';
  import { t } from '../i18n';
  import type { AttachmentId, Cell, CellAnswer, ReviewRow, ReviewTable } from '../ipc';
  import type { Conversation } from '../state/conversation.svelte';
  import { isReviewed } from './arrange';
  import { canReview, firstFound } from './cell';
  import CellFace from './CellFace.svelte';
  import ColumnHead from './ColumnHead.svelte';
  import { keyOf } from './review.svelte';

  /** Ten columns fit a window of 1,440 pixels. */
  const [NAMES, NARROWEST] = [190, 123];

  const { conversation, table }: { conversation: Conversation; table: ReviewTable } = $props();
  const { review, reading, session } = $derived(conversation);
  const attached = $derived(new Map(session.attachments.map((file) => [file.id, file])));
  // Beside a document the table scrolls anyway, and so can have room.
  const widths = $derived([NAMES, ...table.columns.map(() => (review.selected ? 180 : NARROWEST))]);

  function open(cell: Cell, answer?: CellAnswer | null) {
    [review.selected, review.correcting] = [cell, false];
    const { found, quote } = firstFound(answer) ?? {};
    if (found) reading.cite(found, answer?.coverage ? [answer.coverage] : [], quote);
    else reading.open(cell.attachment);
  }

  function read(attachment: AttachmentId) {
    reading.open(attachment);
    conversation.view = 'document';
  }

  function onkeydown(event: KeyboardEvent, cell: Cell, row: ReviewRow, at: number) {
    const [key, answer, mark] = [event.key.toLowerCase(), row.cells[at], row.marks[at]];
    if (event.ctrlKey || event.metaKey || event.altKey || review.waiting.has(keyOf(cell))) return;
    if (key === 'f2' || key === 'c') {
      event.preventDefault();
      open(cell, answer);
      review.correcting = true;
    } else if (key === 'r' && !isReviewed(row, at)) {
      if (canReview(answer, mark)) void review.edit(cell, { kind: 'review' });
    } else if (key === 'r' && !mark?.correction) {
      void review.edit(cell, { kind: 'undo' });
    }
  }

  // The pane that opens beside the table must not push the cell out of view.
  const hasPane = $derived(!!review.selected);
  $effect(() => {
    const cell = hasPane ? document.querySelector('.cell[aria-current=true]') : null;
    cell?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  });
</script>

<Grid label={t.reviewTable} rows={review.rows} keyOf={(row) => row.attachment} {widths}>
  {#snippet head()}
    <ColumnHead {review} {table} />
    {#each table.columns as column (column.id)}<ColumnHead {review} {table} {column} />{/each}
  {/snippet}
  {#snippet cells(row)}
    {const { attachment, file } = $derived(row)}
    {const source = $derived(attached.get(attachment))}
    <div role="rowheader">
      <button onclick={() => read(attachment)}>
        <span class="clamp" title={file}>{file}</span>
        {#each source ? flagsOf(source) : [] as { text, tone } (text)}
          <span class="badge {tone}">{text}</span>
        {/each}
      </button>
    </div>
    {#each table.columns as { id: column }, at (column)}
      {const cell = $derived({ attachment, column })}
      {const waiting = $derived(review.waiting.get(keyOf(cell)))}
      {const isSelected = $derived(!!review.selected && keyOf(review.selected) === keyOf(cell))}
      <div role="gridcell" class={{ reviewed: isReviewed(row, at) }}>
        <button
          class="cell"
          data-state={waiting ?? row.cells[at]?.state.kind}
          aria-current={isSelected}
          aria-keyshortcuts="R C F2"
          onclick={() => open(cell, row.cells[at])}
          onfocus={() => review.selected && !isSelected && open(cell, row.cells[at])}
          onkeydown={(event) => onkeydown(event, cell, row, at)}
        >
          <CellFace {row} {at} {waiting} />
        </button>
      </div>
    {/each}
  {/snippet}
</Grid>

<style>
  .reviewed {
    background: color-mix(in srgb, var(--good-wash) 55%, transparent);
  }
</style>
