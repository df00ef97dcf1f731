<script lang="ts">
  import { t } from '../i18n';

  const { text }: { text: string } = $props();
</script>

{#if text.trim()}
  <details class="hint">
    <summary>{t.reasoning}</summary>
    <p class="selectable">{text.trim()}</p>
  </details>
{/if}

<style>
  summary {
    width: fit-content;
    cursor: pointer;
  }

  p {
    margin-top: var(--space-1);
    padding-left: var(--space-3);
    border-left: 2px solid var(--line);
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }
</style>
