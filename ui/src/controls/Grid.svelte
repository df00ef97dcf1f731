<!--
@component A table of any length, whose head and first column stay in view. Only the rows in view
are drawn. Each cell holds a button, and the arrow keys move between them.
-->
<script lang="ts" generics="Row">
  import type { Snippet } from 'svelte';
  import { Virtualizer } from 'virtua/svelte';

  interface Props {
    label: string;
    rows: Row[];
    keyOf: (row: Row) => number;
    /** The least width of each column, in pixels. They share what is left in proportion. */
    widths: number[];
    /** Elements with the role `columnheader`. */
    head: Snippet;
    /** A `rowheader`, then elements with the role `gridcell`. */
    cells: Snippet<[Row]>;
  }
  const { label, rows, keyOf, widths, head, cells }: Props = $props();
  let scroller = $state<HTMLElement>();
  let headHeight = $state(0);

  const MOVES: Partial<Record<string, [number, number]>> = {
    ArrowUp: [-1, 0],
    ArrowDown: [1, 0],
    ArrowLeft: [0, -1],
    ArrowRight: [0, 1],
  };

  function onkeydown(event: KeyboardEvent) {
    const move = MOVES[event.key];
    const cell = event.target instanceof Element ? event.target.closest('.line > *') : null;
    const row = cell?.parentElement;
    if (!move || !cell || !row || event.defaultPrevented) return;
    event.preventDefault();
    const next = scroller?.querySelector(`[aria-rowindex="${Number(row.ariaRowIndex) + move[0]}"]`);
    const button =
      next?.children[[...row.children].indexOf(cell) + move[1]]?.querySelector('button');
    button?.focus({ preventScroll: true });
    button?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }
</script>

<div class="grid" bind:this={scroller} style:scroll-padding="{headHeight}px 0 0 {widths[0]}px">
  <div
    role="grid"
    tabindex="-1"
    aria-label={label}
    aria-rowcount={rows.length + 1}
    style:min-width="{widths.reduce((sum, width) => sum + width, 0)}px"
    style:--columns={widths
      .map((width, index) => (index ? `minmax(0, ${width}fr)` : `${width}px`))
      .join(' ')}
    {onkeydown}
  >
    <div class="line head" role="row" aria-rowindex="1" bind:offsetHeight={headHeight}>
      {@render head()}
    </div>
    {#if scroller}
      <Virtualizer
        data={rows}
        getKey={keyOf}
        scrollRef={scroller}
        startMargin={headHeight}
        bufferSize={400}
      >
        {#snippet children(row, index)}
          <div class="line" role="row" aria-rowindex={index + 2}>{@render cells(row)}</div>
        {/snippet}
      </Virtualizer>
    {/if}
  </div>
</div>

<style>
  .grid {
    --lines: 3;
    flex: 1;
    overflow: auto;
    background: var(--paper);
    font-size: var(--text-s);
    contain: strict;
  }

  [role='grid'] {
    outline: none;
  }

  .line {
    display: grid;
    grid-template-columns: var(--columns);

    > :global(*) {
      border: solid var(--line);
      border-width: 0 1px 1px 0;
    }

    > :global(:first-child) {
      position: sticky;
      z-index: 1;
      left: 0;
      background: var(--surface);
      font-weight: 550;
    }
  }

  .head {
    position: sticky;
    z-index: 2;
    top: 0;
    background: var(--surface);
    font-weight: 550;

    > :global(*) {
      display: flex;
      align-items: center;
      gap: var(--space-1);
      min-height: 38px;
      padding: 6px var(--space-1) 6px var(--space-3);
      border-bottom-color: var(--line-strong);
    }
  }

  .line:not(.head) > :global(* > button) {
    display: flex;
    flex-direction: column;
    align-items: start;
    gap: var(--space-1);
    width: 100%;
    height: 100%;
    padding: var(--space-2) var(--space-3);
    outline-offset: -2px;

    > :global(*) {
      max-width: 100%;
    }

    &:hover {
      background: var(--hover);
    }

    &:global([aria-current='true']) {
      background: var(--accent-wash);
    }
  }
</style>
