<!-- @component A document's headings and its defined terms. -->
<script lang="ts">
  import Pin from '@lucide/svelte/icons/pin';
  import IconButton from '../controls/IconButton.svelte';
  import Segments from '../controls/Segments.svelte';
  import { t } from '../i18n';
  import type { ClauseText, DocumentText } from '../ipc';
  import { wholeClause } from '../text/blocks';
  import { indexAt } from '../text/marks';

  interface Props {
    document: DocumentText;
    at: number;
    ongo: (offset: number) => void;
    onpin: (text: string, page: number | null) => void;
  }
  const { document, at, ongo, onpin }: Props = $props();
  let tab = $state<keyof typeof t.outlineTabs>('clauses');

  const listed = $derived(
    document.clauses.filter(
      ({ kind, heading, depth }) =>
        (kind === 'clause' || kind === 'schedule') && (heading || depth === 0),
    ),
  );
  const starts = $derived(listed.map((clause) => clause.span.start));
  const current = $derived(at < (starts[0] ?? 0) ? -1 : indexAt(starts, at));

  let nav: HTMLElement;
  $effect(() => {
    void [current, tab];
    nav.querySelector('.current')?.scrollIntoView({ block: 'nearest' });
  });

  /** The one row that Tab stops at. The arrow keys lead to the others. */
  let focused = $state<number | null>(null);
  const stop = $derived(focused ?? (tab === 'clauses' ? Math.max(0, current) : 0));
  const rowAt = (index: number) => ({
    'data-row': index,
    tabindex: index === stop ? 0 : -1,
    onfocus: () => (focused = index),
    onkeydown(event: KeyboardEvent) {
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (!step) return;
      event.preventDefault();
      nav.querySelector<HTMLElement>(`[data-row="${index + step}"]`)?.focus();
    },
  });

  function onfocusout({ relatedTarget: to }: FocusEvent) {
    if (!(to instanceof Element && to.closest('.list'))) focused = null;
  }

  function pin(clause: ClauseText) {
    const { start, end } = wholeClause(document, clause);
    onpin(document.text.slice(start, end), clause.page);
  }
</script>

<nav bind:this={nav} aria-label={t.outline} {onfocusout}>
  <Segments label={t.show} options={t.outlineTabs} bind:value={tab} />
  {#if !(tab === 'clauses' ? listed : document.terms).length}
    <p class="hint">{t.emptyOutline[tab]}</p>
  {:else if tab === 'clauses'}
    <div class="list">
      {#each listed as clause, index (index)}
        {const number = $derived(document.text.slice(clause.span.start, clause.body).trim())}
        <div class={['line row', { current: index === current }]}>
          <button
            class="clip grow"
            style:padding-left="{8 + Math.min(clause.depth, 4) * 10}px"
            aria-current={index === current}
            title={clause.heading}
            {...rowAt(index)}
            onclick={() => ongo(clause.span.start)}
          >
            <span class="hint">{number}</span>
            {clause.heading ??
              document.text.slice(clause.body, Math.min(clause.span.end, clause.body + 60))}
          </button>
          <span class="action">
            <IconButton
              small
              icon={Pin}
              label={t.pinClause}
              tabindex={index === stop ? 0 : -1}
              onclick={() => pin(clause)}
            />
          </span>
        </div>
      {/each}
    </div>
  {:else}
    <div class="list">
      {#each document.terms as { name, definition }, index (index)}
        <button class="line term" {...rowAt(index)} onclick={() => ongo(definition.start)}>
          <b>{name}</b>
          <span class="hint clamp">{document.text.slice(definition.start, definition.end)}</span>
        </button>
      {/each}
    </div>
  {/if}
</nav>

<style>
  nav {
    display: flex;
    flex: none;
    flex-direction: column;
    gap: var(--space-2);
    width: clamp(160px, 34%, 280px);
    padding: var(--space-2) 0 0 var(--space-2);
    border-right: 1px solid var(--line);
    background: var(--surface);
    font-size: var(--text-s);
  }

  .list {
    flex: 1;
    overflow-y: scroll;
    contain: strict;
    scroll-padding-block: 56px;
  }

  p {
    padding: var(--space-2);
  }

  .line {
    gap: 0;
    border-radius: var(--radius);

    &:hover {
      background: var(--hover);
    }

    &.current {
      background: var(--accent-wash);
    }

    &:not(:hover, :focus-within) .action {
      width: 0;
      overflow: hidden;
    }

    > button {
      height: 28px;
      padding-right: var(--space-1);
    }
  }

  .term {
    --lines: 3;
    display: block;
    width: 100%;
    padding: 6px var(--space-2);

    b {
      font-weight: 550;
    }
  }
</style>
