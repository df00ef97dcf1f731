<!-- @component The two optional steps that make answers better, while they remain to be done. -->
<script lang="ts">
  import Plug from '@lucide/svelte/icons/plug';
  import Note from '../controls/Note.svelte';
  import { t } from '../i18n';
  import SearchModels from '../settings/SearchModels.svelte';
  import { workspace } from '../state/workspace.svelte';
</script>

{#if !workspace.hasModel}
  <Note icon={Plug}>
    {t.noModelYet}
    {#snippet actions()}
      <button class="button small" onclick={() => (workspace.dialog = { kind: 'settings' })}>
        {t.connectModel}
      </button>
    {/snippet}
  </Note>
{/if}
{#if !workspace.modelsInstalled}<SearchModels />{/if}
