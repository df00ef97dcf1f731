<!-- @component The register's rows: a contract each, by next deadline. -->
<script lang="ts">
  import Grid from '../controls/Grid.svelte';
  import { say, t } from '../i18n';
  import type { ContractTerms, TermKind } from '../ipc';
  import { sourceOf } from './certainty';
  import DeadlineLine from './DeadlineLine.svelte';
  import { terms } from './terms.svelte';
  import TermValue from './TermValue.svelte';

  /** What the next deadline follows from comes first. */
  const FIRST: TermKind[] = ['ends', 'renews_for', 'notice_to_stop_renewal', 'last_day_for_notice'];
  const TERM_WIDTH = 170;

  const { contracts }: { contracts: ContractTerms[] } = $props();
  const columns = $derived(
    (terms.register?.columns ?? []).toSorted(
      (a, b) => Number(FIRST.includes(b.kind)) - Number(FIRST.includes(a.kind)),
    ),
  );
  const termOf = (kind: TermKind | null, contract: ContractTerms) =>
    contract.terms.find((term) => term.kind === kind);

  function select(contract: ContractTerms, kind: TermKind | null) {
    terms.selected = { attachment: contract.attachment, kind };
    const term = termOf(kind, contract);
    void terms.open(contract.attachment, term && sourceOf(term)?.place);
  }

  const isSelected = ({ attachment }: ContractTerms, kind: TermKind | null) =>
    terms.selected?.attachment === attachment && terms.selected.kind === kind;
</script>

<Grid
  label={t.register}
  rows={contracts}
  keyOf={(row) => row.attachment}
  widths={[250, 230, ...columns.map(() => TERM_WIDTH)]}
>
  {#snippet head()}
    <div role="columnheader">{t.contract}</div>
    <div role="columnheader" aria-sort="ascending">{t.nextDeadline}</div>
    {#each columns as { kind, label } (kind)}
      <div role="columnheader">{say(label)}</div>
    {/each}
  {/snippet}
  {#snippet cells(contract)}
    {const {
      file,
      parties,
      deadlines: [next],
      amends,
      question,
      warnings,
      standing,
    } = $derived(contract)}
    <div role="rowheader">
      <button aria-current={isSelected(contract, null)} onclick={() => select(contract, null)}>
        <span class="clip" title={file}>{file}</span>
        <span class="parties hint clamp">
          {amends ? t.amends(amends) : parties.map(({ name }) => name).join(' · ')}
        </span>
      </button>
    </div>
    <div role="gridcell">
      <button
        onclick={() =>
          select(contract, !next ? null : next.kind === 'end' ? 'ends' : 'last_day_for_notice')}
      >
        {#if next}
          <DeadlineLine deadline={next} />
        {:else}
          <span class="hint clamp">{standing ? say(standing) : t.noDeadline}</span>
        {/if}
        {#if question || warnings.length}<span class="badge warn">
            {question ? t.needsStart : t.toCheck}
          </span>{/if}
      </button>
    </div>
    {#each columns as { kind } (kind)}
      {const term = $derived(termOf(kind, contract))}
      <div role="gridcell" data-term-kind={kind}>
        <button aria-current={isSelected(contract, kind)} onclick={() => select(contract, kind)}>
          {#if term}<TermValue {term} />{/if}
        </button>
      </div>
    {/each}
  {/snippet}
</Grid>

<style>
  .parties {
    --lines: 2;
    font-weight: 400;
  }
</style>
