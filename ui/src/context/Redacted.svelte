<!-- @component Text as it is sent, with its placeholders marked. -->
<script lang="ts">
  import type { Masked } from '../ipc';

  interface Props {
    text: string;
    placeholders: string[];
    masked: Masked[];
  }
  const { text, placeholders, masked }: Props = $props();
</script>

{#each text.split(/(\[[A-Z]+_\d+(?:_[A-Z]+\d*)?\])/) as part, index (index)}
  {#if placeholders.includes(part)}
    <mark title={masked.find(({ placeholder }) => placeholder === part)?.value}>{part}</mark>
  {:else}{part}{/if}
{/each}

<style>
  mark {
    padding: 1px 2px;
    border-radius: 3px;
    background: var(--highlight);
    color: var(--ink);
    font-weight: 550;
  }
</style>
