<script lang="ts" module>
  import type { LucideIcon } from '@lucide/svelte';

  export interface MenuItem {
    label: string;
    run: () => unknown;
    hint?: string;
    icon?: LucideIcon;
    /** Set on one of several choices. */
    checked?: boolean;
    disabled?: boolean;
    danger?: boolean;
    /** Starts a new group. */
    divided?: boolean;
  }
</script>

<script lang="ts">
  import type { Placement } from '@floating-ui/dom';
  import Check from '@lucide/svelte/icons/check';
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import type { Snippet } from 'svelte';
  import Popover from './Popover.svelte';

  interface Props {
    label: string;
    items: MenuItem[];
    placement?: Placement;
    class?: string;
    /** The button's face. */
    children?: Snippet;
  }
  const { label, items, placement, class: classes, children: face }: Props = $props();
</script>

<Popover
  {label}
  {placement}
  role="menu"
  class={classes ?? (face ? undefined : 'button quiet small icon')}
>
  {#snippet trigger()}
    {#if face}{@render face()}{:else}<Ellipsis />{/if}
  {/snippet}
  {#snippet children(close)}
    {#each items as item, index (index)}
      {const Icon = $derived(item.checked ? Check : item.icon)}
      {#if item.divided && index}<hr />{/if}
      <button
        class={{ danger: item.danger }}
        type="button"
        role={item.checked === undefined ? 'menuitem' : 'menuitemradio'}
        tabindex="-1"
        aria-checked={item.checked}
        disabled={item.disabled}
        onclick={() => {
          const { run } = item;
          close();
          run();
        }}
      >
        <span class="glyph">
          {#if Icon}<Icon />{/if}
        </span>
        <span class="grow">
          {item.label}
          {#if item.hint}<span class="hint">{item.hint}</span>{/if}
        </span>
      </button>
    {/each}
  {/snippet}
</Popover>

<style>
  button {
    display: flex;
    gap: var(--space-2);
    width: 100%;
    padding: 6px var(--space-3) 6px var(--space-2);
    border-radius: var(--radius);
    overflow-wrap: anywhere;

    &:hover,
    &:focus-visible {
      background: var(--hover);
    }

    &:disabled {
      opacity: 0.45;
      pointer-events: none;
    }
  }

  .glyph {
    display: grid;
    flex: none;
    place-items: center;
    width: 16px;
    height: 1.5em;
    color: var(--muted);
  }

  [aria-checked='true'] .glyph {
    color: var(--accent);
  }

  .danger,
  .danger .glyph {
    color: var(--bad);
  }

  .hint {
    display: block;
  }

  hr {
    margin: var(--space-1);
    border: 0;
    border-top: 1px solid var(--line);
  }
</style>
