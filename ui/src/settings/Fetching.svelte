<!-- @component A download or a test of models as it goes, or how it ended. -->
<script lang="ts">
  import Note from '../controls/Note.svelte';
  import { megabytes, say, t } from '../i18n';
  import { commands } from '../ipc';
  import { models } from './models.svelte';

  const { fetching, waiting, testing, tested, failure } = $derived(models);
</script>

{#if fetching}
  {const { done_mb: done, total_mb: total, converting } = $derived(fetching)}
  <div class="fetching row">
    <div class="grow">
      <p class="hint figure">
        {waiting !== null
          ? t.hubBusy(waiting)
          : converting
            ? t.preparingModel
            : t.downloading}{#if total}&ensp;{megabytes(done)} / {megabytes(total)}{/if}
      </p>
      <progress aria-label={t.download} value={done} max={total || 1}></progress>
    </div>
    <button class="button small" onclick={commands.stopFetchingModels}>{t.pauseDownload}</button>
  </div>
{:else if testing}
  <div class="fetching row">
    <div class="grow">
      <p class="hint figure">{t.testingModel(testing.model, testing.done, testing.total)}</p>
      <progress aria-label={t.testModel} value={testing.done} max={testing.total || 1}></progress>
    </div>
    <button class="button small" onclick={commands.stopTestingModel}>{t.stopTest}</button>
  </div>
{:else if tested}
  <Note>{say(tested)}</Note>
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
