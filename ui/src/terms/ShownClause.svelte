<!-- @component A clause to read, with its figures picked out. A click makes one the term's value. -->
<script lang="ts">
  import { say, t } from '../i18n';
  import type { ShownClause } from '../ipc';

  interface Props {
    clause: ShownClause;
    caption: string;
    onpick: (typed: string) => unknown;
  }
  const { clause, caption, onpick }: Props = $props();
  const { source, figures } = $derived(clause);
  const endOf = (index: number) => figures[index]?.in_quote.end ?? 0;
</script>

<blockquote>
  <p class="caption clip">{caption}</p>
  <p class="words selectable">
    {#each figures as { in_quote: { start, end }, typed, shown }, index (start)}
      {source.quote.slice(endOf(index - 1), start)}<button
        class="figure"
        title={t.useFigure(say(shown))}
        onclick={() => onpick(typed)}
      >
        {source.quote.slice(start, end)}
      </button>
    {/each}{source.quote.slice(endOf(figures.length - 1))}
  </p>
</blockquote>
<p class="hint">{figures.length ? t.pickFigure : t.termShownDetail}</p>

<style>
  blockquote {
    min-width: 0;
    padding-left: var(--space-3);
    border-left: 2px solid var(--warn);
  }

  .words {
    font: var(--text-l) / 1.5 var(--serif);
    overflow-wrap: anywhere;
  }

  .figure {
    display: inline;
    padding: 0 3px;
    border-radius: 3px;
    background: var(--accent-wash);
    color: var(--accent);
    font: inherit;
    text-decoration: underline;

    &:hover {
      box-shadow: inset 0 0 0 1px var(--accent);
    }
  }
</style>
