<!-- @component A download of models as it goes, or why it ended. -->
<script lang="ts">
  import Note from '../controls/Note.svelte';
  import { megabytes, say, t } from '../i18n';
  import { commands } from '../ipc';
  import { models } from './models.svelte';

  const { fetching, failure } = $derived(models);
</script>

{#if fetching}
  {const { done_mb: done, total_mb: total, converting } = $derived(fetching)}
  <div class="fetching row">
    <div class="grow">
      <p class="hint figure">
        {converting ? t.preparingModel : t.downloading}{#if total}&ensp;{megabytes(done)} / {megabytes(
            total,
          )}{/if}
      </p>
      <progress aria-label={t.download} value={done} max={total || 1}></progress>
    </div>
    <button class="button small" onclick={commands.stopFetchingModels}>{t.pauseDownload}</button>
  </div>
{:else if failure}
  <Note tone="bad">{say(failure)}</Note>
{/if}

<style>
  .fetching {
    gap: var(--space-3);
  }

  progress {
    display: block;
    margin-top: var(--space-1);
  }
</style>
