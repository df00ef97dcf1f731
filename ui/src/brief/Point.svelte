<!-- @component A clause under the name of its subject. A click unfolds it, and opens its place. -->
<script lang="ts">
  import { placeOf } from '../conversation/cite';
  import { say } from '../i18n';
  import type { AttachmentId, BriefPoint } from '../ipc';
  import { terms } from '../terms/terms.svelte';

  const { point, attachment }: { point: BriefPoint; attachment: AttachmentId } = $props();
  const { label, source, lead_in } = $derived(point);
  let unfolded = $state(false);

  function toggle() {
    unfolded = !unfolded;
    if (unfolded) void terms.open(attachment, source?.place);
  }
</script>

<button aria-expanded={unfolded} onclick={toggle}>
  <span class="label clip">{say(label)}</span>
  <span class="place hint clip">
    {placeOf({ clause: source?.place.clause, page: source?.place.page }).join(' · ')}
  </span>
  <span class={['words', { clamp: !unfolded }]}>
    {#if lead_in}{lead_in} …{/if}
    {source?.quote}
  </span>
</button>

<style>
  button {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    align-items: baseline;
    gap: 0 var(--space-3);
    width: 100%;
    padding: 6px var(--space-3);
    outline-offset: -3px;

    &:hover {
      background: var(--hover);
    }
  }

  .label {
    font-weight: 600;
  }

  .place {
    max-width: 12em;
    font-size: var(--text-xs);
  }

  .words {
    --lines: 3;
    grid-column: 1 / -1;
    color: var(--muted);
    font-family: var(--serif);
    overflow-wrap: anywhere;
  }
</style>
