<!-- @component One cell's whole answer, with its quotes. -->
<script lang="ts">
  import BookOpenCheck from '@lucide/svelte/icons/book-open-check';
  import RotateCw from '@lucide/svelte/icons/rotate-cw';
  import ScanEye from '@lucide/svelte/icons/scan-eye';
  import Detail from '../controls/Detail.svelte';
  import IconButton from '../controls/IconButton.svelte';
  import Note from '../controls/Note.svelte';
  import Answer from '../conversation/Answer.svelte';
  import { say, percent, t } from '../i18n';
  import type { Cell } from '../ipc';
  import type { Conversation } from '../state/conversation.svelte';
  import { workspace } from '../state/workspace.svelte';
  import { isReviewed } from './arrange';
  import CellReview from './CellReview.svelte';
  import StateBadge from './StateBadge.svelte';

  const { conversation }: { conversation: Conversation } = $props();
  const { review, reading } = $derived(conversation);
  const { table, selected: cell } = $derived(review);
  const index = $derived(table?.columns.findIndex(({ id }) => id === cell?.column) ?? -1);
  const row = $derived(table?.rows.find(({ attachment }) => attachment === cell?.attachment));
  const [answer, correction] = $derived([row?.cells[index], row?.marks[index]?.correction]);

  function showRequest(cell: Cell) {
    workspace.dialog = { kind: 'inspector', past: () => review.sent(cell) };
  }
</script>

{#if table && cell && row}
  {const only = $derived({ attachments: [cell.attachment], columns: [cell.column] })}
  <Detail title={table.columns[index]?.question ?? ''} onclose={() => (review.selected = null)}>
    {#if correction}
      <p class="correction" data-selectable>{correction}</p>
    {/if}
    <CellReview {review} {cell} {row} at={index} />
    {#if correction && answer?.answer}<p class="caption">{t.replaces}</p>{/if}
    {#if answer}<Answer
        of={answer}
        onopen={(found, quote) =>
          reading.cite(found, answer.coverage ? [answer.coverage] : [], quote)}
      />{/if}
    {#if answer?.state.kind === 'failed'}<Note tone="bad">
        {say(answer.state.failure)}
      </Note>{/if}
    <div class="row wrap">
      {#if answer}<StateBadge {answer} />{/if}
      {#if answer?.coverage}<span class="hint">{t.read(percent(answer.coverage.read))}</span>{/if}
      <span class="grow"></span>
      {#if answer}
        <IconButton small icon={ScanEye} label={t.whatWasSent} onclick={() => showRequest(cell)} />
      {/if}
      {#if !isReviewed(row, index)}
        <button
          class="button small"
          disabled={!!review.progress}
          onclick={() => review.run({ ...only, again: true }, false)}
        >
          <RotateCw />{answer ? t.askAgain : t.askAbout}
        </button>
      {/if}
      {#if workspace.hasModel && !isReviewed(row, index) && !answer?.thorough}
        <button
          class="button small"
          disabled={!!review.progress}
          onclick={() => review.run({ ...only, thorough: true }, true)}
        >
          <BookOpenCheck />{t.readEverything}
        </button>
      {/if}
    </div>
  </Detail>
{/if}

<style>
  .correction {
    font-size: var(--text-l);
    overflow-wrap: anywhere;
    white-space: pre-line;
  }
</style>
