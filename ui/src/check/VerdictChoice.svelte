<!-- @component The user's own verdict on a finding, and the other clauses that it could be about. -->
<script lang="ts">
  import { placeOf } from '../conversation/cite';
  import { t } from '../i18n';
  import type { CellAnswer, FindingEdit, Judgement } from '../ipc';
  import { judgementOf } from './positions';

  const KEYS: [Judgement, string][] = [
    ['meets', 'm'],
    ['conflicts', 'c'],
    ['silent', 's'],
  ];

  interface Props {
    answer: CellAnswer;
    hasFallback: boolean;
    onedit: (edit: FindingEdit) => unknown;
  }
  const { answer, hasFallback, onedit }: Props = $props();
  // A finding that was pointed at another clause has no reason, since Proviso's was of other words.
  const isOwn = $derived(answer.own_verdict || !answer.answer);
  const named = (quote: string, clause?: string | null) =>
    clause && quote.startsWith(clause) ? quote : [...placeOf({ clause }), quote].join(' ');
</script>

{#if answer.citations.length > 1}
  <div class="row wrap">
    <span class="hint">{t.otherClauses}</span>
    {#each answer.citations.slice(1) as { quote, found }, index (index)}
      <button
        class="other button quiet small"
        data-key={index ? undefined : 'n'}
        title={quote}
        onclick={() => onedit({ kind: 'clause', value: quote })}
      >
        <span class="clip">{named(quote, found?.clause)}</span>
      </button>
    {/each}
  </div>
{/if}
<div class="row wrap" role="group" aria-label={t.yourVerdict}>
  {#each KEYS as [value, key] (value)}
    <button
      class="button quiet small"
      data-key={key}
      aria-keyshortcuts={key}
      aria-pressed={answer.own_verdict && judgementOf(answer) === value}
      onclick={() => onedit({ kind: 'verdict', value })}
    >
      {t.cellStates[value]}
    </button>
  {/each}
  {#if isOwn}
    <button class="button quiet small" data-key="u" onclick={() => onedit({ kind: 'undo' })}>
      {t.undoVerdict}
    </button>
  {/if}
  <span class="grow"></span>
  {#if hasFallback && !answer.suggestion?.wording}
    <button class="button quiet small" data-key="f" onclick={() => onedit({ kind: 'fallback' })}>
      {t.useFallback}
    </button>
  {/if}
</div>

<style>
  .row {
    gap: var(--space-1);
  }

  .other {
    max-width: 16em;
  }

  [aria-pressed='true'] {
    background: var(--accent-wash);
    color: var(--accent);
  }
</style>
