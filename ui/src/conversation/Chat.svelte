<!-- @component The conversation, under its sources and over all that decides the next request. -->
<script lang="ts">
  import Sources from '../attachments/Sources.svelte';
  import ContextBar from '../context/ContextBar.svelte';
  import Pins from '../context/Pins.svelte';
  import type { Conversation } from '../state/conversation.svelte';
  import Composer from './Composer.svelte';
  import Transcript from './Transcript.svelte';

  const { conversation }: { conversation: Conversation } = $props();
</script>

<Sources {conversation} />
<Transcript {conversation} />
<div class="dock">
  <Pins {conversation} />
  <Composer {conversation} />
  <ContextBar {conversation} />
</div>

<style>
  .dock {
    display: flex;
    flex-direction: column;
    gap: var(--space-2);
    width: 100%;
    max-width: var(--measure);
    margin: 0 auto;
    padding: var(--space-2) var(--space-4);
  }
</style>
