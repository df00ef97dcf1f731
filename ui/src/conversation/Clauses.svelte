<!-- @component Clauses to read, with no tick. The first is open, and the rest are a click away. -->
<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import { t } from '../i18n';
  import type { Citation, Found } from '../ipc';
  import CitationChip from './CitationChip.svelte';
  import Clause from './Clause.svelte';

  interface Props {
    clauses: Citation[];
    /** How many are shown before a click. */
    open?: number;
    /** Name the files, because there are several. */
    named?: boolean;
    onopen: (found: Found, quote: string) => void;
  }
  const { clauses, open = 1, named = false, onopen }: Props = $props();
  let unfolded = $state(false);
  const shown = $derived(unfolded ? clauses : clauses.slice(0, open));
</script>

{#each shown as citation, index (index)}
  <blockquote data-selectable>
    <Clause of={citation} /><CitationChip {citation} {named} {onopen} shown />
  </blockquote>
{/each}
{#if shown.length < clauses.length}
  <button class="more button quiet small" onclick={() => (unfolded = true)}>
    <ChevronDown />{t.moreClauses(clauses.length - shown.length)}
  </button>
{/if}

<style>
  blockquote {
    padding-left: var(--space-3);
    border-left: 2px solid var(--line-strong);
    font: calc(1.07 * var(--text-l)) / 1.55 var(--serif);
    overflow-wrap: anywhere;
    cursor: auto;
  }

  .more {
    align-self: flex-start;
    justify-self: start;
  }
</style>
