<!-- @component Slips, the gravest kind first, with a count of each kind that also filters them. -->
<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import IconButton from '../controls/IconButton.svelte';
  import { placeOf } from '../conversation/cite';
  import { keysOf, number, say, t } from '../i18n';
  import type { Slip, SlipKind } from '../ipc';

  const FOLDED = 3;
  const PAGE = 50;
  /** So that the words at fault are in sight on a quote's first line. */
  const LEAD = 28;

  interface Props {
    slips: Slip[];
    brief: boolean;
    onopen: (slip: Slip) => void;
    ondismiss: (slip: Slip) => unknown;
  }
  const { slips, brief, onopen, ondismiss }: Props = $props();

  let only = $state<SlipKind | null>(null);
  let pages = $state(0);
  let current = $state.raw<Slip | null>(null);

  const groups = $derived(
    keysOf(t.slipKinds)
      .map((kind) => ({ kind, found: slips.filter((slip) => slip.kind === kind) }))
      .filter(({ found }) => found.length),
  );
  const listed = $derived(
    groups.flatMap(({ kind, found }) =>
      groups.some((it) => it.kind === only) && kind !== only ? [] : found,
    ),
  );
  const shown = $derived(listed.slice(0, (brief ? FOLDED : PAGE) + pages * PAGE));

  function filter(kind: SlipKind) {
    only = only === kind ? null : kind;
    pages = 0;
  }

  function lead({ quote, in_quote: { start } }: Slip) {
    const letters = Array.from(quote.slice(0, start));
    if (letters.length <= LEAD) return letters.join('');
    return `…${letters
      .slice(-LEAD)
      .join('')
      .replace(/^[a-z]* /i, '')}`;
  }
</script>

<section class="slips card" aria-label={t.slips}>
  <header class="row wrap">
    <h3 class="grow">{t.slips}</h3>
    {#each groups as { kind, found } (kind)}
      <button class="kind" aria-pressed={only === kind} onclick={() => filter(kind)}>
        {t.slipKinds[kind]} <b>{number(found.length)}</b>
      </button>
    {/each}
  </header>
  <ul>
    {#each shown as slip (slip)}
      {const { start, end } = $derived(slip.in_quote)}
      <li class="row" data-slip-kind={slip.kind}>
        <button
          class="line"
          aria-current={slip === current}
          onclick={() => onopen((current = slip))}
        >
          <span class="message">{say(slip.message)}</span>
          <span class="place hint clip">{placeOf(slip).join(' · ')}</span>
          <span class={['quote', brief ? 'clip' : 'clamp']}>
            {lead(slip)}<mark>{slip.quote.slice(start, end)}</mark>{slip.quote.slice(end)}
          </span>
        </button>
        <IconButton small icon={X} label={t.dismissSlip} onclick={() => ondismiss(slip)} />
      </li>
    {/each}
  </ul>
  {#if listed.length > shown.length || (brief && pages)}
    <footer class="row">
      {#if listed.length > shown.length}
        <button class="link" onclick={() => pages++}>
          {t.moreSlips(Math.min(PAGE, listed.length - shown.length))}
        </button>
      {/if}
      {#if brief && pages}<button class="link" onclick={() => (pages = 0)}>
          {t.showLess}
        </button>{/if}
    </footer>
  {/if}
</section>

<style>
  section {
    flex: none;
    overflow: hidden;
  }

  header,
  footer {
    gap: var(--space-1) var(--space-2);
    padding: var(--space-2) var(--space-3);
  }

  footer {
    gap: var(--space-4);
    font-size: var(--text-s);
  }

  li,
  footer {
    border-top: 1px solid var(--line);
  }

  li {
    gap: 0;
    padding-right: var(--space-1);
  }

  .kind {
    padding: 2px var(--space-2);
    border-radius: var(--radius-l);
    background: var(--sunken);
    color: var(--muted);
    font-size: var(--text-s);

    &:hover,
    b {
      color: var(--ink);
    }

    &[aria-pressed='true'] {
      background: var(--accent-wash);
      color: var(--accent);
      box-shadow: inset 0 0 0 1px var(--accent);
    }
  }

  .line {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    align-items: baseline;
    gap: 2px var(--space-3);
    flex: 1;
    min-width: 0;
    padding: 6px var(--space-3);
    outline-offset: -3px;
    overflow-wrap: anywhere;

    &:hover {
      background: var(--hover);
    }

    &[aria-current='true'] {
      background: var(--accent-wash);
    }
  }

  .place {
    max-width: 14em;
    font-size: var(--text-xs);
  }

  .quote {
    --lines: 2;
    grid-column: 1 / -1;
    color: var(--muted);
    font-family: var(--serif);
  }

  mark {
    border-radius: 2px;
    background: var(--warn-wash);
    color: var(--warn);
  }
</style>
