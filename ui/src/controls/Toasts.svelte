<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { t } from '../i18n';
  import { toasts, type Toast } from '../state/toasts.svelte';
  import IconButton from './IconButton.svelte';
  import Note from './Note.svelte';

  const SHOWN_MS = { good: 4000, info: 7000, warn: 20_000 };

  /** A failure waits to be read. The rest leave, but not from under the pointer or the focus. */
  const expire = (toast: Toast) => (element: HTMLElement) => {
    if (toast.tone === 'bad') return;
    const leave = () => element.matches(':hover, :focus-within') || toasts.dismiss(toast);
    const timer = setInterval(leave, SHOWN_MS[toast.tone]);
    return () => clearInterval(timer);
  };

  /** Shown anew for each toast, which lifts it above any dialog opened since. */
  function lift(layer: HTMLElement) {
    layer.togglePopover(false);
    layer.togglePopover(toasts.shown.length > 0);
  }
</script>

<div class="toasts" popover="manual" role="status" {@attach lift}>
  {#each toasts.shown as toast (toast)}
    <div class="toast" {@attach expire(toast)}>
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
    /* Under the bars, where no view has a control. */
    inset: calc(2 * var(--bar)) var(--space-5) auto auto;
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
