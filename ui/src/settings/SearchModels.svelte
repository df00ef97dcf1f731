<script lang="ts">
  import Search from '@lucide/svelte/icons/search';
  import Note from '../controls/Note.svelte';
  import { t } from '../i18n';
  import { workspace } from '../state/workspace.svelte';

  const { fetching, modelsInstalled } = $derived(workspace);
</script>

{#if fetching}
  <Note icon={Search}>
    {t.downloading(fetching.done_mb, fetching.total_mb)}
    <progress aria-label={t.download} value={fetching.done_mb} max={fetching.total_mb || 1}
    ></progress>
  </Note>
{:else if modelsInstalled}
  <Note tone="good">{t.searchByMeaning}</Note>
{:else}
  <Note icon={Search}>
    {t.keywordSearchOnly}
    {#snippet actions()}
      <button class="button small" onclick={() => workspace.fetchModels()}>{t.download}</button>
    {/snippet}
  </Note>
{/if}
