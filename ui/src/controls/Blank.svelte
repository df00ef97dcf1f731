<!-- @component What a pane shows while it is empty, loading or failed. -->
<script lang="ts">
  import type { LucideIcon } from '@lucide/svelte';
  import Loader from '@lucide/svelte/icons/loader';
  import type { Snippet } from 'svelte';

  interface Props {
    /** A spinner, when there is none. */
    icon?: LucideIcon;
    title: string;
    detail?: string;
    children?: Snippet;
  }
  const { icon: Icon, title, detail, children }: Props = $props();
</script>

<div class="blank stack">
  <span class="emblem">
    {#if Icon}<Icon />{:else}<Loader class="spin" />{/if}
  </span>
  <h2>{title}</h2>
  {#if detail}<p class="selectable">{detail}</p>{/if}
  {@render children?.()}
</div>

<style>
  .blank {
    align-items: center;
    gap: var(--space-2);
    width: 100%;
    max-width: 460px;
    margin: auto;
    padding: var(--space-5);
    overflow-wrap: anywhere;
    text-align: center;
  }

  .emblem {
    display: grid;
    place-items: center;
    width: 44px;
    height: 44px;
    margin-bottom: var(--space-1);
    border-radius: 50%;
    background: var(--accent-wash);
    color: var(--accent);

    :global(svg) {
      width: 20px;
      height: 20px;
    }
  }

  h2 {
    font-size: var(--text-read);
  }

  p {
    margin-bottom: var(--space-2);
    color: var(--muted);
    white-space: pre-line;
  }
</style>
