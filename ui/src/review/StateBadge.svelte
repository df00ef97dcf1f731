<script lang="ts">
  import JudgementBadge from '../check/JudgementBadge.svelte';
  import { t } from '../i18n';
  import type { CellAnswer } from '../ipc';

  const TONES = { found: 'good', best_match: '', not_found: 'warn', absent: 'info', failed: 'bad' };

  const { answer }: { answer: CellAnswer } = $props();
</script>

{#if answer.state.kind === 'judged'}
  <JudgementBadge judgement={answer.state.judgement} />
{:else}
  <span class="badge {TONES[answer.state.kind]}">{t.cellStates[answer.state.kind]}</span>
{/if}
