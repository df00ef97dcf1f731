<!-- @component Whatever qualifies an answer: how it ended, and what it could not read. -->
<script lang="ts">
  import Pin from '@lucide/svelte/icons/pin';
  import Note from '../controls/Note.svelte';
  import { explain, pageList, t } from '../i18n';
  import { commands, type Turn } from '../ipc';
  import type { Conversation } from '../state/conversation.svelte';

  const { conversation, turn }: { conversation: Conversation; turn: Turn } = $props();
  const { state } = $derived(turn);
  const unread = $derived(
    turn.notices.flatMap((notice) =>
      notice.kind === 'not_read' ? `${notice.place}: ${notice.cause}` : [],
    ),
  );
</script>

{#if state.kind === 'cut_short'}
  <Note tone="warn">{t.cutShort}</Note>
{:else if state.kind !== 'complete'}
  <Note tone={state.kind === 'failed' ? 'bad' : 'warn'}>
    {state.kind === 'failed' ? explain(state.failure) : t.incomplete[state.kind]}
    {turn.answer && t.keptOutOfHistory}
    {#snippet actions()}
      {#if !turn.replaced}
        <button
          class="button small"
          disabled={!!conversation.live}
          onclick={() => conversation.redo(turn)}
        >
          {t.retry}
        </button>
      {/if}
    {/snippet}
  </Note>
{/if}

{#each turn.notices as notice, index (index)}
  {#if notice.kind === 'pinned'}
    {const held = $derived(conversation.session.pins.some(({ id }) => id === notice.pin))}
    <Note icon={Pin}>
      {held ? t.pinned(notice.text) : t.noLongerPinned(notice.text)}
      {#snippet actions()}
        {#if held}
          <button
            class="button small"
            onclick={() => commands.unpin(notice.pin).then(conversation.reload)}
          >
            {t.undo}
          </button>
        {/if}
      {/snippet}
    </Note>
  {:else if notice.kind === 'budget_lowered'}
    <Note tone="warn">{t.budgetLowered(notice.budget)}</Note>
  {:else if notice.kind === 'file_changed'}
    <Note>{t.fileChanged(notice.file)}</Note>
  {:else if notice.kind === 'file_unavailable'}
    <Note tone="warn">{t.fileUnavailable(notice.file)} {explain(notice.failure)}</Note>
  {/if}
{/each}
{#if unread.length}<Note tone="warn">{[t.notRead, ...unread].join('\n')}</Note>{/if}
{#each turn.coverage.filter((file) => file.unread_pages.length) as file (file.attachment)}
  <Note tone="warn">{file.file}: {t.pagesNotRead(pageList(file.unread_pages))}</Note>
{/each}
