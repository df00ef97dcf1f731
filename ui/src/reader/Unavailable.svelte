<!-- @component An attachment that cannot be read yet, and the way forward. -->
<script lang="ts">
  import FileQuestion from '@lucide/svelte/icons/file-question-mark';
  import FileX from '@lucide/svelte/icons/file-x';
  import Lock from '@lucide/svelte/icons/lock';
  import { detachFile } from '../attachments/detach';
  import Blank from '../controls/Blank.svelte';
  import Note from '../controls/Note.svelte';
  import { say, t } from '../i18n';
  import { asFailure, commands, type Attachment } from '../ipc';
  import type { Conversation } from '../state/conversation.svelte';

  const { conversation, attachment }: { conversation: Conversation; attachment: Attachment } =
    $props();
  const { id, state: status } = $derived(attachment);
  let password = $state('');
  let refusal = $state('');
  let field = $state<HTMLInputElement>();

  // A password typed into the question box would be stored as a draft.
  $effect(() => {
    void conversation.reading.visits;
    field?.focus();
  });

  const detach = () => detachFile(attachment).then(conversation.reloadAttachments);

  async function unlock(event: SubmitEvent) {
    event.preventDefault();
    const { reading, draft, reloadAttachments } = conversation;
    refusal = '';
    reading.passwords[id] = password;
    await commands.unlock(id, password).catch((thrown) => (refusal = say(asFailure(thrown))));
    password = '';
    await reloadAttachments();
    if (refusal) field?.focus();
    else draft.focus();
  }
</script>

{#if status.kind === 'reading'}
  <Blank
    title={status.total ? t.recognising : t.reading}
    detail={status.total ? t.recognisingDetail(status.done, status.total) : undefined}
  >
    {#if status.total}<progress aria-label={t.recognising} value={status.done} max={status.total}
      ></progress>{/if}
    <button class="button" onclick={detach}>{t.cancelReading}</button>
  </Blank>
{:else if status.kind === 'locked'}
  <Blank icon={Lock} title={t.passwordNeeded} detail={t.passwordDetail}>
    <form class="row" onsubmit={unlock}>
      <input
        bind:this={field}
        class="input"
        type="password"
        autocomplete="off"
        required
        aria-label={t.password}
        placeholder={t.password}
        bind:value={password}
      />
      <button class="button primary">{t.unlock}</button>
    </form>
    {#if refusal}<Note tone="bad">{refusal}</Note>{/if}
  </Blank>
{:else if status.kind === 'missing'}
  <Blank icon={FileQuestion} title={t.fileMissing} detail={t.fileMissingDetail(attachment.path)}>
    <div class="row">
      <button class="button" onclick={detach}>{t.detach}</button>
      <button
        class="button primary"
        onclick={() => commands.relink(id).then(conversation.reloadAttachments)}
      >
        {t.locateFile}
      </button>
    </div>
  </Blank>
{:else if status.kind === 'failed'}
  <Blank icon={FileX} title={t.cannotShow} detail={say(status.failure)}>
    <button class="button" onclick={detach}>{t.detach}</button>
  </Blank>
{/if}

<style>
  progress {
    width: 240px;
    margin-bottom: var(--space-3);
  }
</style>
