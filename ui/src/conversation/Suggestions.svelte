<!-- @component Questions that the open document's clauses can answer, less those already asked. -->
<script lang="ts">
  import ArrowRight from '@lucide/svelte/icons/arrow-right';
  import type { Attachment } from '../ipc';
  import type { Conversation } from '../state/conversation.svelte';
  import { starters } from '../text/starters';
  import { placeOf } from './cite';

  /** As many as a contract opens with. No others follow once these are asked. */
  const QUESTIONS = 4;

  interface Props {
    conversation: Conversation;
    attachment: Attachment;
    caption: string;
    most?: number;
  }
  const { conversation, attachment, caption, most }: Props = $props();
  // Plain values, so that the questions are not chosen again each time the session is read.
  const { id, version } = $derived(attachment);
  const title = $derived(attachment.facts?.card.title ?? attachment.name);
  const isNew = ({ question }: { question: string }) =>
    !conversation.turns.some((turn) => turn.question === question);
</script>

{#await conversation.reading.text({ id, version }) then document}
  {const all = $derived(starters(document, title, QUESTIONS))}
  {const offered = $derived(all.filter(isNew).slice(0, most))}
  {#if offered.length}
    <div>
      <h3 class="caption">{caption}</h3>
      <ul class="card">
        {#each offered as { question, clause } (question)}
          <li>
            <button class="starter row" onclick={() => conversation.ask({ question })}>
              <span class="grow">{question}</span>
              <span class="place hint clip">{placeOf({ clause }).join()}</span><ArrowRight />
            </button>
          </li>
        {/each}
      </ul>
    </div>
  {/if}
{:catch}
  <!-- The reading pane says what went wrong. -->
{/await}

<style>
  ul {
    margin-top: var(--space-1);
    overflow: hidden;
  }

  .place {
    max-width: 8em;
    font-size: var(--text-xs);
  }

  li + li {
    border-top: 1px solid var(--line);
  }

  button {
    width: 100%;
    padding: var(--space-2) var(--space-3);
    outline-offset: -3px;

    :global(svg) {
      color: var(--muted);
    }

    &:hover {
      background: var(--hover);
    }
  }
</style>
