<!-- @component A finished turn's rows, under their count and over where they come from. -->
<script lang="ts">
  import Table from '@lucide/svelte/icons/table';
  import { say, t } from '../i18n';
  import type { Turn } from '../ipc';
  import type { Conversation } from '../state/conversation.svelte';
  import FillTerms from './FillTerms.svelte';
  import Rows from './Rows.svelte';

  const { conversation, turn }: { conversation: Conversation; turn: Turn } = $props();
  const { reading } = $derived(conversation);
  const count = $derived(turn.notices.find(({ kind }) => kind === 'rows'));
  const source = $derived(
    turn.notices.find(({ kind }) => kind === 'asked_of_each' || kind === 'from_key_terms'),
  );
</script>

{#if count}<p class="count" data-selectable>{say(count)}</p>{/if}
<Rows
  rows={turn.rows}
  onopen={(attachment, found, quote) =>
    found ? reading.cite(found, turn.coverage, quote) : reading.open(attachment)}
/>
{#if source}
  <div class="row">
    <p class="hint grow" data-selectable>{say(source)}</p>
    {#if source.kind === 'asked_of_each'}
      <button class="button small" onclick={() => (conversation.view = 'table')}>
        <Table />{t.openTable}
      </button>
    {:else if !turn.replaced && turn.rows.some(({ state }) => state === 'not_found')}
      <FillTerms {conversation} onfilled={() => conversation.redo(turn)} />
    {/if}
  </div>
{/if}

<style>
  /* A long list is read from its end, where the answer arrives. */
  .count {
    position: sticky;
    z-index: 1;
    top: 0;
    margin-block: calc(-1 * var(--space-2));
    padding-block: var(--space-2);
    background: var(--surface);
    font-size: var(--text-l);
    font-weight: 550;
  }
</style>
