<script lang="ts">
  import BookOpenCheck from '@lucide/svelte/icons/book-open-check';
  import Loader from '@lucide/svelte/icons/loader';
  import RotateCw from '@lucide/svelte/icons/rotate-cw';
  import Trash from '@lucide/svelte/icons/trash';
  import { flagsOf } from '../attachments/describe';
  import Menu from '../controls/Menu.svelte';
  import { placeOf } from '../conversation/cite';
  import { explain, t } from '../i18n';
  import type { Cell, CellAnswer, Column, ReviewTable } from '../ipc';
  import type { Conversation } from '../state/conversation.svelte';
  import { workspace } from '../state/workspace.svelte';
  import { plainText } from '../text/markdown';
  import { keyOf } from './review.svelte';
  import StateBadge from './StateBadge.svelte';

  const { conversation, table }: { conversation: Conversation; table: ReviewTable } = $props();
  const { review, reading, session } = $derived(conversation);

  const firstFound = (answer?: CellAnswer | null) =>
    answer?.citations.find(({ found }) => found)?.found;

  function open(cell: Cell, answer?: CellAnswer | null) {
    review.selected = cell;
    const found = firstFound(answer);
    if (found) reading.cite(found, answer?.coverage ? [answer.coverage] : []);
  }

  function columnMenu({ id }: Column) {
    const [disabled, { hasModel }] = [!!review.progress, workspace];
    const others = table.columns
      .filter((column) => column.id !== id)
      .map(({ question }) => question);
    return [
      {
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

<div class="grid">
  <table style:width="{168 + table.columns.length * 232}px">
    <thead>
      <tr>
        <th scope="col" class="file">{t.document}</th>
        {#each table.columns as column (column.id)}
          <th scope="col">
            <div class="row">
              <span class="clamp grow" title={column.question}>{column.question}</span>
              <Menu label={t.actionsFor(column.question)} items={columnMenu(column)} />
            </div>
          </th>
        {/each}
      </tr>
    </thead>
    <tbody>
      {#each table.rows as { attachment, file, cells } (attachment)}
        {const attached = $derived(session.attachments.find(({ id }) => id === attachment))}
        <tr>
          <th scope="row" class="file">
            <button onclick={() => reading.open(attachment)}>
              <span class="clamp" title={file}>{file}</span>
              {#each attached ? flagsOf(attached).filter(({ tone }) => tone) : [] as { text, tone } (text)}
                <span class="badge {tone}">{text}</span>
              {/each}
            </button>
          </th>
          {#each table.columns as { id: column }, index (column)}
            {const answer = $derived(cells[index])}
            {const key = $derived(keyOf({ attachment, column }))}
            {const waiting = $derived(review.waiting.get(key))}
            <td>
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
                      {placeOf({ ...firstFound(answer), file: undefined }).join(' · ')}
                    </span>
                  </span>
                  <span class="clamp">
                    {answer.state.kind === 'failed'
                      ? explain(answer.state.failure)
                      : plainText(answer.answer)}
                  </span>
                  {#if answer.citations.some(({ found }) => !found)}<span class="badge bad">
                      {t.hasUnverified}
                    </span>{/if}
                {/if}
              </button>
            </td>
          {/each}
        </tr>
      {/each}
    </tbody>
  </table>
</div>

<style>
  .grid {
    flex: 1;
    overflow: auto;
    background: var(--paper);
    contain: strict;
    scroll-padding: 56px 0 0 168px;
  }

  table {
    --lines: 3;
    min-width: 100%;
    /* So that a cell's button can fill its row. */
    height: 1px;
    border-collapse: separate;
    border-spacing: 0;
    font-size: var(--text-s);
    table-layout: fixed;
  }

  th,
  td {
    height: 100%;
    padding: 0;
    border: solid var(--line);
    border-width: 0 1px 1px 0;
    text-align: start;
  }

  th {
    position: sticky;
    background: var(--surface);
    font-weight: 550;
  }

  thead th {
    z-index: 2;
    top: 0;
    padding: 6px var(--space-1) 6px var(--space-3);
    border-bottom-color: var(--line-strong);
  }

  .file {
    z-index: 1;
    left: 0;
    width: 168px;
  }

  thead .file {
    z-index: 3;
  }

  button {
    display: flex;
    flex-direction: column;
    align-items: start;
    gap: var(--space-1);
    width: 100%;
    height: 100%;
    padding: var(--space-2) var(--space-3);
    outline-offset: -2px;

    > * {
      max-width: 100%;
    }

    &:hover {
      background: var(--hover);
    }

    &[aria-current='true'] {
      box-shadow: inset 0 0 0 2px var(--accent);
    }
  }
</style>
