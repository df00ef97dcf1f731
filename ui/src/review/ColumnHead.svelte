<!-- @component A column's question. A click sorts by it, and its menu does the rest. -->
<script lang="ts">
  import ArrowDown from '@lucide/svelte/icons/arrow-down';
  import ArrowUp from '@lucide/svelte/icons/arrow-up';
  import BookOpenCheck from '@lucide/svelte/icons/book-open-check';
  import ListFilter from '@lucide/svelte/icons/list-filter';
  import RotateCw from '@lucide/svelte/icons/rotate-cw';
  import Trash from '@lucide/svelte/icons/trash';
  import Menu, { type MenuItem } from '../controls/Menu.svelte';
  import { keysOf, t } from '../i18n';
  import type { Column, ReviewTable } from '../ipc';
  import { workspace } from '../state/workspace.svelte';
  import { shownIn } from './arrange';
  import type { Review } from './review.svelte';

  /** With no column, it heads the files' names. */
  const { review, table, column }: { review: Review; table: ReviewTable; column?: Column } =
    $props();
  const { arrangement } = $derived(review);
  const [id, title] = $derived([column?.id ?? null, column?.question ?? t.document]);
  const sort = $derived(arrangement.sort?.column === id ? arrangement.sort : null);
  const order = $derived(sort ? (sort.descending ? 'descending' : 'ascending') : undefined);

  const sortNext = () =>
    (arrangement.sort = sort?.descending ? null : { column: id, descending: !!sort });

  function filters(column: Column): MenuItem[] {
    const at = table.columns.indexOf(column);
    const facets = table.rows.map((row) => shownIn(row, at).facet);
    return keysOf(t.cellStates).flatMap((facet) => {
      const count = facets.filter((other) => other === facet).length;
      const checked = arrangement.only[column.id] === facet;
      const run = () => (arrangement.only[column.id] = checked ? undefined : facet);
      return count || checked
        ? [{ label: t.onlyState(t.cellStates[facet], count), checked, run }]
        : [];
    });
  }

  function actions({ id }: Column): MenuItem[] {
    const [disabled, { hasModel }] = [!!review.progress, workspace];
    const others = table.columns.filter((other) => other.id !== id);
    return [
      {
        divided: true,
        label: t.askAgain,
        icon: RotateCw,
        disabled,
        run: () => review.run({ columns: [id], again: true }, hasModel),
      },
      {
        label: t.readEverything,
        icon: BookOpenCheck,
        disabled: disabled || !hasModel,
        run: () => review.run({ columns: [id], thorough: true }, true),
      },
      {
        label: t.removeColumn,
        icon: Trash,
        disabled,
        danger: true,
        divided: true,
        run: () => review.setQuestions(others.map(({ question }) => question)),
      },
    ];
  }
</script>

<div role="columnheader" aria-sort={order}>
  <button class="title grow" title={t.sortBy(title)} onclick={sortNext}>
    <span class="clamp">{title}</span>
  </button>
  <span class="signs">
    {#if column}
      <Menu label={t.actionsFor(title)} items={[...filters(column), ...actions(column)]} />
    {/if}
    {#if column && arrangement.only[column.id]}<ListFilter />{/if}
    {#if order === 'ascending'}<ArrowUp />{:else if order}<ArrowDown />{/if}
  </span>
</div>

<style>
  .title {
    --lines: 4;
    align-self: start;
    padding-top: 4px;
    line-height: 1.35;
    text-align: start;

    &:hover {
      color: var(--accent);
    }
  }

  .signs {
    display: grid;
    align-self: start;
    justify-items: center;
    margin-left: calc(-1 * var(--space-1));
    color: var(--accent);
  }
</style>
