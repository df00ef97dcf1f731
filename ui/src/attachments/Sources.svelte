<!-- @component A session's files: one line for one, and a list that folds away for more. -->
<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import Loader from '@lucide/svelte/icons/loader';
  import Search from '@lucide/svelte/icons/search';
  import { Virtualizer } from 'virtua/svelte';
  import { isSubmit } from '../controls/keys';
  import { t } from '../i18n';
  import { commands, type AttachmentId } from '../ipc';
  import type { Conversation } from '../state/conversation.svelte';
  import { layout, tick } from '../state/layout.svelte';
  import AttachMenu from './AttachMenu.svelte';
  import { needsAttention, summaryOf } from './describe';
  import SourceRow from './SourceRow.svelte';
  import VersionQuestion from './VersionQuestion.svelte';
  import { fileProgress } from './watch.svelte';

  const ROW = 32;
  /** So many are listed unasked, and need no filter. */
  const FEW = 3;

  /** `tall` fills a column of its own, and never folds. */
  const { conversation, tall = false }: { conversation: Conversation; tall?: boolean } = $props();
  const { attachments } = $derived(conversation.session);
  let unfolded = $state<boolean>();
  let filter = $state('');
  let found = $state.raw<{ words: string; counts: Partial<Record<AttachmentId, number>> }>();
  let finding = $state(false);
  let troubledOnly = $state(false);

  const open = $derived(tall || (unfolded ?? attachments.length <= FEW));
  const { only } = $derived(conversation);
  const count = $derived(
    only ? t.filesTicked(only.length, attachments.length) : t.fileCount(attachments.length),
  );
  const troubled = $derived(attachments.filter(needsAttention));
  const unread = $derived(attachments.filter(({ state }) => state.kind === 'reading').length);
  const progress = $derived(fileProgress.get(conversation.id));
  const words = $derived(filter.trim());
  /** How often each file holds the words, once Enter has asked for that. */
  const counts = $derived(found?.words === words ? found.counts : null);
  const listed = $derived(
    (troubledOnly && troubled.length ? troubled : attachments).filter(({ id, name, facts }) => {
      if (counts) return counts[id];
      return (
        !words ||
        `${name} ${facts ? summaryOf(facts) : ''}`.toLowerCase().includes(words.toLowerCase())
      );
    }),
  );
  const ticked = $derived(listed.filter(({ id }) => !layout.unticked[id]).length);

  async function findInText() {
    const sought = words;
    finding = true;
    const matches = await commands
      .findInFiles(conversation.id, sought)
      .finally(() => (finding = false));
    found = {
      words: sought,
      counts: Object.fromEntries(matches.map(({ attachment, count }) => [attachment, count])),
    };
  }
</script>

{#if attachments.length}
  <section class={['sources', { tall }]} aria-label={t.attachments}>
    {#if attachments.length === 1 && attachments[0]}
      <div class="bar"><SourceRow {conversation} attachment={attachments[0]} alone /></div>
    {:else}
      <div class="bar">
        {#if tall}
          <h2 class="figure">{count}</h2>
        {:else}
          <button class="fold button quiet" aria-expanded={open} onclick={() => (unfolded = !open)}>
            {#if open}<ChevronDown />{:else}<ChevronRight />{/if}{count}
          </button>
        {/if}
        {#if progress?.stage === 'reading'}
          <span class="badge info" role="status">
            {t.stillReading(progress.total - progress.done)}
          </span>
        {:else if unread}
          <span class="badge info" role="status">{t.stillReading(unread)}</span>
        {:else if progress && attachments.length > FEW}
          <span class="badge" title={t.embeddingDetail}>
            {t.embedding(progress.done, progress.total)}
          </span>
        {/if}
        {#if troubled.length && attachments.length > FEW}
          <button
            class="badge warn"
            aria-pressed={troubledOnly}
            onclick={() => ([troubledOnly, unfolded] = [!troubledOnly, true])}
          >
            {t.needAttention(troubled.length)}
          </button>
        {/if}
        <span class="grow"></span>
        <AttachMenu {conversation} />
      </div>
      {#if open}
        {#if tall || attachments.length > FEW}
          <div class="filter row">
            <input
              type="checkbox"
              aria-label={t.askOfListed}
              title={t.askOfListed}
              checked={ticked === listed.length}
              indeterminate={ticked > 0 && ticked < listed.length}
              onchange={(event) => tick(listed, event.currentTarget.checked)}
            />
            <input
              class="input"
              aria-label={t.filterFiles}
              placeholder={t.filterFiles}
              bind:value={filter}
              onkeydown={(event) => isSubmit(event) && words && findInText()}
            />
          </div>
        {/if}
        {#if counts}
          <p class="hint" role="status">
            {t.foundInFiles(listed.length, conversation.ready.length)}
          </p>
        {:else if words}
          <button class="in-text button quiet small" disabled={finding} onclick={findInText}>
            {#if finding}<Loader class="spin" />{:else}<Search />{/if}{t.findInFiles}
          </button>
        {/if}
        <div class="list" style:--rows="{Math.max(1, listed.length) * ROW}px">
          <Virtualizer data={listed} itemSize={ROW} getKey={({ id }) => id}>
            {#snippet children(attachment)}<SourceRow
                {conversation}
                {attachment}
                matches={counts ? { words, count: counts[attachment.id] ?? 0 } : undefined}
              />{/snippet}
          </Virtualizer>
          {#if !listed.length && !counts}<p class="hint">{t.noMatches}</p>{/if}
        </div>
      {/if}
    {/if}
    <VersionQuestion {conversation} />
  </section>
{/if}

<style>
  section {
    display: flex;
    flex: none;
    flex-direction: column;
    min-width: 0;
    container: sources / inline-size;
  }

  .tall {
    flex: 1;

    .list {
      flex: 1;
      height: auto;
      border: 0;
    }
  }

  h2,
  p {
    padding: 6px var(--space-2);
  }

  .fold.button {
    color: var(--ink);
    font-weight: 600;

    &:not(:hover) {
      background: none;
    }
  }

  .badge[aria-pressed='true'] {
    box-shadow: 0 0 0 1px currentcolor;
  }

  .filter {
    padding: var(--space-2) var(--space-2) 0 var(--space-4);
  }

  .in-text {
    align-self: start;
    margin: var(--space-1) var(--space-2) 0;
  }

  [role='status'].hint {
    padding: var(--space-2) var(--space-4) 0;
  }

  .list {
    box-sizing: content-box;
    height: min(var(--rows), 30vh);
    padding: var(--space-1) var(--space-2);
    overflow: hidden auto;
    border-bottom: 1px solid var(--line);
    contain: strict;
  }
</style>
