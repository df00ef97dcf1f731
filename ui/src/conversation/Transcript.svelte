<script lang="ts">
  import ArrowDown from '@lucide/svelte/icons/arrow-down';
  import { tick, untrack } from 'svelte';
  import { t } from '../i18n';
  import type { Conversation } from '../state/conversation.svelte';
  import { workspace } from '../state/workspace.svelte';
  import { Follower } from './follow.svelte';
  import LiveTurn from './LiveTurn.svelte';
  import ModelOffer from './ModelOffer.svelte';
  import Starters from './Starters.svelte';
  import Suggestions from './Suggestions.svelte';
  import TurnView from './TurnView.svelte';
  import Welcome from './Welcome.svelte';

  /** Turns are drawn this many at a time, from the end, however long the session. */
  const BATCH = 20;
  /** Past these, the reader has questions of their own. */
  const TURNS_WITH_SUGGESTIONS = 2;

  const { conversation }: { conversation: Conversation } = $props();
  const { turns, live, session } = $derived(conversation);
  const sole = $derived(session.attachments.length === 1 ? conversation.ready[0] : undefined);
  let count = $state(BATCH);
  let scroller: HTMLElement;
  const follower = new Follower(() => !!(turns.length || live));

  // A new question is always followed, and a cleared conversation has no end to go back to.
  const isEmpty = $derived(!turns.length);
  $effect(() => {
    if (live || isEmpty) untrack(() => follower.resume());
  });

  async function showEarlier() {
    const fromEnd = scroller.scrollHeight - scroller.scrollTop;
    count += BATCH;
    await tick();
    scroller.scrollTop = scroller.scrollHeight - fromEnd;
  }
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls) -->
<section bind:this={scroller} aria-label={t.conversation} tabindex="0" {@attach follower.attach}>
  <div class="turns">
    {#if turns.length > count}
      <button class="button small earlier" onclick={showEarlier}>
        {t.showEarlier(turns.length - count)}
      </button>
    {/if}
    {#each turns.slice(-count) as turn (turn.id)}
      {#if turn.replaced}
        <details class="replaced">
          <summary class="hint clip">{t.replacedTurn(turn.question)}</summary>
          <div class="stack"><TurnView {conversation} {turn} /></div>
        </details>
      {:else}
        <article class="turn stack" data-state={turn.state.kind}>
          <TurnView {conversation} {turn} />
        </article>
      {/if}
    {/each}
    {#if live}
      <article class="live stack" aria-busy="true">
        <LiveTurn {live} onopen={(found, quote) => conversation.reading.cite(found, [], quote)} />
      </article>
    {:else if !turns.length}
      {#if session.attachments.length}<Starters {conversation} />{:else}<Welcome
          {conversation}
        />{/if}
    {:else if !workspace.hasModel}
      <ModelOffer />
    {:else if sole && turns.length <= TURNS_WITH_SUGGESTIONS}
      <Suggestions {conversation} attachment={sole} caption={t.moreQuestions} most={2} />
    {/if}
  </div>
</section>
{#if !follower.following && (live || !isEmpty)}
  <div class="way-back">
    <button class="button small" onclick={() => follower.resume()}>
      <ArrowDown />{t.latestAnswer}
    </button>
  </div>
{/if}
<p class="unseen" role="status">{live ? t.waiting : turns.length ? t.answerReady : ''}</p>

<style>
  section {
    flex: 1;
    min-height: 0;
    overflow: hidden auto;
    outline-offset: -2px;
    contain: strict;
  }

  .turns {
    display: flex;
    flex-direction: column;
    gap: var(--space-5);
    max-width: var(--measure);
    min-height: 100%;
    margin: 0 auto;
    padding: var(--space-4) 20px var(--space-2);
  }

  /* In a row of its own, so that it covers no words. */
  .way-back {
    display: flex;
    justify-content: center;
    padding-block: var(--space-1);

    button {
      border-radius: 13px;
    }
  }

  .earlier {
    align-self: center;
  }

  summary {
    cursor: pointer;
  }

  .replaced .stack {
    margin-top: var(--space-2);
    padding-left: var(--space-3);
    border-left: 2px solid var(--line);
  }
</style>
