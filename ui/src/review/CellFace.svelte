<!-- @component What a cell shows in the table: its answer first, then where that is from. -->
<script lang="ts">
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import Loader from '@lucide/svelte/icons/loader';
  import PenLine from '@lucide/svelte/icons/pen-line';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import JudgementBadge from '../check/JudgementBadge.svelte';
  import { placeOf } from '../conversation/cite';
  import { say, t } from '../i18n';
  import type { ReviewRow } from '../ipc';
  import { shownIn } from './arrange';
  import { firstFound, markOf } from './cell';

  const { row, at, waiting }: { row: ReviewRow; at: number; waiting?: 'queued' | 'asking' } =
    $props();
  const [answer, mark] = $derived([row.cells[at], row.marks[at]]);
  const { text, facet } = $derived(shownIn(row, at));
  const cited = $derived(mark?.correction ? undefined : firstFound(answer));
  const lead = $derived(facet === 'yes' || facet === 'no' ? /^\p{L}+/u.exec(text)?.[0] : '');
  const isDoubtful = $derived(!mark?.correction && answer?.citations.some((it) => !it.verified));
</script>

{#if waiting}
  <span class="row hint">
    {#if waiting === 'asking'}<Loader class="spin" />{/if}{t.cellWaits[waiting]}
  </span>
{:else if text}
  {#if answer?.state.kind === 'judged' && !mark?.correction}
    <JudgementBadge judgement={answer.state.judgement} />
  {/if}
  <span class={['clamp', facet]} title={text}><b>{lead}</b>{text.slice(lead?.length)}</span>
{:else if answer?.state.kind === 'failed'}
  <span class="clamp failed" title={say(answer.state.failure)}>{say(answer.state.failure)}</span>
{:else}
  <span class={['state', facet]}>{t.cellStates[facet]}</span>
{/if}
{#if !waiting && (cited || mark || isDoubtful)}
  <span class="foot row">
    {#if isDoubtful}
      <span class="sign bad" title={t.hasUnverified}>
        <TriangleAlert /><span class="unseen">{t.hasUnverified}</span>
      </span>
    {/if}
    <span class="clip grow">
      {#if mark && (mark.outdated || mark.correction)}
        {mark.outdated ? t.fileChanged : t.marks.corrected}
      {:else}
        {[
          ...(facet === 'best_match' ? [t.cellStates.best_match] : []),
          ...placeOf({ ...cited?.found, file: undefined }),
        ].join(' · ')}
      {/if}
    </span>
    {#if mark}
      <span class="sign {mark.outdated ? 'warn' : 'good'}" title={t.marks[markOf(mark)]}>
        {#if mark.outdated}<TriangleAlert />{:else if mark.correction}<PenLine />{:else}<CircleCheck
          />{/if}
        <span class="unseen">{t.marks[markOf(mark)]}</span>
      </span>
    {/if}
  </span>
{/if}

<style>
  .clamp {
    --lines: 4;
    line-height: 1.4;
  }

  b {
    font-weight: 650;
  }

  .yes b {
    color: var(--accent);
  }

  .best_match {
    font-family: var(--serif);
    font-size: var(--text-m);
  }

  .failed {
    color: var(--bad);
  }

  .state {
    color: var(--muted);
    line-height: 1.4;
  }

  .not_found {
    color: var(--warn);
  }

  .foot {
    gap: var(--space-1);
    width: 100%;
    margin-top: auto;
    color: var(--muted);
    font-size: var(--text-xs);
  }

  .sign {
    position: relative;
    display: flex;
    color: var(--tone);

    :global(svg.lucide) {
      width: 14px;
      height: 14px;
    }
  }
</style>
