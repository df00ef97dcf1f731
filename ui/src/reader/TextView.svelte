<!-- @component A document set as text. Only the blocks in view are drawn. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { Virtualizer } from 'virtua/svelte';
  import { t } from '../i18n';
  import type { Span } from '../ipc';
  import { layout } from '../state/layout.svelte';
  import { blocksOf, type Block } from '../text/blocks';
  import { indexAt, isChinese, overlaps, pieces, setApart, type Mark } from '../text/marks';
  import { marksOnCell } from '../text/tables';
  import { selectClause } from './selection';
  import { READING_LINE, type Goal, type ViewProps } from './view';

  const MOST_FRAMES_WAITED = 60;

  const {
    document,
    title,
    marks,
    markTerms,
    goal,
    onmove,
    hold,
  }: ViewProps & { title: string | null } = $props();
  const { text } = $derived(document);
  const blocks = $derived(blocksOf(document, title));
  const starts = $derived(blocks.map((block) => block.start));
  const lang = $derived(isChinese(text) ? 'zh-Hans' : 'en');
  const target = $derived(goal);
  let list = $state<Virtualizer<Block>>();

  function marksOn(block: Block): Mark[] {
    const over = marks.filter((mark) => overlaps(mark, block));
    over.push(...setApart(text.slice(block.start, block.end), block.start));
    if (block.kind === 'title' || block.kind === 'heading') return over;
    if (block.kind === 'paragraph' && block.lead) over.push({ ...block.lead, kind: 'heading' });
    return [...over, ...markTerms(text.slice(block.start, block.end), block.start)];
  }

  /** A block may be pages long, so a place in it is kept as a share of its height. */
  function offsetAt(y: number) {
    const index = list?.findItemIndex(y) ?? 0;
    const block = blocks[index];
    if (!list || !block) return 0;
    const depth = (y - list.getItemOffset(index)) / list.getItemSize(index);
    return block.start + (block.end - block.start) * Math.min(1, Math.max(0, depth));
  }

  function report() {
    if (!list) return;
    const [top, height] = [list.getScrollOffset(), list.getViewportSize()];
    const reading = offsetAt(top + READING_LINE * height);
    onmove({ start: offsetAt(top), end: offsetAt(top + height), reading });
  }

  let scroller: HTMLElement;

  /** How far below the top of its block the view should start. */
  function depthOf({ start, align }: Goal, block: Block, drawn: Element) {
    const { top, height } = drawn.getBoundingClientRect();
    const depth = (height * Math.max(0, start - block.start)) / (block.end - block.start);
    if (align !== 'center') return depth;
    const marks = drawn.querySelectorAll(drawn.querySelector('.current') ? '.current' : '.quote');
    const from = marks[0] ? marks[0].getBoundingClientRect().top - top : depth;
    const to = (marks[marks.length - 1]?.getBoundingClientRect().bottom ?? top + depth) - top;
    return (
      from - Math.max(READING_LINE * scroller.clientHeight, (scroller.clientHeight - to + from) / 2)
    );
  }

  $effect(() => {
    if (!target || !list) return;
    const index = indexAt(starts, target.start);
    untrack(() =>
      list?.scrollToIndex(index, { align: target.align === 'center' ? 'center' : 'start' }),
    );
    // The place within the block is known only once that is drawn.
    let frames = MOST_FRAMES_WAITED;
    let frame = requestAnimationFrame(function settle() {
      const [block, drawn] = [blocks[index], scroller.querySelector(`[data-block="${index}"]`)];
      if (block && drawn) list?.scrollToIndex(index, { offset: depthOf(target, block, drawn) });
      else if (frames--) frame = requestAnimationFrame(settle);
    });
    return () => cancelAnimationFrame(frame);
  });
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
      </span>{:else if piece.kinds}<mark
        class={piece.kinds}
        data-term={piece.term}
        data-annotation={piece.annotation}
      >
        {piece.text}
      </mark>{:else}{piece.text}{/if}
  {/each}
{/snippet}

<!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls) -->
<div
  class="text"
  bind:this={scroller}
  tabindex="0"
  {lang}
  {@attach hold}
  style:--zoom={layout.zoom}
>
  <Virtualizer
    bind:this={list}
    data={blocks}
    itemSize={80}
    bufferSize={400}
    onscroll={report}
    onresize={report}
  >
    {#snippet children(block, index)}
      {const over = $derived(marksOn(block))}
      <div
        class={['block', block.kind, { first: index === 0, last: index === blocks.length - 1 }]}
        data-block={index}
        data-page-number={document.pages.length
          ? indexAt(document.pages, block.start) + 1
          : undefined}
      >
        {#if block.kind === 'table'}
          <table>
            <tbody>
              {#each block.rows as row, index (index)}
                <tr>
                  {#each row as cell, column (column)}
                    <td rowspan={cell.rows} colspan={cell.columns}>
                      {@render words(cell, marksOnCell(cell, over))}
                    </td>
                  {/each}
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

    /* A label beside its value. */
    &:first-child:nth-last-child(2)[colspan='1'] {
      min-width: 8em;
    }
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
