<!-- @component A document, or why it cannot be shown. -->
<script lang="ts">
  import FileX from '@lucide/svelte/icons/file-x';
  import X from '@lucide/svelte/icons/x';
  import Blank from '../controls/Blank.svelte';
  import IconButton from '../controls/IconButton.svelte';
  import { say, t } from '../i18n';
  import { asFailure } from '../ipc';
  import type { Conversation } from '../state/conversation.svelte';
  import DocumentView from './DocumentView.svelte';
  import Unavailable from './Unavailable.svelte';

  const { conversation, onclose }: { conversation: Conversation; onclose: () => void } = $props();
  const { reading } = $derived(conversation);
  const attachment = $derived(
    conversation.session.attachments.find(({ id }) => id === reading.attachment),
  );
  // Plain values, so that the document is not loaded again each time the list is.
  const id = $derived(attachment?.state.kind === 'ready' ? attachment.id : null);
  const version = $derived(attachment?.version ?? null);
  const text = $derived(id === null ? null : reading.text({ id, version }));
</script>

{#snippet bar()}
  <div class="bar">
    <h2 class="clip grow">{attachment?.name}</h2>
    <IconButton icon={X} label={t.closeDocument} onclick={onclose} />
  </div>
{/snippet}

<div class="reader">
  {#if attachment && text}
    {#key text}
      {#await text}
        {@render bar()}
      {:then document}
        <DocumentView {conversation} {attachment} {document} {onclose} />
      {:catch thrown}
        {@render bar()}
        <Blank icon={FileX} title={t.cannotShow} detail={say(asFailure(thrown))} />
      {/await}
    {/key}
  {:else if attachment}
    {@render bar()}
    {#key attachment.id}<Unavailable {conversation} {attachment} />{/key}
  {/if}
</div>

<style>
  .reader {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-width: 0;
    min-height: 0;
    background: var(--paper);
    container: reader / inline-size;
  }

  h2 {
    padding-left: var(--space-2);
  }
</style>
