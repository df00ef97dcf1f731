<!-- @component A button that opens a small panel. Escape, Tab out or a click elsewhere closes it. -->
<script lang="ts">
  import type { Placement } from '@floating-ui/dom';
  import type { Snippet } from 'svelte';
  import { floatBy } from './float';
  import { rove } from './keys';

  interface Props {
    label: string;
    role?: 'dialog' | 'menu';
    placement?: Placement;
    class?: string;
    trigger: Snippet;
    children: Snippet<[close: () => void]>;
  }
  const {
    label,
    role = 'dialog',
    placement = 'bottom-end',
    class: classes = 'button quiet small',
    trigger,
    children,
  }: Props = $props();

  let button = $state<HTMLElement>();
  let panel = $state<HTMLElement>();
  let open = $state(false);

  function close() {
    open = false;
    button?.focus();
  }

  function closeIfOutside({ target }: Event) {
    if (target instanceof Node && !panel?.contains(target) && !button?.contains(target))
      open = false;
  }

  function onkeydown(event: KeyboardEvent & { currentTarget: HTMLElement }) {
    if (event.key === 'Escape') {
      event.preventDefault();
      event.stopPropagation();
      close();
    } else if (role === 'menu') rove(event);
  }

  function focusFirst(panel: HTMLElement) {
    const first = panel.querySelector<HTMLElement>('[aria-checked=true]');
    (first ?? panel.querySelector<HTMLElement>('input, button:enabled') ?? panel).focus();
  }
</script>

<svelte:document onpointerdown={closeIfOutside} onfocusin={closeIfOutside} />

<button
  bind:this={button}
  type="button"
  class={classes}
  title={label}
  aria-label={label}
  aria-haspopup={role}
  aria-expanded={open}
  onclick={() => (open = !open)}
>
  {@render trigger()}
</button>
{#if open && button}
  <div
    bind:this={panel}
    class="floating {role === 'menu' ? 'list' : 'panel'}"
    popover="manual"
    tabindex="-1"
    {role}
    aria-label={label}
    {onkeydown}
    {@attach floatBy(button, placement)}
    {@attach focusFirst}
  >
    {@render children(close)}
  </div>
{/if}

<style>
  .floating {
    max-width: 360px;
    max-height: 80vh;
    outline: none;
  }

  .list {
    min-width: 190px;
    padding: var(--space-1);
  }

  .panel {
    width: 320px;
    padding: var(--space-4);
  }
</style>
