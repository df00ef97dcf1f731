<!-- @component A session's files: one line for one, and a list that folds away for more. -->
<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import { Virtualizer } from 'virtua/svelte';
  import { t } from '../i18n';
  import type { Conversation } from '../state/conversation.svelte';
  import { layout, tick } from '../state/layout.svelte';
  import AttachMenu from './AttachMenu.svelte';
  import { needsAttention, summaryOf } from './describe';
  import SourceRow from './SourceRow.svelte';

  const ROW = 32;
  /** So many are listed unasked, and need no filter. */
  const FEW = 3;

  /** `tall` fills a column of its own, and never folds. */
  const { conversation, tall = false }: { conversation: Conversation; tall?: boolean } = $props();
  const { attachments } = $derived(conversation.session);
  let unfolded = $state<boolean>();
  let filter = $state('');
  let troubledOnly = $state(false);

  const open = $derived(tall || (unfolded ?? attachments.length <= FEW));
  const { only } = $derived(conversation);
  const count = $derived(
    only ? t.filesTicked(only.length, attachments.length) : t.fileCount(attachments.length),
  );
  const troubled = $derived(attachments.filter(needsAttention));
  const unread = $derived(attachments.filter(({ state }) => state.kind === 'reading').length);
  const listed = $derived.by(() => {
    const words = filter.trim().toLowerCase();
    return (troubledOnly && troubled.length ? troubled : attachments).filter(
      ({ name, facts }) =>
        !words || `${name} ${facts ? summaryOf(facts) : ''}`.toLowerCase().includes(words),
    );
  });
  const ticked = $derived(listed.filter(({ id }) => !layout.unticked[id]).length);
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
        {#if unread}<span class="badge info" role="status">{t.stillReading(unread)}</span>{/if}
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
        {#if attachments.length > FEW}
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
            />
          </div>
        {/if}
        <div class="list" style:--rows="{Math.max(1, listed.length) * ROW}px">
          <Virtualizer data={listed} itemSize={ROW} getKey={({ id }) => id}>
            {#snippet children(attachment)}<SourceRow {conversation} {attachment} />{/snippet}
          </Virtualizer>
          {#if !listed.length}<p class="hint">{t.noMatches}</p>{/if}
        </div>
      {/if}
    {/if}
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

  .list {
    box-sizing: content-box;
    height: min(var(--rows), 30vh);
    padding: var(--space-1) var(--space-2);
    overflow: hidden auto;
    border-bottom: 1px solid var(--line);
    contain: strict;
  }
</style>
