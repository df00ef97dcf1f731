<!-- @component A line that says how something stands, with what can be done about it. -->
<script lang="ts">
  import type { LucideIcon } from '@lucide/svelte';
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import Info from '@lucide/svelte/icons/info';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import type { Snippet } from 'svelte';

  const ICONS = { info: Info, good: CircleCheck, warn: TriangleAlert, bad: CircleAlert };

  interface Props {
    tone?: keyof typeof ICONS;
    icon?: LucideIcon;
    actions?: Snippet;
    children: Snippet;
  }
  const { tone = 'info', icon, actions, children }: Props = $props();
  const Icon = $derived(icon ?? ICONS[tone]);
</script>

<div class="note {tone}" role={tone === 'bad' ? 'alert' : undefined}>
  <Icon />
  <div class="grow selectable">{@render children()}</div>
  {#if actions}<div class="row actions">{@render actions()}</div>{/if}
</div>

<style>
  .note {
    display: flex;
    gap: var(--space-2);
    padding: var(--space-2) var(--space-3);
    border-radius: var(--radius);
    background: var(--wash);
    font-size: var(--text-s);
    overflow-wrap: anywhere;
    white-space: pre-line;

    > :global(svg) {
      margin-top: 1px;
      color: var(--tone);
    }
  }

  .actions {
    flex: none;
    align-self: center;
    margin: -4px -6px -4px 0;
  }
</style>
