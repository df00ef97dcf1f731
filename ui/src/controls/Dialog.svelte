<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import type { Snippet } from 'svelte';
  import { t } from '../i18n';
  import IconButton from './IconButton.svelte';

  interface Props {
    title: string;
    size?: 'small' | 'medium' | 'large';
    onclose: () => void;
    /** Stays in view above the content. */
    top?: Snippet;
    footer?: Snippet;
    children: Snippet;
  }
  const { title, size = 'small', onclose, top, footer, children }: Props = $props();
  const id = $props.id();

  function show(dialog: HTMLDialogElement) {
    const opener = document.activeElement;
    dialog.showModal();
    (dialog.querySelector<HTMLElement>('[data-autofocus]') ?? dialog).focus();
    return () => opener instanceof HTMLElement && opener.focus();
  }
</script>

<dialog class={size} aria-labelledby={id} tabindex="-1" {onclose} {@attach show}>
  <div class="head row">
    <h2 {id} class="grow">{title}</h2>
    <IconButton icon={X} label={t.close} onclick={onclose} />
  </div>
  {#if top}<div class="top stack">{@render top()}</div>{/if}
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls) -->
  <div class="content stack" tabindex={size === 'large' ? 0 : undefined}>{@render children()}</div>
  {#if footer}<div class="foot row">{@render footer()}</div>{/if}
</dialog>

<style>
  dialog {
    display: flex;
    flex-direction: column;
    width: 440px;
    max-width: calc(100vw - 48px);
    max-height: calc(100vh - 48px);
    padding: 0;
    border: 1px solid var(--line);
    border-radius: 12px;
    outline: none;
    background: var(--surface);
    box-shadow: var(--shadow-float);
    color: var(--ink);

    &::backdrop {
      background: var(--scrim);
    }
  }

  .medium {
    width: 640px;
    height: 640px;
  }

  .large {
    width: 860px;
    height: 760px;
  }

  .head {
    padding: var(--space-3) var(--space-3) var(--space-1) var(--space-5);
  }

  h2 {
    font-size: var(--text-read);
    overflow-wrap: anywhere;
  }

  .top {
    padding: var(--space-1) var(--space-5) var(--space-3);
    border-bottom: 1px solid var(--line);
  }

  .content {
    flex: 1 1 auto;
    padding: var(--space-2) var(--space-5) var(--space-5);
    overflow-y: auto;

    > :global(*) {
      flex-shrink: 0;
    }
  }

  .top + .content {
    padding-top: var(--space-4);
  }

  .foot {
    justify-content: flex-end;
    padding: var(--space-3) var(--space-5);
    border-top: 1px solid var(--line);
  }
</style>
