<!-- @component The session's documents by a list of questions. -->
<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import ListChecks from '@lucide/svelte/icons/list-checks';
  import ListTodo from '@lucide/svelte/icons/list-todo';
  import Play from '@lucide/svelte/icons/play';
  import Table from '@lucide/svelte/icons/table';
  import X from '@lucide/svelte/icons/x';
  import { attachFiles, attachFolder } from '../attachments/attach';
  import AttachMenu from '../attachments/AttachMenu.svelte';
  import Blank from '../controls/Blank.svelte';
  import Menu from '../controls/Menu.svelte';
  import { language, t } from '../i18n';
  import { commands } from '../ipc';
  import { announceSaved } from '../sessions/actions';
  import type { Conversation } from '../state/conversation.svelte';
  import { workspace } from '../state/workspace.svelte';
  import Answers from './Answers.svelte';
  import { isReviewed } from './arrange';
  import QuestionsDialog from './QuestionsDialog.svelte';

  const { conversation }: { conversation: Conversation } = $props();
  const { review } = $derived(conversation);
  const { table, rows, progress, arrangement } = $derived(review);
  let editing = $state(false);

  const cells = $derived(
    table?.rows.flatMap((row) =>
      row.cells.map((answer, at) => ({ answer, reviewed: isReviewed(row, at) })),
    ) ?? [],
  );
  const reviewed = $derived(cells.filter((cell) => cell.reviewed).length);
  const settled = $derived(
    cells.filter(({ answer, reviewed }) => reviewed || (answer && answer.state.kind !== 'failed'))
      .length,
  );
  const exporting = (label: string, extension: string) => ({
    label,
    run: () =>
      commands
        .exportReview(conversation.id, `${t.reviewTable}.${extension}`, language())
        .then(announceSaved),
  });

  $effect(() => {
    void conversation.session;
    void review.reload();
  });
</script>

{#if table && cells.length}
  <div class="tools bar">
    <button class="button quiet small" disabled={!!progress} onclick={() => (editing = true)}>
      <ListChecks />{t.questions}
    </button>
    <AttachMenu {conversation} />
    <Menu
      label={t.export}
      placement="bottom-start"
      items={[exporting(t.exportExcel, 'xlsx'), exporting(t.exportCsv, 'csv')]}
    >
      <Download />{t.export}
    </Menu>
    <input
      class="input small"
      aria-label={t.filterRows}
      placeholder={t.filterRows}
      bind:value={arrangement.words}
    />
    <button
      class="button quiet small"
      aria-pressed={arrangement.unreviewed}
      onclick={() => (arrangement.unreviewed = !arrangement.unreviewed)}
    >
      <ListTodo />{t.toReview}
    </button>
    {#if rows.length < table.rows.length}
      <button
        class="button quiet small"
        title={t.showEveryRow}
        onclick={() => Object.assign(arrangement, { words: '', only: {}, unreviewed: false })}
      >
        {t.rowsShown(rows.length, table.rows.length)}<X />
      </button>
    {/if}
    <span class="grow"></span>
    <span class="count hint figure" role="status">
      {progress?.total
        ? t.cellsDone(progress.done, progress.total)
        : settled < cells.length
          ? t.cellsAnswered(settled, cells.length)
          : t.cellsReviewed(reviewed, cells.length)}
    </span>
    {#if progress}
      <button class="button small" onclick={() => commands.stopReview(conversation.id)}>
        {t.stopReview}
      </button>
      <progress aria-label={t.fillTable} value={progress.done} max={progress.total || 1}></progress>
    {:else}
      <button
        class={['button small', { primary: settled < cells.length }]}
        onclick={() => review.run({ again: settled === cells.length }, workspace.hasModel)}
      >
        <Play />{settled === cells.length ? t.askAllAgain : settled ? t.resumeTable : t.fillTable}
      </button>
    {/if}
  </div>
  <Answers {conversation} {table} />
{:else if table}
  <Blank icon={Table} title={t.reviewTable} detail={t.reviewTableDetail}>
    <div class="row">
      {#if table.rows.length}
        <button class="button primary" onclick={() => (editing = true)}>{t.chooseQuestions}</button>
      {:else}
        <button class="button" onclick={() => attachFiles(conversation)}>{t.attachFiles}</button>
        <button class="button primary" onclick={() => attachFolder(conversation)}>
          {t.attachFolder}
        </button>
      {/if}
    </div>
  </Blank>
{/if}

{#if editing && table}
  <QuestionsDialog
    questions={table.columns.map(({ question }) => question)}
    onsave={(questions) => review.setQuestions(questions)}
    onclose={() => (editing = false)}
  />
{/if}

<style>
  .tools {
    position: relative;
    flex-wrap: wrap;
    gap: 2px;
    height: auto;
    min-height: var(--bar);
    padding-block: var(--space-1);
  }

  input {
    flex-basis: 160px;
    margin-inline: var(--space-2);
  }

  .count {
    margin-right: var(--space-2);
  }

  progress {
    position: absolute;
    bottom: -1px;
    left: 0;
    height: 2px;
  }
</style>
