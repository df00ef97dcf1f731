<!-- @component Whatever qualifies an answer: how it ended, and what it could not read. -->
<script lang="ts">
  import CalendarClock from '@lucide/svelte/icons/calendar-clock';
  import Pin from '@lucide/svelte/icons/pin';
  import Note from '../controls/Note.svelte';
  import { say, pageList, t } from '../i18n';
  import { commands, type Coverage, type Remark, type Turn } from '../ipc';
  import type { Conversation } from '../state/conversation.svelte';

  const { conversation, turn }: { conversation: Conversation; turn: Turn } = $props();
  const { state } = $derived(turn);

  const isCited = $derived(turn.citations.some(({ verified }) => verified));

  /** A `hint` is for an answer that no quote backs, and an `aside` for any. The line of coverage and the offer of models say the rest. */
  const TONES: Record<Remark['kind'], 'info' | 'warn' | 'hint' | 'aside' | null> = {
    pinned: 'info',
    budget_lowered: 'warn',
    file_changed: 'info',
    file_unavailable: 'warn',
    more_files_unavailable: 'warn',
    keyword_search_only: null,
    still_embedding: 'hint',
    shortlisted: 'hint',
    files_read: null,
    part_read: 'hint',
    not_answered: 'info',
    unsupported: 'warn',
    worked: 'info',
    searched_without: 'warn',
    untested: 'info',
    does_not_write: 'aside',
    not_read: 'warn',
    absent: 'info',
    deadline: 'info',
    deadlines_cut: 'warn',
    rows: null,
    from_key_terms: null,
    asked_of_each: null,
    quoted_instead: 'warn',
    no_such_contract: 'warn',
    no_such_clause: 'warn',
    amended: 'warn',
    list_cut: 'warn',
    no_match: 'info',
    nothing_attached: 'info',
    needs_model: 'info',
  };

  function unreadOf({ attachment, unread_pages: pages }: Coverage) {
    const file = conversation.session.attachments.find(({ id }) => id === attachment);
    if (file?.unread && !file.changed) return say(file.unread);
    return pages.length ? t.pagesNotRead(pageList(pages)) : t.partsNotRead;
  }
</script>

{#if state.kind === 'cut_short'}
  <Note tone="warn">{t.cutShort}</Note>
{:else if state.kind !== 'complete'}
  <Note tone={state.kind === 'failed' ? 'bad' : 'warn'}>
    {state.kind === 'failed' ? say(state.failure) : t.incomplete[state.kind]}
    {turn.answer && t.keptOutOfHistory}
    {#snippet actions()}
      {#if !turn.replaced}
        <button
          class="button small"
          disabled={!!conversation.live}
          onclick={() => conversation.redo(turn)}
        >
          {turn.rows.length ? t.resumeTable : t.retry}
        </button>
      {/if}
    {/snippet}
  </Note>
{/if}

{#each turn.notices as notice, index (index)}
  {const tone = $derived(TONES[notice.kind])}
  {#if notice.kind === 'pinned'}
    {const held = $derived(conversation.session.pins.some(({ id }) => id === notice.pin))}
    <Note icon={Pin}>
      {held ? say(notice) : t.noLongerPinned(notice.text)}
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
  {:else if tone === 'hint' || tone === 'aside'}
    {#if tone === 'aside' || !isCited}<p class="hint">{say(notice)}</p>{/if}
  {:else if tone}
    <Note {tone} icon={notice.kind === 'deadline' ? CalendarClock : undefined}>{say(notice)}</Note>
  {/if}
{/each}
{#each turn.coverage.filter((file) => file.unread_pages.length || file.unread_parts?.length) as file (file.attachment)}
  <Note tone="warn">{file.file}: {unreadOf(file)}</Note>
{/each}
