<!-- @component One position's verdict, with its reason, its clause and what to do about it. -->
<script lang="ts">
  import BookOpenCheck from '@lucide/svelte/icons/book-open-check';
  import Loader from '@lucide/svelte/icons/loader';
  import ScanEye from '@lucide/svelte/icons/scan-eye';
  import IconButton from '../controls/IconButton.svelte';
  import Note from '../controls/Note.svelte';
  import CitationChip from '../conversation/CitationChip.svelte';
  import Quote from '../conversation/Quote.svelte';
  import { say, t } from '../i18n';
  import { commands, type FindingEdit, type Suggestion } from '../ipc';
  import { keyOf } from '../review/review.svelte';
  import type { Conversation } from '../state/conversation.svelte';
  import { workspace } from '../state/workspace.svelte';
  import JudgementBadge from './JudgementBadge.svelte';
  import { judgementOf, type Finding } from './positions';
  import SuggestionBox from './SuggestionBox.svelte';
  import VerdictChoice from './VerdictChoice.svelte';

  const { conversation, finding }: { conversation: Conversation; finding: Finding } = $props();
  const { review, reading } = $derived(conversation);
  const { cell, position, stance, answer } = $derived(finding);
  const judgement = $derived(judgementOf(answer));
  const waiting = $derived(review.waiting.get(keyOf(cell)));
  const citation = $derived(answer?.citations[0]);
  const coverage = $derived(answer?.coverage ? [answer.coverage] : []);
  const isFine = $derived(
    judgement === 'meets' || (judgement === 'silent' && stance.may_be_silent),
  );
  const mayReadOn = $derived(
    judgement === 'unclear' &&
      !!answer?.destination &&
      !answer.thorough &&
      (answer.coverage?.read ?? 1) < 1,
  );
  let card = $state<HTMLElement>();

  function showClause() {
    if (citation?.found) reading.cite(citation.found, coverage, citation.quote);
  }

  /** The button that was pressed may go away, and the keyboard must not be left behind. */
  async function edit(change: FindingEdit) {
    await review.editFinding(cell, change);
    card?.focus();
    if (change.kind === 'clause') showClause();
  }

  function onfocus() {
    if (card?.matches(':focus-visible')) showClause();
  }

  const settle = (suggestion: Suggestion) =>
    commands.settleSuggestion(cell, suggestion).then(review.reload);
  const readOn = () =>
    review.run({ attachments: [cell.attachment], columns: [cell.column], thorough: true }, true);
</script>

<li
  bind:this={card}
  class={['card stack', { current: review.finding && keyOf(review.finding) === keyOf(cell) }]}
  data-judgement={judgement}
  tabindex="-1"
  {onfocus}
  onfocusin={() => (review.finding = cell)}
>
  <div class="head row">
    <h2 class="grow selectable">{position}</h2>
    {#if waiting === 'asking'}<span class="badge"><Loader class="spin" />{t.checking}</span>
    {:else if judgement}
      {#if answer?.own_verdict}<span class="badge">{t.ownVerdict}</span>{/if}
      <JudgementBadge {judgement} />
    {:else if !answer}<span class="badge">{t.notChecked}</span>{/if}
  </div>
  {#if answer?.state.kind === 'failed'}
    <Note tone="bad">{say(answer.state.failure)}</Note>
  {:else if answer}
    <div class="head row">
      <p class="reason grow selectable">
        {answer.answer}{#if citation}<CitationChip
            {citation}
            onopen={(found, quote) => reading.cite(found, coverage, quote)}
          />{/if}
      </p>
      {#if mayReadOn}
        <button class="button quiet small" disabled={!!review.progress} onclick={readOn}>
          <BookOpenCheck />{t.readEverything}
        </button>
      {/if}
      {#if answer.destination}
        <IconButton
          small
          icon={ScanEye}
          label={t.whatWasSent}
          onclick={() => (workspace.dialog = { kind: 'inspector', past: () => review.sent(cell) })}
        />
      {/if}
    </div>
    {#if citation}<Quote quote={citation.quote} />{/if}
    <VerdictChoice {answer} hasFallback={!!stance.fallback} onedit={edit} />
    {#if !isFine || answer.suggestion}
      <SuggestionBox suggestion={answer.suggestion} quote={citation?.quote} onsettle={settle} />
    {/if}
  {/if}
</li>

<style>
  li {
    gap: var(--space-2);
    padding: var(--space-3);
  }

  .current {
    border-color: var(--accent);
  }

  .head {
    align-items: baseline;
  }

  h2 {
    font-size: var(--text-l);
    font-weight: 550;
    overflow-wrap: anywhere;
  }

  .reason {
    overflow-wrap: anywhere;
  }
</style>
