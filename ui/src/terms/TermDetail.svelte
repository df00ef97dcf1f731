<!-- @component What a term rests on: its quote, the working, and what it replaced. -->
<script lang="ts">
  import Pencil from '@lucide/svelte/icons/pencil';
  import { tick } from 'svelte';
  import { placeOf } from '../conversation/cite';
  import Quote from '../conversation/Quote.svelte';
  import { say, t } from '../i18n';
  import type { ContractTerms, KeyTerm, TermSource } from '../ipc';
  import { shownIn, statedIn } from './certainty';
  import Correction from './Correction.svelte';
  import ShownClause from './ShownClause.svelte';
  import { terms } from './terms.svelte';

  const { contract, term }: { contract: ContractTerms; term: KeyTerm } = $props();
  const { attachment } = $derived(contract);
  const { kind, corrected, replaces } = $derived(term);
  const found = $derived(statedIn(term));
  const clause = $derived(shownIn(term));
  let correcting = $state(false);
  let opener = $state<HTMLElement>();

  /** The file is named only if it is an amendment. */
  const where = ({ place }: TermSource) =>
    placeOf(place.attachment === attachment ? { ...place, file: undefined } : place).join(' · ') ||
    place.file;

  async function ondone() {
    correcting = false;
    await tick();
    opener?.focus();
  }
</script>

<div class="term-detail stack">
  {#if found?.source}
    <Quote quote={found.source.quote} caption={where(found.source)} />
  {:else if clause}
    <ShownClause
      {clause}
      caption={where(clause.source)}
      onpick={(value) => terms.correct(attachment, kind, { kind: 'set', value }).then(ondone)}
    />
  {:else if !found && !corrected}
    <p class="hint">{t.termNotFoundDetail}</p>
  {/if}
  {#if found?.working.length}
    <div class="selectable">
      <p class="caption">{t.working}</p>
      {#each found.working as step, index (index)}<p>{say(step)}</p>{/each}
    </div>
  {/if}
  {#if replaces.length}
    <div>
      <p class="caption">{t.replaces}</p>
      {#each replaces as { shown, source }, index (index)}
        <p>
          <s>{say(shown)}</s>
          {#if source}
            <button class="link" onclick={() => terms.open(attachment, source.place)}>
              {where(source)}
            </button>
          {/if}
        </p>
      {/each}
    </div>
  {/if}
  {#if correcting}
    <Correction {attachment} {kind} label={t.correctTo(say(term.label))} {ondone} />
  {:else}
    <div class="row wrap">
      <button bind:this={opener} class="button small" onclick={() => (correcting = true)}>
        <Pencil />{t.correct}
      </button>
      {#if corrected}
        <button
          class="button quiet small"
          onclick={() => terms.correct(attachment, kind, { kind: 'undo' })}
        >
          {t.undoCorrection}
        </button>
      {:else if found ?? clause}
        <button
          class="button quiet small"
          onclick={() => terms.correct(attachment, kind, { kind: 'strike' })}
        >
          {t.noSuchTerm}
        </button>
      {/if}
    </div>
  {/if}
</div>

<style>
  .term-detail {
    gap: var(--space-2);
    font-size: var(--text-s);
  }
</style>
