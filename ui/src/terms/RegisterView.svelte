<!-- @component The key terms of one contract as a list, and of several as a register. -->
<script lang="ts">
  import CalendarClock from '@lucide/svelte/icons/calendar-clock';
  import Download from '@lucide/svelte/icons/download';
  import FileX from '@lucide/svelte/icons/file-x';
  import { attachFiles, attachFolder } from '../attachments/attach';
  import Blank from '../controls/Blank.svelte';
  import Menu from '../controls/Menu.svelte';
  import Segments from '../controls/Segments.svelte';
  import { language, say, t } from '../i18n';
  import type { ContractTerms } from '../ipc';
  import FillTerms from '../review/FillTerms.svelte';
  import { announceSaved } from '../sessions/actions';
  import type { Conversation } from '../state/conversation.svelte';
  import { layout } from '../state/layout.svelte';
  import { statedIn } from './certainty';
  import Contracts from './Contracts.svelte';
  import KeyTerms from './KeyTerms.svelte';
  import { terms } from './terms.svelte';

  const { conversation }: { conversation: Conversation } = $props();
  const { register, failure, only } = $derived(terms);
  const contracts = $derived(register?.contracts ?? []);

  const wordsOf = ({ file, title, parties, terms }: ContractTerms) =>
    [
      file,
      title,
      ...parties.map(({ name }) => name),
      ...terms.map(statedIn).map((stated) => stated && say(stated.shown)),
    ].join(' ');
  const shown = $derived.by(() => {
    const wanted = terms.filter.trim().toLowerCase();
    return contracts.filter(
      (contract) => !wanted || wordsOf(contract).toLowerCase().includes(wanted),
    );
  });
  const exporting = (label: string, extension: string) => ({
    label,
    run: () => terms.export(`${t.register}.${extension}`, language()).then(announceSaved),
  });
</script>

<div class="tools bar">
  <Segments label={t.register} options={t.registerScopes} bind:value={layout.registerOf} />
  {#if contracts.length > 1}
    <input
      class="input small"
      aria-label={t.filterRows}
      placeholder={t.filterRows}
      bind:value={terms.filter}
    />
    <span class="hint figure" role="status">{t.rowsShown(shown.length, contracts.length)}</span>
  {/if}
  <span class="grow"></span>
  {#if contracts.length}
    {#if layout.registerOf === 'session'}<FillTerms {conversation} />{/if}
    <Menu
      label={t.export}
      items={[
        exporting(t.exportExcel, 'xlsx'),
        exporting(t.exportCsv, 'csv'),
        exporting(t.exportCalendar, 'ics'),
      ]}
    >
      <Download />{t.export}
    </Menu>
  {/if}
</div>
{#if register?.unread.length}
  <details class="unread selectable">
    <summary>{t.withoutRow(register.unread.length)}</summary>
    {#each register.unread as { path, failure } (path)}<p>{say(failure)}</p>{/each}
  </details>
{/if}
{#if failure}
  <Blank icon={FileX} title={t.cannotShow} detail={say(failure)} />
{:else if !register}
  <Blank title={t.readingTerms} />
{:else if only}
  <div class="scroller">
    <div class="single stack">
      <h2 class="selectable">{only.title ?? only.file}</h2>
      {#key only.attachment}<KeyTerms contract={only} />{/key}
    </div>
  </div>
{:else if contracts.length}
  <Contracts contracts={shown} />
{:else}
  <Blank icon={CalendarClock} title={t.keyTerms} detail={t.registerDetail}>
    <div class="row">
      <button class="button" onclick={() => attachFiles(conversation)}>{t.attachFiles}</button>
      <button class="button primary" onclick={() => attachFolder(conversation)}>
        {t.attachFolder}
      </button>
    </div>
  </Blank>
{/if}

<style>
  .tools {
    gap: var(--space-2);
  }

  .unread {
    flex: none;
    max-height: 30vh;
    padding: var(--space-2) var(--space-3);
    overflow-y: auto;
    background: var(--warn-wash);
    font-size: var(--text-s);
  }

  .scroller {
    overflow-y: auto;
  }

  .single {
    max-width: var(--measure);
    margin: 0 auto;
    padding: var(--space-5);
  }

  h2 {
    font: 600 var(--text-xl) / 1.3 var(--serif);
  }
</style>
