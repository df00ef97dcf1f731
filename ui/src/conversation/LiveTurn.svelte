<script lang="ts">
  import Hourglass from '@lucide/svelte/icons/hourglass';
  import { t } from '../i18n';
  import type { Found } from '../ipc';
  import Rows from '../review/Rows.svelte';
  import { coalesce } from '../state/coalesce';
  import type { Live } from '../state/live.svelte';
  import Clauses from './Clauses.svelte';
  import Markdown from './Markdown.svelte';
  import Question from './Question.svelte';
  import Reasoning from './Reasoning.svelte';

  interface Props {
    live: Live;
    onopen: (found: Found, quote: string) => void;
  }
  const { live, onopen }: Props = $props();
  const { status } = $derived(live);

  const waiting = $derived.by(() => {
    if (live.clauses.length) return t.readingClause;
    const [first, second] = live.given;
    if (second) return t.readingFiles(live.given.length);
    return first ? t.readingFile(first.file, first.read < 1) : t.waiting;
  });

  // A clock, as a spinner's repaints would take the processor from the built-in model.
  let seconds = $state(0);
  $effect(() => {
    const timer = setInterval(() => (seconds = Math.round((Date.now() - live.since) / 1000)), 1000);
    return () => clearInterval(timer);
  });

  // Chunks can come far faster than the whole answer can be parsed again.
  let shown = $state('');
  let latest = '';
  const show = coalesce(async () => (shown = latest), 50);
  $effect(() => {
    latest = live.text;
    void show();
  });
</script>

<div class="asked"><Question question={live.ask.question} selection={live.ask.selection} /></div>
<Reasoning text={live.reasoning} />
<Clauses clauses={live.clauses} named={live.given.length > 1} {onopen} />
{#if shown}<Markdown source={shown} />{/if}
{#if live.rows.length}<Rows rows={live.rows} />{/if}
<p class="hint row">
  <Hourglass />
  <span class="grow">
    {#if status?.kind === 'parts'}
      {t.partsRead(status.done, status.total)}
    {:else if status?.kind === 'row'}
      {t.filesAnswered(live.rows.length, status.total)}
    {:else if status?.kind === 'planned'}
      {t.planOf(status.plan.requests, status.plan.tokens)}
    {:else if status?.kind === 'retrying'}
      {t.retrying(status.attempt, Math.ceil(status.wait_ms / 1000))}
    {:else}
      {shown ? t.quotesUnchecked : live.reasoning ? t.thinking : waiting}
    {/if}
  </span>
  {#if seconds > 1}<span class="figure">{t.seconds(seconds)}</span>{/if}
</p>
{#if status?.kind === 'parts'}
  <progress aria-label={t.readEverything} value={status.done} max={status.total}></progress>
{/if}

<style>
  .asked {
    display: flex;
    justify-content: flex-end;
    padding-left: 56px;
  }
</style>
