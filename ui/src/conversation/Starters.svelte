<!-- @component The open document's brief, and first questions that its clauses can answer. -->
<script lang="ts">
  import Brief from '../brief/Brief.svelte';
  import { t } from '../i18n';
  import Slips from '../slips/Slips.svelte';
  import type { Conversation } from '../state/conversation.svelte';
  import { workspace } from '../state/workspace.svelte';
  import KeyTerms from '../terms/KeyTerms.svelte';
  import { terms } from '../terms/terms.svelte';
  import ModelOffer from './ModelOffer.svelte';
  import Suggestions from './Suggestions.svelte';

  const { conversation }: { conversation: Conversation } = $props();
  const { reading, ready } = $derived(conversation);
  const attachment = $derived(ready.find(({ id }) => id === reading.attachment) ?? ready[0]);
  const id = $derived(attachment?.id);
  const contract = $derived(terms.contract(id));
</script>

<div class="starters stack">
  {#if attachment?.facts && id !== undefined}
    {const { title, parties, date } = $derived(attachment.facts.card)}
    <div class="selectable">
      <h2 class="clamp">{title ?? attachment.name}</h2>
      <p class="hint clamp">{[...parties, date].filter(Boolean).join(' · ')}</p>
    </div>
    {#if !workspace.hasModel}<ModelOffer />{/if}
    {#if contract}
      {#key id}<Brief {contract}><KeyTerms {contract} brief /></Brief>{/key}
    {/if}
    {#key id}<Slips {attachment} {reading} brief />{/key}
    <Suggestions {conversation} {attachment} caption={t.starterQuestions} />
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
</style>
