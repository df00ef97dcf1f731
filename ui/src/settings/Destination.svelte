<!-- @component Where a request goes, in plain words. -->
<script lang="ts" module>
  import { t } from '../i18n';
  import type { Destination } from '../ipc';

  export const BUILT_IN = 'built-in';

  /** A server at a local address may pass a request on, so no more is claimed for it. */
  export function whereIs({ local, origin }: Pick<Destination, 'local' | 'origin'>) {
    if (origin === BUILT_IN) return t.onThisComputer;
    return local ? t.localAddress : t.leavesThisComputer;
  }
</script>

<script lang="ts">
  import Cloud from '@lucide/svelte/icons/cloud';
  import Laptop from '@lucide/svelte/icons/laptop';

  const { destination }: { destination: Destination | null } = $props();
</script>

{#if !destination}
  <span class="badge good"><Laptop />{t.nothingLeaves}</span>
{:else}
  {const { local, model, origin, remote_host } = $derived(destination)}
  <span class="badge {local ? 'good' : 'warn'}">
    {#if local}<Laptop />{:else}<Cloud />{/if}{whereIs(destination)}
  </span>
  <span class="clip">
    {origin === BUILT_IN ? model : `${model} · ${origin}`}{remote_host && ` → ${remote_host}`}
  </span>
{/if}
