<!-- @component A Word file's own tracked changes and comments, by clause, beside its text. -->
<script lang="ts">
  import Columns2 from '@lucide/svelte/icons/columns-2';
  import MessageSquare from '@lucide/svelte/icons/message-square';
  import X from '@lucide/svelte/icons/x';
  import { Virtualizer } from 'virtua/svelte';
  import Blank from '../controls/Blank.svelte';
  import IconButton from '../controls/IconButton.svelte';
  import { say, t } from '../i18n';
  import {
    asFailure,
    commands,
    type Attachment,
    type ClauseVersion,
    type ComparedRow,
  } from '../ipc';
  import type { Conversation } from '../state/conversation.svelte';
  import Comments from './Comments.svelte';
  import { isChange, isMarked, placeName, signed, TONES } from './rows';
  import Wording from './Wording.svelte';

  interface Props {
    conversation: Conversation;
    attachment: Attachment;
    onclose: () => void;
  }
  const { conversation, attachment, onclose }: Props = $props();
  const { reading } = $derived(conversation);
  const { id, version } = $derived(attachment);
  const versions = $derived({ kind: 'tracked', attachment: id } as const);
  const marked = $derived(
    commands.compare(conversation.id, versions).then((rows) => rows.filter(isMarked)),
  );

  const hasChange = (side: ClauseVersion | null) => side?.segments.some(({ changed }) => changed);

  function summary(rows: ComparedRow[]) {
    const comments = rows.flatMap((row) => row.comments).length;
    const changes = t.changeCount(rows.filter(isChange).length);
    return comments ? `${changes} · ${t.commentCount(comments)}` : changes;
  }

  function askAbout() {
    conversation.draft.changes = versions;
    return conversation.goToQuestion();
  }
</script>

<aside class="tracked" aria-label={t.trackedList}>
  <div class="bar">
    <span class="hint clip grow" role="status">
      {#await marked}{t.comparing}{:then rows}{summary(rows)}{:catch}{t.trackedList}{/await}
    </span>
    <IconButton icon={MessageSquare} label={t.askAboutChanges} onclick={askAbout} />
    <IconButton icon={Columns2} label={t.sideBySide} onclick={() => reading.compare(versions)} />
    <IconButton icon={X} label={t.closeTrackedList} onclick={onclose} />
  </div>
  {#await marked then rows}
    {#if rows.length}
      <div class="list">
        <Virtualizer data={rows}>
          {#snippet children({ change, by, comments, span })}
            <button
              aria-current={reading.quote?.span === span}
              onclick={() => (reading.quote = { span, version: version ?? '' })}
            >
              <span class="row wrap">
                <b class="grow">{placeName(change.new ?? change.old) || t.unnumbered}</b>
                {#if change.kind !== 'same' && change.kind !== 'changed'}
                  <span class="badge {TONES[change.kind]}">{t.changeKinds[change.kind]}</span>
                {/if}
                {#each change.flags as flag (flag)}<span class="badge warn">
                    {t.changeFlags[flag]}
                  </span>{/each}
              </span>
              {#if by.length}<span class="hint">{signed(by)}</span>{/if}
              {#if hasChange(change.old)}<Wording brief version={change.old} tag="del" />{/if}
              {#if hasChange(change.new) || !hasChange(change.old)}
                <Wording brief version={change.new} tag="ins" />
              {/if}
              <Comments {comments} />
            </button>
          {/snippet}
        </Virtualizer>
      </div>
    {:else}
      <Blank title={t.noChanges} detail={t.noChangesDetail} />
    {/if}
  {:catch thrown}
    <Blank title={t.cannotShow} detail={say(asFailure(thrown))} />
  {/await}
</aside>

<style>
  aside {
    display: flex;
    flex: none;
    flex-direction: column;
    width: clamp(220px, 36%, 420px);
    border-left: 1px solid var(--line);
    background: var(--surface);
  }

  .bar {
    gap: 0;
    padding-left: var(--space-3);
  }

  .list {
    flex: 1;
    overflow-y: auto;
    contain: strict;
  }

  button {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-1);
    width: 100%;
    padding: var(--space-3);
    border-bottom: 1px solid var(--line);
    outline-offset: -2px;
    text-align: left;

    &:hover {
      background: var(--paper);
    }

    &[aria-current='true'] {
      background: var(--paper);
      box-shadow: inset 3px 0 var(--accent);
    }
  }

  b {
    font-size: var(--text-s);
    font-weight: 600;
  }
</style>
