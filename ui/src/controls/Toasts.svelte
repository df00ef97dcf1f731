<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { t } from '../i18n';
  import { toasts } from '../state/toasts.svelte';
  import IconButton from './IconButton.svelte';
  import Note from './Note.svelte';

  /** Shown anew for each toast, which lifts it above any dialog opened since. */
  function lift(layer: HTMLElement) {
    layer.togglePopover(false);
    layer.togglePopover(toasts.shown.length > 0);
  }
</script>

<div class="toasts" popover="manual" role="status" {@attach lift}>
  {#each toasts.shown as toast (toast)}
    <div class="toast">
      <Note tone={toast.tone}>
        {toast.text}
        {#snippet actions()}
          {#if toast.action}
            {const { label, run } = $derived(toast.action)}
            <button
              class="button small"
              onclick={() => {
                run();
                toasts.dismiss(toast);
              }}
            >
              {label}
            </button>
          {/if}
          <IconButton small icon={X} label={t.dismiss} onclick={() => toasts.dismiss(toast)} />
        {/snippet}
      </Note>
    </div>
  {/each}
</div>

<style>
  .toasts {
    inset: auto var(--space-5) var(--space-3) auto;
    width: 400px;
    padding: 0;
    overflow: visible;
    border: 0;
    background: none;
    color: var(--ink);
  }

  .toast {
    max-height: 30vh;
    margin-top: var(--space-2);
    overflow-y: auto;
    border: 1px solid var(--line-strong);
    border-radius: var(--radius);
    box-shadow: var(--shadow-float);
  }
</style>
