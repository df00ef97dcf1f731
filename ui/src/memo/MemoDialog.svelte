<!-- @component Choosing what of a session goes into a memo, and saving it for Word. -->
<script lang="ts">
  import FilePen from '@lucide/svelte/icons/file-pen';
  import { onMount, untrack } from 'svelte';
  import Blank from '../controls/Blank.svelte';
  import Dialog from '../controls/Dialog.svelte';
  import Note from '../controls/Note.svelte';
  import { language, say, t } from '../i18n';
  import { asFailure, commands, type Failure, type MemoGroup } from '../ipc';
  import { announceSaved, fileName } from '../sessions/actions';
  import type { Conversation } from '../state/conversation.svelte';
  import MemoChoices from './MemoChoices.svelte';

  const { conversation, onclose }: { conversation: Conversation; onclose: () => void } = $props();
  const { id, memo } = untrack(() => conversation);
  let groups = $state.raw<MemoGroup[] | null>(null);
  let failure = $state.raw<Failure | null>(null);
  let saving = $state(false);
  const entries = $derived(groups?.flatMap(({ entries }) => entries) ?? []);
  const items = $derived(entries.map(({ item }) => item).filter((item) => memo.has(item)));

  const fail = (thrown: unknown) => (failure = asFailure(thrown));
  const load = () => commands.memoContents(id, language()).then((held) => (groups = held), fail);
  onMount(async () => {
    await load();
    const author = await commands.author();
    memo.texts.from ||= author;
  });

  async function save() {
    [saving, failure] = [true, null];
    try {
      const name = fileName(memo.texts.title, t.memo, 'docx');
      const saved = await commands.exportMemo(id, { ...memo.texts, items }, name, language());
      announceSaved(saved);
      if (saved) onclose();
    } catch (thrown) {
      fail(thrown);
      await load();
    } finally {
      saving = false;
    }
  }
</script>

<Dialog title={t.memoInWord} size="large" {onclose}>
  {#snippet top()}
    <div class="fields">
      <label class="field">
        <span>{t.memoFields.title}</span>
        <input class="input" data-autofocus placeholder={t.memo} bind:value={memo.texts.title} />
      </label>
      {#each ['to', 'from'] as const as name (name)}
        <label class="field">
          <span>{t.memoFields[name]}</span>
          <input class="input" bind:value={memo.texts[name]} />
        </label>
      {/each}
    </div>
    <label class="field">
      <span>{t.memoFields.summary}</span>
      <textarea class="input" rows="2" bind:value={memo.texts.summary}></textarea>
    </label>
    {#if failure}<Note tone="bad">{say(failure)}</Note>{/if}
  {/snippet}

  {#if groups?.length}
    {#each groups as group (group.section)}<MemoChoices {group} {memo} />{/each}
  {:else if groups}
    <Blank icon={FilePen} title={t.nothingForMemo} detail={t.nothingForMemoDetail} />
  {:else if !failure}
    <Blank title={t.gatheringMemo} />
  {/if}

  {#snippet footer()}
    <p class="hint grow">{t.memoIsUnmasked}</p>
    <button class="button" onclick={onclose}>{t.close}</button>
    <button class="button primary" disabled={saving || !items.length} onclick={save}>
      {t.saveMemo}
    </button>
  {/snippet}
</Dialog>

<style>
  .fields {
    display: grid;
    grid-template-columns: 2fr 1fr 1fr;
    gap: var(--space-3);
  }
</style>
