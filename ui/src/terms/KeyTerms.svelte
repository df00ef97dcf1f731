<!-- @component One contract's next deadline and key terms, each a click from its clause. -->
<script lang="ts">
  import CalendarClock from '@lucide/svelte/icons/calendar-clock';
  import Note from '../controls/Note.svelte';
  import { placeOf } from '../conversation/cite';
  import { say, t } from '../i18n';
  import type { ContractTerms, KeyTerm, TermKind } from '../ipc';
  import { sourceOf } from './certainty';
  import Correction from './Correction.svelte';
  import DeadlineLine from './DeadlineLine.svelte';
  import TermDetail from './TermDetail.svelte';
  import { terms } from './terms.svelte';
  import TermValue from './TermValue.svelte';

  const LESSER: TermKind[] = ['signed', 'starts'];

  /** `brief` leaves out the parties, the lesser dates, and the terms that were not found. */
  const { contract, brief = false }: { contract: ContractTerms; brief?: boolean } = $props();
  const { attachment, deadlines, standing, question, warnings, amends, amended_by, parties } =
    $derived(contract);
  const listed = $derived(
    contract.terms.filter(({ kind, certainty, corrected, is_usual }) => {
      if (corrected || (is_usual && !brief)) return true;
      if (brief && LESSER.includes(kind)) return false;
      return certainty.kind === 'stated' || (certainty.kind === 'shown' && (is_usual || !brief));
    }),
  );
  let unfolded = $state<TermKind | null>(null);

  function toggle(term: KeyTerm) {
    unfolded = unfolded === term.kind ? null : term.kind;
    const source = sourceOf(term);
    if (unfolded && source) void terms.open(attachment, source.place);
  }
</script>

{#if amends}<Note>{t.amends(amends)}</Note>{/if}
{#if amended_by.length}<Note>{t.amendedBy(amended_by.join(', '))}</Note>{/if}
{#each warnings as warning, index (index)}<Note tone="warn">{say(warning)}</Note>{/each}
{#if question}
  <Note>{say(question.words)}</Note>
  <Correction {attachment} kind="starts" label={t.startDate} />
{/if}
{#if listed.length}
  <section class="key-terms card" aria-label={t.keyTerms}>
    {#if deadlines[0] || standing}
      <div class="next row">
        <CalendarClock />
        <div class="grow">
          {#if deadlines[0]}<DeadlineLine deadline={deadlines[0]} />{/if}
          {#if standing}<p class="hint">{say(standing)}</p>{/if}
        </div>
      </div>
    {/if}
    <ul>
      {#each brief ? [] : parties as { name, role, source }, index (index)}
        <li>
          <button class="line" onclick={() => terms.open(attachment, source?.place)}>
            <span class="hint">{role ?? t.party}</span><span class="clamp">{name}</span>
          </button>
        </li>
      {/each}
      {#each listed as term (term.kind)}
        <li class={{ unfolded: unfolded === term.kind }} data-term-kind={term.kind}>
          <button class="line" aria-expanded={unfolded === term.kind} onclick={() => toggle(term)}>
            <span class="hint">{say(term.label)}</span>
            <TermValue {term} />
            <span class="place hint clip">
              {placeOf({ clause: sourceOf(term)?.place.clause }).join()}
            </span>
          </button>
          {#if unfolded === term.kind}<div class="more"><TermDetail {contract} {term} /></div>{/if}
        </li>
      {/each}
    </ul>
  </section>
{/if}

<style>
  section {
    flex: none;
    overflow: hidden;
  }

  .next {
    gap: var(--space-3);
    padding: 10px var(--space-3);
    border-bottom: 1px solid var(--line);

    > :global(svg) {
      width: 20px;
      height: 20px;
      color: var(--accent);
    }
  }

  li + li {
    border-top: 1px solid var(--line);
  }

  .line {
    display: grid;
    grid-template-columns: minmax(0, 11em) minmax(0, 1fr) auto;
    align-items: baseline;
    gap: var(--space-3);
    width: 100%;
    padding: 5px var(--space-3);
    outline-offset: -3px;

    &:hover {
      background: var(--hover);
    }
  }

  .place {
    max-width: 8em;
    font-size: var(--text-xs);
  }

  .unfolded {
    --lines: 12;
    background: var(--surface);
  }

  .more {
    padding: var(--space-1) var(--space-3) var(--space-3);
  }
</style>
