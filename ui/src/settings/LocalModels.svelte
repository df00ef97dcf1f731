<!-- @component The models that run inside Proviso, with their size and where they are kept. -->
<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import Loader from '@lucide/svelte/icons/loader';
  import Trash from '@lucide/svelte/icons/trash';
  import IconButton from '../controls/IconButton.svelte';
  import Note from '../controls/Note.svelte';
  import { megabytes, say, t } from '../i18n';
  import { asFailure, commands, type Failure, type LocalModel } from '../ipc';
  import { prompts } from '../state/prompts.svelte';
  import { workspace } from '../state/workspace.svelte';
  import Fetching from './Fetching.svelte';
  import { models } from './models.svelte';

  let checking = $state(false);
  let refusal = $state.raw<Failure | null>(null);
  const [search, all] = $derived([models.missing(false), models.missing(true)]);

  async function remove({ name }: LocalModel) {
    const prompt = { title: t.removeModel(name), detail: t.removeModelDetail, action: t.remove };
    if (await prompts.confirm({ ...prompt, danger: true })) {
      await commands.removeModel(name).then(workspace.reload);
    }
  }

  async function chooseFile() {
    [checking, refusal] = [true, null];
    await commands.chooseModelFile().catch((thrown) => (refusal = asFailure(thrown)));
    checking = false;
    await workspace.reload();
  }
</script>

<h3>{t.localModels}</h3>
<ul class="card">
  {#each models.all as model, index (index)}
    <li class="local row">
      <span class="grow">
        <span class="clip">{model.name}</span>
        <span class="hint clip" title={model.path}>
          {t.modelPurposes[model.purpose]} · {model.path ?? t.notDownloaded}
        </span>
      </span>
      <span class="hint figure">{megabytes(model.size_mb)}</span>
      <IconButton
        icon={Trash}
        label={t.removeNamed(model.name)}
        disabled={!model.path || !!models.fetching}
        onclick={() => remove(model)}
      />
    </li>
  {/each}
</ul>
<Fetching />
{#if refusal}<Note tone="bad">{say(refusal)}</Note>{/if}
<div class="row wrap">
  {#if all > search && !models.fetching}
    <button class="button" onclick={() => workspace.fetchModels(true)}>
      <Download />{t.downloadSize(megabytes(all))}
    </button>
  {/if}
  {#if search && !models.fetching}
    <button class="button" onclick={() => workspace.fetchModels(false)}>
      {t.downloadSearch(megabytes(search))}
    </button>
  {/if}
  <button class="button" disabled={checking} onclick={chooseFile}>
    {#if checking}<Loader class="spin" />{/if}{t.useOwnFile}
  </button>
</div>

<style>
  h3 {
    margin-top: var(--space-2);
  }

  li {
    padding: 6px var(--space-2) 6px var(--space-4);

    & + li {
      border-top: 1px solid var(--line);
    }
  }

  .clip {
    display: block;
  }
</style>
