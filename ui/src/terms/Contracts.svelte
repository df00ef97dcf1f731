<!-- @component The register's rows: a contract each, by next deadline. -->
<script lang="ts">
  import Grid from '../controls/Grid.svelte';
  import { keysOf, say, t } from '../i18n';
  import type { ContractTerms, TermKind } from '../ipc';
  import DeadlineLine from './DeadlineLine.svelte';
  import { terms } from './terms.svelte';
  import TermValue from './TermValue.svelte';

  /** What the next deadline follows from comes first. */
  const WIDTHS: Record<TermKind, number> = {
    ends: 150,
    renews_for: 130,
    notice_to_stop_renewal: 130,
    last_day_for_notice: 150,
    signed: 150,
    starts: 150,
    termination_for_convenience: 170,
    payment_term: 140,
    price: 170,
    liability_cap: 220,
    governing_law: 150,
  };
  const KINDS = keysOf(WIDTHS);

  const { contracts }: { contracts: ContractTerms[] } = $props();
  const termOf = (kind: TermKind, contract?: ContractTerms) =>
    contract?.terms.find((term) => term.kind === kind);

  function select(contract: ContractTerms, kind: TermKind | null) {
    terms.selected = { attachment: contract.attachment, kind };
    void terms.open(
      contract.attachment,
      kind ? termOf(kind, contract)?.found?.source?.place : undefined,
    );
  }

  const isSelected = ({ attachment }: ContractTerms, kind: TermKind | null) =>
    terms.selected?.attachment === attachment && terms.selected.kind === kind;
</script>

<Grid
  label={t.register}
  rows={contracts}
  keyOf={(row) => row.attachment}
  widths={[250, 230, ...Object.values(WIDTHS)]}
>
  {#snippet head()}
    <div role="columnheader">{t.contract}</div>
    <div role="columnheader" aria-sort="ascending">{t.nextDeadline}</div>
    {#each KINDS as kind (kind)}
      {const term = $derived(termOf(kind, terms.register?.contracts[0]))}
      <div role="columnheader">{term && say(term.label)}</div>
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
    {#each KINDS as kind (kind)}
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
