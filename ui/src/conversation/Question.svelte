<script lang="ts">
  import type { Selection } from '../ipc';

  const { question, selection }: { question: string; selection: Selection | null } = $props();
</script>

<div class="question" data-selectable>
  {#if selection}<blockquote class="clamp">{selection.text}</blockquote>{/if}
  <h2>{question}</h2>
</div>

<style>
  .question {
    min-width: 0;
    max-height: 40vh;
    padding: var(--space-2) 14px;
    overflow-y: auto;
    border-radius: var(--radius-l);
    background: var(--accent-wash);
  }

  h2 {
    font-size: var(--text-l);
    font-weight: 450;
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }

  blockquote {
    --lines: 3;
    margin: var(--space-1) 0 6px;
    padding-left: var(--space-2);
    border-left: 2px solid var(--accent);
    color: var(--muted);
    font-family: var(--serif);
  }
</style>
