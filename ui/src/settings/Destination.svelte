<!-- @component Where a request goes, in plain words. -->
<script lang="ts">
  import Cloud from '@lucide/svelte/icons/cloud';
  import Laptop from '@lucide/svelte/icons/laptop';
  import { t } from '../i18n';
  import type { Destination } from '../ipc';

  const { destination }: { destination: Destination | null } = $props();
</script>

{#if !destination}
  <span class="badge good"><Laptop />{t.nothingLeaves}</span>
{:else}
  {#if destination.local}
    <span class="badge good"><Laptop />{t.onThisComputer}</span>
  {:else}
    <span class="badge warn"><Cloud />{t.leavesThisComputer}</span>
  {/if}
  <span class="clip">{destination.model} · {destination.origin}</span>
{/if}
