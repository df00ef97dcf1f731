<!-- @component Writes the accepted suggestions into a copy of the draft, and shows its cover note. -->
<script lang="ts">
  import Copy from '@lucide/svelte/icons/copy';
  import SendingChoices from '../compare/SendingChoices.svelte';
  import Dialog from '../controls/Dialog.svelte';
  import Note from '../controls/Note.svelte';
  import { copy } from '../conversation/cite';
  import { say, t } from '../i18n';
  import { asFailure, commands, type Attachment, type Failure, type SavedMarkUp } from '../ipc';

  interface Props {
    draft: Attachment;
    accepted: number;
    onclose: () => void;
  }
  const { draft, accepted, onclose }: Props = $props();
  let author = $state('');
  let keep = $state<string[]>([]);
  let slips = $state(false);
  let saved = $state.raw<SavedMarkUp | null>(null);
  let failure = $state.raw<Failure | null>(null);

  async function write() {
    const name = `${draft.name.replace(/\.[^.]+$/, '')} - ${t.markUp}.docx`;
    failure = null;
    try {
      await commands.setAuthor(author);
      const choices = { author, keep_comments_of: keep };
      saved = await commands.writeMarkUp(draft.id, draft.version ?? '', slips, choices, name);
    } catch (thrown) {
      failure = asFailure(thrown);
    }
  }
</script>

<Dialog title={t.markUp} {onclose}>
  {#if saved}
    <Note tone="good">{t.savedAs(saved.file)}</Note>
    {#each saved.marked_up.notices as notice (notice)}<Note>{say(notice)}</Note>{/each}
    <p class="hint">{t.coverNoteDetail}</p>
    <p class="cover card selectable">{saved.marked_up.cover_note}</p>
  {:else}
    <p>{t.markUpDetail(accepted)}</p>
    <SendingChoices draft={draft.id} bind:author bind:keep />
    <label class="row"><input type="checkbox" bind:checked={slips} />{t.withSlips}</label>
    {#if failure}<Note tone="bad">{say(failure)}</Note>{/if}
  {/if}
  {#snippet footer()}
    {#if saved}
      {const { cover_note: note } = $derived(saved.marked_up)}
      <button class="button" onclick={() => copy(note)}><Copy />{t.copy}</button>
      <button class="button primary" onclick={onclose} {@attach (it) => it.focus()}>
        {t.close}
      </button>
    {:else}
      <button class="button" onclick={onclose}>{t.cancel}</button>
      <button
        class="button primary"
        disabled={!author.trim() || !(accepted || slips)}
        onclick={write}
      >
        {t.save}
      </button>
    {/if}
  {/snippet}
</Dialog>

<style>
  .cover {
    padding: var(--space-3);
    overflow-wrap: anywhere;
    white-space: pre-line;
  }
</style>
