<!-- @component The session's documents by a list of questions. -->
<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import ListChecks from '@lucide/svelte/icons/list-checks';
  import Paperclip from '@lucide/svelte/icons/paperclip';
  import Play from '@lucide/svelte/icons/play';
  import Table from '@lucide/svelte/icons/table';
  import { attachFiles, attachFolder } from '../attachments/attach';
  import Blank from '../controls/Blank.svelte';
  import Menu from '../controls/Menu.svelte';
  import { t } from '../i18n';
  import { commands } from '../ipc';
  import { announceSaved } from '../sessions/actions';
  import type { Conversation } from '../state/conversation.svelte';
  import { workspace } from '../state/workspace.svelte';
  import CellDetail from './CellDetail.svelte';
  import Grid from './Grid.svelte';
  import QuestionsDialog from './QuestionsDialog.svelte';

  const { conversation }: { conversation: Conversation } = $props();
  const { review } = $derived(conversation);
  const { table, progress } = $derived(review);
  let editing = $state(false);

  const cells = $derived(table?.rows.flatMap((row) => row.cells) ?? []);
  const settled = $derived(cells.filter((cell) => cell && cell.state.kind !== 'failed').length);
  const exporting = (label: string, extension: string) => ({
    label,
    run: () =>
      commands.exportReview(conversation.id, `${t.reviewTable}.${extension}`).then(announceSaved),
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
    <Menu
      label={t.addDocuments}
      class="button quiet small icon"
      placement="bottom-start"
      items={[
        { label: t.attachFiles, run: () => attachFiles(conversation) },
        { label: t.attachFolder, run: () => attachFolder(conversation) },
      ]}
    >
      <Paperclip />
    </Menu>
    <Menu
      label={t.export}
      placement="bottom-start"
      items={[exporting(t.exportExcel, 'xlsx'), exporting(t.exportCsv, 'csv')]}
    >
      <Download />{t.export}
    </Menu>
    <span class="grow"></span>
    <span class="count hint figure" role="status">
      {progress?.total
        ? t.cellsDone(progress.done, progress.total)
        : t.cellsDone(settled, cells.length)}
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
  <Grid {conversation} {table} />
  {#if review.selected}<CellDetail {conversation} {table} cell={review.selected} />{/if}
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
    gap: 2px;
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
