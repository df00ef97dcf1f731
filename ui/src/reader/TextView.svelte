<!-- @component A document set as text. Only the blocks in view are drawn. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { Virtualizer } from 'virtua/svelte';
  import { t } from '../i18n';
  import type { Span } from '../ipc';
  import { layout } from '../state/layout.svelte';
  import { blocksOf, type Block } from '../text/blocks';
  import { indexAt, overlaps, pieces, setApart, type Mark } from '../text/marks';
  import { selectClause } from './selection';
  import type { ViewProps } from './view';

  const { document, title, marks, markTerms, goal, onmove }: ViewProps & { title: string | null } =
    $props();
  const { text } = $derived(document);
  const blocks = $derived(blocksOf(document, title));
  const starts = $derived(blocks.map((block) => block.start));
  const lang = $derived(/[\u4e00-\u9fff]{4}/.test(text.slice(0, 2000)) ? 'zh-Hans' : 'en');
  const target = $derived(goal);
  let list = $state<Virtualizer<Block>>();

  function marksOn(block: Block): Mark[] {
    const over = marks.filter((mark) => overlaps(mark, block));
    over.push(...setApart(text.slice(block.start, block.end), block.start));
    if (block.kind === 'title' || block.kind === 'heading') return over;
    if (block.kind === 'paragraph' && block.lead) over.push({ ...block.lead, kind: 'heading' });
    return [...over, ...markTerms(text.slice(block.start, block.end), block.start)];
  }

  function report() {
    if (!list) return;
    const top = list.getScrollOffset();
    const [first, last] = [top + 8, top + list.getViewportSize()].map(
      (y) => blocks[list?.findItemIndex(y) ?? 0],
    );
    onmove({ start: first?.start ?? 0, end: last?.end ?? text.length });
  }

  $effect(() => {
    if (!target || !list) return;
    const index = indexAt(starts, target.start);
    // A long block may not fit, so one is centred only if the goal is most of it.
    const long = (blocks[index]?.end ?? 0) - (blocks[index]?.start ?? 0) > 1200;
    const align = long || target.align === 'resume' ? 'start' : target.align;
    untrack(() => list?.scrollToIndex(index, { align }));
    if (long && target.align === 'center') pending = true;
  });

  /** Set while a goal deep in a long block waits for that block to be drawn. */
  let pending = false;
  let scroller: HTMLElement;
  function settle() {
    if (pending) scroller.querySelector('.current, .quote')?.scrollIntoView({ block: 'center' });
    pending = false;
  }
</script>

{#snippet words(span: Span, marks: Mark[])}
  {#each pieces(text, span, marks) as piece, index (index)}
    {#if piece.clause !== undefined}<span
        class="reference"
        role="link"
        tabindex="0"
        data-clause={piece.clause}
      >
        <mark class={piece.kinds}>{piece.text}</mark>
      </span>{:else if piece.kinds}<mark class={piece.kinds} data-term={piece.term}>
        {piece.text}
      </mark>{:else}{piece.text}{/if}
  {/each}
{/snippet}

<!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls) -->
<div class="text" bind:this={scroller} tabindex="0" {lang} style:--zoom={layout.zoom}>
  <Virtualizer
    bind:this={list}
    data={blocks}
    itemSize={80}
    bufferSize={400}
    onscroll={report}
    onresize={report}
    onscrollend={settle}
  >
    {#snippet children(block, index)}
      {const over = $derived(marksOn(block))}
      <div
        class={['block', block.kind, { first: index === 0, last: index === blocks.length - 1 }]}
        data-page-number={document.pages.length
          ? indexAt(document.pages, block.start) + 1
          : undefined}
      >
        {#if block.kind === 'table'}
          <table>
            <tbody>
              {#each block.rows as row, index (index)}
                <tr>
                  {#each row as cell (cell.start)}<td>{@render words(cell, over)}</td>{/each}
                </tr>
              {/each}
            </tbody>
          </table>
        {:else}
          <p
            class={{ numbered: block.body > block.start, nested: block.depth > 0 }}
            style:--depth={Math.min(4, Math.max(0, block.depth - 1))}
          >
            {#if block.body > block.start}<button
                class="number"
                title={t.selectClause}
                onclick={(event) => selectClause(event.currentTarget)}
              >
                {@render words({ start: block.start, end: block.body }, over)}
              </button>{/if}{@render words({ start: block.body, end: block.end }, over)}
          </p>
        {/if}
      </div>
    {/snippet}
  </Virtualizer>
</div>

<style>
  .text {
    --hang: 2.6em;
    position: absolute;
    inset: 0;
    overflow: hidden scroll;
    outline-offset: -2px;
    font: calc(var(--text-read) * var(--zoom)) / 1.55 var(--serif);
    cursor: auto;

    &:lang(zh) {
      line-height: 1.8;
    }
  }

  .block {
    max-width: 46em;
    margin: 0 auto;
    padding: 0.3em clamp(16px, 6cqw, 48px);
    overflow-wrap: anywhere;
  }

  .heading {
    padding-top: 1.1em;
  }

  .heading,
  .title {
    font-weight: 620;
  }

  .title p {
    padding-bottom: 0.3em;
    font-size: 1.6em;
    line-height: 1.25;
  }

  .first {
    padding-top: 2.2em;
  }

  .last {
    padding-bottom: 4em;
  }

  .numbered,
  .nested {
    padding-left: calc(var(--hang) + var(--depth) * 1.6em);
  }

  .numbered {
    text-indent: calc(-1 * var(--hang));
  }

  .number {
    min-width: var(--hang);
    padding-right: 0.25em;
    border-radius: 3px;
    color: var(--accent);
    font-variant-numeric: tabular-nums;
    text-indent: 0;
    white-space: pre;
    -webkit-user-select: text;
    user-select: text;

    &:hover {
      text-decoration: underline;
    }
  }

  .table {
    overflow-x: auto;
  }

  table {
    width: 100%;
    font-size: 0.9em;
  }

  td {
    padding: 0.35em 0.6em;
    border: 1px solid var(--line);
    overflow-wrap: break-word;
    vertical-align: top;
  }

  mark {
    &.heading {
      padding: 0;
    }

    &.term {
      border-bottom: 1px dotted var(--line-strong);
      cursor: help;

      &:hover {
        border-color: var(--accent);
      }
    }

    &:is(.struck, .aside) {
      color: var(--muted);
    }

    &.struck {
      text-decoration: line-through;
    }

    &.aside {
      font: 0.85em var(--sans);
    }

    &.quote {
      background: var(--highlight);
    }

    &.match {
      background: var(--match);
    }

    &.current {
      background: var(--match-current);
    }
  }
</style>
