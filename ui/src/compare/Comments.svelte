<!-- @component A file's own comments on a clause. -->
<script lang="ts">
  import type { ComparedRow } from '../ipc';
  import { signed } from './rows';

  const { comments }: Pick<ComparedRow, 'comments'> = $props();
</script>

{#each comments as { by, text }, index (index)}
  <span class="comment"><span class="hint">{signed([by])}</span>{text}</span>
{/each}

<style>
  .comment {
    display: grid;
    margin-top: var(--space-2);
    padding: 6px var(--space-2);
    border-radius: var(--radius);
    background: var(--warn-wash);
    color: var(--ink);
    font-size: var(--text-s);
    overflow-wrap: anywhere;
  }
</style>
