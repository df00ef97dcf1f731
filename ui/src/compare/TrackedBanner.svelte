<!-- @component Says that a Word file has tracked changes or comments, and offers their list. -->
<script lang="ts">
  import Note from '../controls/Note.svelte';
  import { t } from '../i18n';
  import type { Attachment } from '../ipc';
  import { tracksChanges } from './rows';

  const { attachment, text, onlist }: { attachment: Attachment; text: string; onlist: () => void } =
    $props();
  const tracks = $derived(tracksChanges(attachment));
  const hasComments = $derived(attachment.facts?.format === 'docx' && text.includes('[comment: '));
</script>

{#if tracks || hasComments}
  <div>
    <Note tone="info">
      {tracks ? t.trackedBanner : t.commentsBanner}
      {#snippet actions()}
        <button class="button small" onclick={onlist}>{t.trackedList}</button>
      {/snippet}
    </Note>
  </div>
{/if}

<style>
  div {
    --radius: 0;
    border-bottom: 1px solid var(--line);
  }
</style>
