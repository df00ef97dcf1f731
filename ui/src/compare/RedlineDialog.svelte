<!-- @component Saves a comparison as a Word file with tracked changes. -->
<script lang="ts">
  import Dialog from '../controls/Dialog.svelte';
  import Note from '../controls/Note.svelte';
  import { say, t } from '../i18n';
  import {
    asFailure,
    commands,
    type Failure,
    type SavedRedline,
    type SessionId,
    type Versions,
  } from '../ipc';
  import SendingChoices from './SendingChoices.svelte';

  interface Props {
    session: SessionId;
    versions: Versions;
    /** To suggest in the save dialog. */
    name: string;
    onclose: () => void;
  }
  const { session, versions, name, onclose }: Props = $props();
  let author = $state('');
  let keep = $state<string[]>([]);
  let saved = $state.raw<SavedRedline | null>(null);
  let failure = $state.raw<Failure | null>(null);

  async function write() {
    failure = null;
    try {
      await commands.setAuthor(author);
      saved = await commands.saveRedline(
        session,
        versions,
        { author, keep_comments_of: keep },
        name,
      );
    } catch (thrown) {
      failure = asFailure(thrown);
    }
  }
</script>

<Dialog title={t.saveRedline} {onclose}>
  {#if saved}
    <Note tone="good">{t.savedAs(saved.file)}</Note>
    {#each saved.notices as notice (notice)}<Note>{say(notice)}</Note>{/each}
  {:else}
    <SendingChoices
      draft={versions.kind === 'attachments' ? versions.old : null}
      bind:author
      bind:keep
    />
    {#if failure}<Note tone="bad">{say(failure)}</Note>{/if}
  {/if}
  {#snippet footer()}
    {#if saved}
      <button class="button primary" onclick={onclose} {@attach (it) => it.focus()}>
        {t.close}
      </button>
    {:else}
      <button class="button" onclick={onclose}>{t.cancel}</button>
      <button class="button primary" disabled={!author.trim()} onclick={write}>{t.save}</button>
    {/if}
  {/snippet}
</Dialog>
