<!-- @component The open document's key terms, and first questions that its clauses can answer. -->
<script lang="ts">
  import ArrowRight from '@lucide/svelte/icons/arrow-right';
  import { t } from '../i18n';
  import Slips from '../slips/Slips.svelte';
  import type { Conversation } from '../state/conversation.svelte';
  import { workspace } from '../state/workspace.svelte';
  import KeyTerms from '../terms/KeyTerms.svelte';
  import { terms } from '../terms/terms.svelte';
  import { starters } from '../text/starters';
  import { placeOf } from './cite';
  import ModelOffer from './ModelOffer.svelte';

  const QUESTIONS = 4;

  const { conversation }: { conversation: Conversation } = $props();
  const { reading, ready } = $derived(conversation);
  const attachment = $derived(ready.find(({ id }) => id === reading.attachment) ?? ready[0]);
  const id = $derived(attachment?.id);
  const version = $derived(attachment?.version ?? null);

  const contract = $derived(terms.contract(id));

  const heading = $derived(attachment?.facts?.card.title ?? attachment?.name ?? '');

  async function questions(id: number, version: string | null, heading: string) {
    const found = starters(await reading.text({ id, version }), heading, QUESTIONS);
    return found.length
      ? found
      : t.generalQuestions.map((question) => ({ question, clause: null }));
  }
</script>

<div class="starters stack">
  {#if attachment?.facts && id !== undefined}
    {const { parties, date } = $derived(attachment.facts.card)}
    <div class="selectable">
      <h2 class="clamp">{heading}</h2>
      <p class="hint clamp">{[...parties, date].filter(Boolean).join(' · ')}</p>
    </div>
    {#if !workspace.hasModel}<ModelOffer />{/if}
    {#if contract}{#key id}<KeyTerms {contract} brief />{/key}{/if}
    {#key id}<Slips {attachment} {reading} brief />{/key}
    <h3 class="caption">{t.starterQuestions}</h3>
    {#await questions(id, version, heading) then found}
      <ul class="card">
        {#each found as { question, clause } (question)}
          <li>
            <button class="starter row" onclick={() => conversation.ask({ question })}>
              <span class="grow">{question}</span>
              <span class="place hint clip">{placeOf({ clause }).join()}</span><ArrowRight />
            </button>
          </li>
        {/each}
      </ul>
    {:catch}
      <!-- The reading pane says what went wrong. -->
    {/await}
    {#if workspace.hasModel}<ModelOffer />{/if}
  {/if}
</div>

<style>
  .starters {
    width: 100%;
    max-width: 620px;
    margin: 0 auto;
  }

  h2 {
    margin-bottom: 2px;
    font: 600 var(--text-xl) / 1.3 var(--serif);
  }

  h3 {
    margin-bottom: calc(-1 * var(--space-2));
  }

  ul {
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
