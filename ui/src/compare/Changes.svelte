<!-- @component A comparison's rows, with a filter and the way from one change to the next. -->
<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import ChevronUp from '@lucide/svelte/icons/chevron-up';
  import FileDown from '@lucide/svelte/icons/file-down';
  import ListFilter from '@lucide/svelte/icons/list-filter';
  import MessageSquare from '@lucide/svelte/icons/message-square';
  import { Virtualizer } from 'virtua/svelte';
  import IconButton from '../controls/IconButton.svelte';
  import Menu from '../controls/Menu.svelte';
  import Note from '../controls/Note.svelte';
  import Segments from '../controls/Segments.svelte';
  import { keysOf, t } from '../i18n';
  import type { ChangeFlag, ComparedRow } from '../ipc';
  import { layout } from '../state/layout.svelte';
  import RedlineRow from './RedlineRow.svelte';
  import { isChange, isMarked } from './rows';

  type Filter = ChangeFlag | 'every' | 'untracked' | 'commented';

  interface Props {
    rows: ComparedRow[];
    onask: () => void;
    onshow: (row: ComparedRow) => void;
    /** Not given for a file that is its own redline. */
    onsave?: () => void;
  }
  const { rows, onask, onshow, onsave }: Props = $props();
  let scope = $state<keyof typeof t.compareScopes>('changes');
  let filter = $state<Filter>('every');
  let current = $state.raw<ComparedRow>();
  let list = $state<Virtualizer<ComparedRow>>();

  const labels = $derived({
    every: t.everyChange,
    untracked: t.untracked,
    commented: t.commented,
    ...t.changeFlags,
  });
  const passing = (filter: Filter) =>
    rows.filter((row) => {
      if (filter === 'every') return isChange(row);
      if (filter === 'untracked') return row.untracked;
      return filter === 'commented' ? row.comments.length : row.change.flags.includes(filter);
    });
  const changes = $derived(passing(filter));
  const shown = $derived(
    scope === 'all' ? rows : filter === 'every' ? rows.filter(isMarked) : changes,
  );
  const at = $derived(current ? changes.indexOf(current) : -1);
  const untracked = $derived(passing('untracked').length);
  const filters = $derived(
    keysOf(labels)
      .filter((choice) => choice === 'every' || passing(choice).length)
      .map((choice) => ({
        label: `${labels[choice]} (${passing(choice).length})`,
        checked: choice === filter,
        run: () => (filter = choice),
      })),
  );

  const step = (by: 1 | -1) =>
    (current = changes.at(at < 0 && by < 0 ? -1 : (at + by) % changes.length));

  function onkeydown({ key, ctrlKey, metaKey, altKey }: KeyboardEvent) {
    if (!ctrlKey && !metaKey && !altKey && (key === 'n' || key === 'p')) step(key === 'n' ? 1 : -1);
  }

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
  <Menu
    label={filter === 'every' ? t.filterChanges : `${t.filterChanges}: ${labels[filter]}`}
    items={filters}
    placement="bottom-start"
  >
    <ListFilter />{filter === 'every' ? t.filter : labels[filter]}
  </Menu>
  <span class="grow"></span>
  <Segments label={t.show} options={t.compareScopes} bind:value={scope} />
  {#if onsave}
    <button class="button" aria-label={t.saveRedline} title={t.saveRedline} onclick={onsave}>
      <FileDown /><span class="words">{t.saveRedline}</span>
    </button>
  {/if}
  <button class="button" aria-label={t.askAboutChanges} title={t.askAboutChanges} onclick={onask}>
    <MessageSquare /><span class="words">{t.askAboutChanges}</span>
  </button>
</div>
{#if untracked && filter !== 'untracked'}
  <div class="banner">
    <Note tone="warn">
      {t.untrackedCount(untracked)}
      {#snippet actions()}
        <button class="button small" onclick={() => ([filter, scope] = ['untracked', 'changes'])}>
          {t.showOnlyThese}
        </button>
      {/snippet}
    </Note>
  </div>
{/if}
{#key shown}
  <!-- svelte-ignore a11y_no_noninteractive_tabindex, a11y_no_static_element_interactions (it scrolls) -->
  <div class="rows selectable" tabindex="0" style:--zoom={layout.zoom} {onkeydown}>
    <Virtualizer bind:this={list} data={shown}>
      {#snippet children(row)}
        <RedlineRow {row} current={row === current} onshow={() => onshow(row)} />
      {/snippet}
    </Virtualizer>
  </div>
{/key}

<style>
  .banner {
    --radius: 0;
    border-bottom: 1px solid var(--line);
  }

  .rows {
    flex: 1;
    overflow-y: auto;
    outline-offset: -2px;
    contain: strict;
  }

  @container comparison (width < 800px) {
    .words {
      display: none;
    }
  }
</style>
