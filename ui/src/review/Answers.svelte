<!-- @component The review table's rows and columns. -->
<script lang="ts">
  import ArrowDown from '@lucide/svelte/icons/arrow-down';
  import ArrowUp from '@lucide/svelte/icons/arrow-up';
  import BookOpenCheck from '@lucide/svelte/icons/book-open-check';
  import Loader from '@lucide/svelte/icons/loader';
  import RotateCw from '@lucide/svelte/icons/rotate-cw';
  import Trash from '@lucide/svelte/icons/trash';
  import { flagsOf } from '../attachments/describe';
  import Grid from '../controls/Grid.svelte';
  import Menu, { type MenuItem } from '../controls/Menu.svelte';
  import { placeOf } from '../conversation/cite';
  import { say, t } from '../i18n';
  import type {
    AttachmentId,
    Cell,
    CellAnswer,
    Column,
    ColumnId,
    ReviewRow,
    ReviewTable,
  } from '../ipc';
  import type { Conversation } from '../state/conversation.svelte';
  import { workspace } from '../state/workspace.svelte';
  import { plainText } from '../text/markdown';
  import { keyOf } from './review.svelte';
  import StateBadge from './StateBadge.svelte';

  interface Props {
    conversation: Conversation;
    table: ReviewTable;
    /** Those that the filters leave, in order. */
    rows: ReviewRow[];
  }
  const { conversation, table, rows }: Props = $props();
  const { review, reading, session } = $derived(conversation);
  const { arrangement } = $derived(review);
  const widths = $derived([220, ...table.columns.map(() => 220)]);

  const firstFound = (answer?: CellAnswer | null) =>
    answer?.citations.find(({ found, earlier_version }) => found && !earlier_version);

  function open(cell: Cell, answer?: CellAnswer | null) {
    review.selected = cell;
    const { found, quote } = firstFound(answer) ?? {};
    if (found) reading.cite(found, answer?.coverage ? [answer.coverage] : [], quote);
    else reading.open(cell.attachment);
  }

  function read(attachment: AttachmentId) {
    reading.open(attachment);
    conversation.view = 'document';
  }

  function orderOf(column: ColumnId | null) {
    const { sort } = arrangement;
    if (sort?.column === column) return sort.descending ? 'descending' : 'ascending';
  }

  const sorting = (column: ColumnId | null): MenuItem[] =>
    [false, true].map((descending) => {
      const checked =
        arrangement.sort?.column === column && arrangement.sort.descending === descending;
      return {
        label: descending ? t.sortDescending : t.sortAscending,
        checked,
        run: () => (arrangement.sort = checked ? null : { column, descending }),
      };
    });

  function filters(column: ColumnId): MenuItem[] {
    const at = table.columns.findIndex(({ id }) => id === column);
    const states = new Set(table.rows.flatMap(({ cells }) => cells[at]?.state.kind ?? []));
    return [...(states.size > 1 ? states : [])].map((state, index) => {
      const checked = arrangement.only?.column === column && arrangement.only.state === state;
      return {
        label: t.onlyState(t.cellStates[state]),
        checked,
        divided: !index,
        run: () => (arrangement.only = checked ? null : { column, state }),
      };
    });
  }

  function columnMenu({ id }: Column) {
    const [disabled, { hasModel }] = [!!review.progress, workspace];
    const others = table.columns
      .filter((column) => column.id !== id)
      .map(({ question }) => question);
    return [
      ...sorting(id),
      ...filters(id),
      {
        divided: true,
        label: t.askAgain,
        icon: RotateCw,
        disabled,
        run: () => review.run({ columns: [id], again: true }, hasModel),
      },
      {
        label: t.readEverything,
        icon: BookOpenCheck,
        disabled: disabled || !hasModel,
        run: () => review.run({ columns: [id], thorough: true }, true),
      },
      {
        label: t.removeColumn,
        icon: Trash,
        disabled,
        danger: true,
        divided: true,
        run: () => review.setQuestions(others),
      },
    ];
  }
</script>

{#snippet heading(column: ColumnId | null, title: string, items: MenuItem[])}
  {const order = $derived(orderOf(column))}
  <div role="columnheader" aria-sort={order}>
    <span class="clamp grow" {title}>{title}</span>
    {#if order === 'ascending'}<ArrowUp />{:else if order}<ArrowDown />{/if}
    <Menu label={t.actionsFor(title)} {items} />
  </div>
{/snippet}

<Grid label={t.reviewTable} {rows} keyOf={(row) => row.attachment} {widths}>
  {#snippet head()}
    {@render heading(null, t.document, sorting(null))}
    {#each table.columns as column (column.id)}
      {@render heading(column.id, column.question, columnMenu(column))}
    {/each}
  {/snippet}
  {#snippet cells({ attachment, file, cells })}
    {const attached = $derived(session.attachments.find(({ id }) => id === attachment))}
    <div role="rowheader">
      <button onclick={() => read(attachment)}>
        <span class="clamp" title={file}>{file}</span>
        {#each attached ? flagsOf(attached) : [] as { text, tone } (text)}
          <span class="badge {tone}">{text}</span>
        {/each}
      </button>
    </div>
    {#each table.columns as { id: column }, index (column)}
      {const answer = $derived(cells[index])}
      {const key = $derived(keyOf({ attachment, column }))}
      {const waiting = $derived(review.waiting.get(key))}
      <div role="gridcell">
        <button
          class="cell"
          data-state={waiting ?? answer?.state.kind}
          aria-current={!!review.selected && keyOf(review.selected) === key}
          onclick={() => open({ attachment, column }, answer)}
        >
          {#if waiting === 'asking'}
            <span class="row hint"><Loader class="spin" />{t.cellStates.asking}</span>
          {:else if waiting || !answer}
            <span class="hint">{t.cellStates[waiting ?? 'open']}</span>
          {:else}
            <span class="row hint">
              <StateBadge {answer} />
              <span class="clip">
                {placeOf({ ...firstFound(answer)?.found, file: undefined }).join(' · ')}
              </span>
            </span>
            <span class="clamp">
              {answer.state.kind === 'failed'
                ? say(answer.state.failure)
                : plainText(answer.answer)}
            </span>
            {#if answer.citations.some(({ verified }) => !verified)}<span class="badge bad">
                {t.hasUnverified}
              </span>{/if}
          {/if}
        </button>
      </div>
    {/each}
  {/snippet}
</Grid>
