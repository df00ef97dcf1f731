<!-- @component What the session holds now, layer by layer, and its rolling summary. -->
<script lang="ts">
  import Note from '../controls/Note.svelte';
  import { bytes, number, t } from '../i18n';
  import { commands } from '../ipc';
  import type { Conversation } from '../state/conversation.svelte';

  const { conversation }: { conversation: Conversation } = $props();
</script>

{#await commands.inspect(conversation.id) then { layers, summary, retired, oversized }}
  {#if oversized}<Note tone="warn">{t.oversized}</Note>{/if}
  <dl>
    {#each layers as { layer, entries, bytes: size } (layer)}
      <div class="card">
        <dt class="caption">{t.layers[layer]}</dt>
        <dd>
          <b>{number(entries)}</b> <span class="hint">{t.entriesOf(entries, bytes(size))}</span>
        </dd>
      </div>
    {/each}
  </dl>
  <div>
    <h3>{t.sources.history_summary}</h3>
    <p class="hint">
      {summary.lines.length
        ? t.summaryCovers(summary.covers.length, summary.author === 'model')
        : t.noSummary}
      {#if retired}{t.retired(retired)}{/if}
    </p>
  </div>
  {#each summary.lines as line, index (index)}
    <p class="selectable"><span class="badge">{t.sections[line.section]}</span> {line.text}</p>
  {/each}
{/await}

<style>
  dl {
    display: flex;
    gap: var(--space-2);
  }

  .card {
    flex: 1;
    padding: var(--space-3);
  }

  b {
    font-size: var(--text-xl);
    font-weight: 550;
  }
</style>
