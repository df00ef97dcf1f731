<!--
@component What a defined term means or a reference points to, while the pointer or the focus
rests on it. A click on a reference follows it.
-->
<script lang="ts">
  import { on } from 'svelte/events';
  import { floatBy } from '../controls/float';
  import { placeOf } from '../conversation/cite';
  import type { DocumentText } from '../ipc';
  import { wholeClause } from '../text/blocks';

  const REST_MS = 350;
  const MOST_SHOWN = 1200;

  interface Props {
    within: HTMLElement;
    load: () => DocumentText | Promise<DocumentText>;
    onfollow: (offset: number) => void;
  }
  const { within, load, onfollow }: Props = $props();
  let tip = $state.raw<{ anchor: HTMLElement; title: string; words: string } | null>(null);

  const anchorOf = ({ target }: Event) =>
    target instanceof Element ? target.closest<HTMLElement>('[data-clause], [data-term]') : null;

  function tipOf(anchor: HTMLElement, document: DocumentText) {
    const clause = document.clauses[Number(anchor.dataset.clause)];
    const term = document.terms.find(({ name }) => name === anchor.dataset.term);
    const span = clause
      ? { ...wholeClause(document, clause), start: clause.body }
      : term?.definition;
    if (!span) return null;
    const title = clause
      ? placeOf({ clause: clause.number, page: clause.page }).join(' · ')
      : (term?.name ?? '');
    const words = document.text.slice(span.start, Math.min(span.end, span.start + MOST_SHOWN));
    return { anchor, title, words: words.trim().replace(/\n+/g, '\n') };
  }

  async function follow(event: Event) {
    const index = anchorOf(event)?.dataset.clause;
    if (index === undefined || !getSelection()?.isCollapsed) return;
    const clause = (await load()).clauses[Number(index)];
    if (clause) onfollow(clause.span.start);
  }

  $effect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    let resting: HTMLElement | null = null;
    const hide = () => {
      clearTimeout(timer);
      tip = resting = null;
    };
    const rest = (event: Event & { buttons?: number }) => {
      hide();
      const anchor = (resting = event.buttons ? null : anchorOf(event));
      if (!anchor) return;
      timer = setTimeout(async () => {
        const document = await load();
        if (resting === anchor) tip = tipOf(anchor, document);
      }, REST_MS);
    };
    const stops = [
      ...['pointerover', 'focusin'].map((type) => on(within, type, rest)),
      ...['pointerout', 'focusout', 'click', 'keydown'].map((type) =>
        on(within, type, hide, { capture: true }),
      ),
      // The focus scrolls its word into view, which must not call off the tip that it asked for.
      on(within, 'scroll', () => (tip = null), { capture: true }),
      on(within, 'click', follow),
      on(within, 'keydown', (event) => event.key === 'Enter' && follow(event)),
    ];
    return () => {
      hide();
      for (const stop of stops) stop();
    };
  });
</script>

{#if tip}
  <div class="floating" popover="manual" role="tooltip" {@attach floatBy(tip.anchor, 'top')}>
    <p class="caption">{tip.title}</p>
    <p class="meaning clamp">{tip.words}</p>
  </div>
{/if}

<style>
  div {
    max-width: 420px;
    padding: 10px var(--space-3);
    pointer-events: none;
  }

  .meaning {
    --lines: 12;
    font: var(--text-l) / 1.5 var(--serif);
    white-space: pre-line;
  }
</style>
