<script lang="ts">
  import { t } from '../i18n';
  import type { Conversation } from '../state/conversation.svelte';
  import AttachmentCard from './AttachmentCard.svelte';

  const { conversation }: { conversation: Conversation } = $props();
  const { attachments } = $derived(conversation.session);
</script>

{#if attachments.length}
  <ul aria-label={t.attachments}>
    {#each attachments as attachment (attachment.id)}
      <AttachmentCard {conversation} {attachment} />
    {/each}
  </ul>
{/if}

<style>
  ul {
    display: flex;
    flex: none;
    gap: var(--space-2);
    padding: var(--space-2) var(--space-4);
    overflow-x: auto;
    border-bottom: 1px solid var(--line);
  }
</style>
