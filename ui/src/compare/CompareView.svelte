<!-- @component Two versions side by side, clause by clause. -->
<script lang="ts">
  import Equal from '@lucide/svelte/icons/equal';
  import FileX from '@lucide/svelte/icons/file-x';
  import Blank from '../controls/Blank.svelte';
  import Note from '../controls/Note.svelte';
  import { say, t } from '../i18n';
  import { asFailure, commands, type ComparedRow, type Versions } from '../ipc';
  import type { Conversation } from '../state/conversation.svelte';
  import Changes from './Changes.svelte';
  import RedlineDialog from './RedlineDialog.svelte';
  import { isMarked } from './rows';
  import VersionBar from './VersionBar.svelte';

  const { conversation, onclose }: { conversation: Conversation; onclose: () => void } = $props();
  const { reading, draft, ready } = $derived(conversation);

  // Plain values, so that the comparison is not made again each time the list is loaded.
  const [first = 0, second] = $derived(ready.map(({ id }) => id));
  const contents = $derived(ready.map(({ version }) => version).join());
  const versions = $derived<Versions>(
    reading.versions ??
      (second === undefined
        ? { kind: 'tracked', attachment: first }
        : { kind: 'attachments', old: first, new: second }),
  );
  const newer = $derived(
    ready.find(
      ({ id }) => id === (versions.kind === 'attachments' ? versions.new : versions.attachment),
    ),
  );
  const comparison = $derived.by(() => {
    void contents;
    const { id } = conversation;
    return Promise.all([commands.compare(id, versions), commands.comparisonGaps(id, versions)]);
  });
  let isSaving = $state(false);

  function askAbout() {
    draft.changes = reading.versions = versions;
    reading.comparing = true;
    return conversation.goToQuestion();
  }

  function show({ span }: ComparedRow) {
    if (!newer?.version) return;
    reading.open(newer.id);
    reading.quote = { span, version: newer.version };
    if (conversation.view === 'comparison') conversation.view = 'document';
  }
</script>

<section class="comparison" aria-label={t.compareVersions}>
  <VersionBar
    {versions}
    {newer}
    files={ready}
    onchoose={(chosen) => (reading.versions = chosen)}
    {onclose}
  />
  {#await comparison}
    <Blank title={t.comparing} />
  {:then [rows, gaps]}
    {#if gaps.length}<div class="gaps"><Note tone="warn">{gaps.map(say).join(' ')}</Note></div>{/if}
    {#if rows.some(isMarked)}
      <Changes
        {rows}
        onask={askAbout}
        onshow={show}
        onsave={versions.kind === 'tracked' ? undefined : () => (isSaving = true)}
      />
    {:else}
      <Blank
        icon={Equal}
        title={gaps.length ? t.noChangesCompared : t.noChanges}
        detail={t.noChangesDetail}
      />
    {/if}
  {:catch thrown}
    <Blank icon={FileX} title={t.cannotShow} detail={say(asFailure(thrown))} />
  {/await}
</section>
{#if isSaving}
  <RedlineDialog
    session={conversation.id}
    {versions}
    name={t.redlineName(newer?.name.replace(/\.\w+$/, '') ?? '')}
    onclose={() => (isSaving = false)}
  />
{/if}

<style>
  section {
    --gutter: 40px;
    --margin: max(var(--space-4), 50% - 680px);
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
    background: var(--paper);
    container: comparison / inline-size;
  }

  .gaps {
    --radius: 0;
  }
</style>
