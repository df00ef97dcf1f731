<!-- @component A comparison's rows, with a filter and the way from one change to the next. -->
<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import ChevronUp from '@lucide/svelte/icons/chevron-up';
  import ListFilter from '@lucide/svelte/icons/list-filter';
  import MessageSquare from '@lucide/svelte/icons/message-square';
  import { Virtualizer } from 'virtua/svelte';
  import IconButton from '../controls/IconButton.svelte';
  import Menu from '../controls/Menu.svelte';
  import Segments from '../controls/Segments.svelte';
  import { keysOf, t } from '../i18n';
  import type { ChangeFlag, ComparedClause } from '../ipc';
  import { layout } from '../state/layout.svelte';
  import RedlineRow from './RedlineRow.svelte';

  const { rows, onask }: { rows: ComparedClause[]; onask: () => void } = $props();
  let scope = $state<keyof typeof t.compareScopes>('changes');
  let flag = $state<ChangeFlag | null>(null);
  let current = $state.raw<ComparedClause>();
  let list = $state<Virtualizer<ComparedClause>>();

  const flagged = (flag: ChangeFlag | null) =>
    rows.filter((row) => row.kind !== 'same' && (!flag || row.flags.includes(flag)));
  const changes = $derived(flagged(flag));
  const shown = $derived(scope === 'all' ? rows : changes);
  const at = $derived(current ? changes.indexOf(current) : -1);
  const filters = $derived(
    [null, ...keysOf(t.changeFlags)].map((choice) => ({
      label: `${choice ? t.changeFlags[choice] : t.everyChange} (${flagged(choice).length})`,
      checked: choice === flag,
      disabled: !flagged(choice).length,
      run: () => (flag = choice),
    })),
  );

  const step = (by: 1 | -1) =>
    (current = changes.at(at < 0 && by < 0 ? -1 : (at + by) % changes.length));

  $effect(() => {
    const index = current ? shown.indexOf(current) : -1;
    if (index >= 0) list?.scrollToIndex(index, { offset: -48 });
  });
</script>

<div class="bar">
  <IconButton icon={ChevronUp} label={t.previousChange} onclick={() => step(-1)} />
  <IconButton icon={ChevronDown} label={t.nextChange} onclick={() => step(1)} />
  <span class="hint figure" role="status">
    {at < 0 ? t.changeCount(changes.length) : t.changeOf(at + 1, changes.length)}
  </span>
  <Menu label={t.filterChanges} items={filters} placement="bottom-start">
    <ListFilter />{flag ? t.changeFlags[flag] : t.filter}
  </Menu>
  <span class="grow"></span>
  <Segments label={t.show} options={t.compareScopes} bind:value={scope} />
  <button class="button" aria-label={t.askAboutChanges} title={t.askAboutChanges} onclick={onask}>
    <MessageSquare /><span class="words">{t.askAboutChanges}</span>
  </button>
</div>
{#key shown}
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls) -->
  <div class="rows selectable" tabindex="0" style:--zoom={layout.zoom}>
    <Virtualizer bind:this={list} data={shown}>
      {#snippet children(row)}<RedlineRow {row} current={row === current} />{/snippet}
    </Virtualizer>
  </div>
{/key}

<style>
  .rows {
    flex: 1;
    overflow-y: auto;
    outline-offset: -2px;
    contain: strict;
  }

  @container comparison (width < 700px) {
    .words {
      display: none;
    }
  }
</style>
