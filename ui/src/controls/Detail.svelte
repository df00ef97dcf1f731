<!-- @component What is selected in a table, above the document that it comes from. -->
<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import type { Snippet } from 'svelte';
  import { t } from '../i18n';
  import IconButton from './IconButton.svelte';

  const { title, onclose, children }: { title: string; onclose: () => void; children: Snippet } =
    $props();
</script>

<section class="detail stack" aria-label={t.selectedCell}>
  <div class="row head">
    <h2 class="clamp grow">{title}</h2>
    <IconButton icon={X} label={t.close} onclick={onclose} />
  </div>
  {@render children()}
</section>

<style>
  section {
    flex: none;
    gap: var(--space-2);
    max-height: 48%;
    padding: var(--space-2) var(--space-4) var(--space-3);
    overflow: hidden auto;
    border-bottom: 1px solid var(--line-strong);

    > :global(*) {
      flex: none;
    }
  }

  .head {
    margin-right: calc(-1 * var(--space-2));
  }
</style>
