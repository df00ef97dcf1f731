<!-- @component One section of a memo: a tick for the whole, and one for each thing in it. -->
<script lang="ts">
  import { t } from '../i18n';
  import type { MemoEntry, MemoGroup } from '../ipc';
  import type { MemoDraft } from './draft.svelte';

  const FIRST_SHOWN = 6;
  const MORE_SHOWN = 200;

  const { group, memo }: { group: MemoGroup; memo: MemoDraft } = $props();
  const { entries, heading } = $derived(group);
  const ticked = $derived(entries.filter(({ item }) => memo.has(item)).length);
  let shown = $state(FIRST_SHOWN);

  const ticking = (some: MemoEntry[]) => (event: Event & { currentTarget: HTMLInputElement }) =>
    some.forEach(({ item }) => memo.set(item, event.currentTarget.checked));
</script>

<div class="choices" role="group" aria-label={heading}>
  <label class="whole row">
    <input
      type="checkbox"
      checked={ticked > 0}
      indeterminate={ticked > 0 && ticked < entries.length}
      onchange={ticking(entries)}
    />
    <b class="grow">{heading}</b>
    <span class="hint figure">{t.memoTicked(ticked, entries.length)}</span>
  </label>
  {#if group.remark}<p class="entry hint">{group.remark}</p>{/if}
  {#each entries.slice(0, shown) as entry, index (index)}
    <label class="entry row">
      <input type="checkbox" checked={memo.has(entry.item)} onchange={ticking([entry])} />
      <span class="label clip">{entry.label}</span>
      <span class="hint clip grow">{entry.detail}</span>
    </label>
  {/each}
  {#if entries.length > shown}
    <button class="button quiet small" onclick={() => (shown += MORE_SHOWN)}>
      {t.showMoreEntries(Math.min(MORE_SHOWN, entries.length - shown))}
    </button>
  {/if}
</div>

<style>
  label {
    height: 28px;
    padding: 0 var(--space-2);
    border-radius: var(--radius);
    cursor: pointer;

    &:hover {
      background: var(--hover);
    }
  }

  b {
    font-weight: 600;
  }

  .entry,
  button {
    margin-left: 22px;
  }

  .label {
    max-width: 65%;
  }
</style>
