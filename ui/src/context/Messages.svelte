<script lang="ts">
  import type { Masked, Message } from '../ipc';
  import Redacted from './Redacted.svelte';

  interface Props {
    messages: Message[];
    placeholders?: string[];
    masked?: Masked[];
  }
  const { messages, placeholders = [], masked = [] }: Props = $props();
</script>

{#each messages as { role, content }, index (index)}
  <div class="message card" data-role={role}>
    <h3 class="caption">{role}</h3>
    <pre class="selectable"><Redacted text={content} {placeholders} {masked} /></pre>
  </div>
{/each}

<style>
  .message {
    padding: var(--space-3) var(--space-4);
  }

  pre {
    margin-top: var(--space-1);
    font: var(--text-s) / 1.6 var(--mono);
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }
</style>
