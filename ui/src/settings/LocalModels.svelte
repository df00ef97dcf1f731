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
  import Mirror from './Mirror.svelte';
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

  async function choose(chosen: Promise<string | null>) {
    [checking, refusal] = [true, null];
    const untested = await chosen.catch((thrown) => void (refusal = asFailure(thrown)));
    checking = false;
    await workspace.reload();
    if (untested) await workspace.testModel(untested);
  }

  function describe({ purpose, path, writing, recommended }: LocalModel) {
    if (purpose === 'search') return t.findsClauses;
    const does = writing ? t.writesIn(writing.english, writing.chinese) : t.notTested;
    return recommended && !path ? `${t.suitsThisComputer} · ${does}` : does;
  }
</script>

<h3>{t.localModels}</h3>
<ul class="card">
  {#each models.all as model, index (index)}
    <li class="local row">
      <span class="grow">
        <span class="clip">{model.name}</span>
        <span class="hint clip" title={model.path}>
          {describe(model)} · {model.path ?? t.notDownloaded}
        </span>
      </span>
      <span class="hint figure">{megabytes(model.size_mb)}</span>
      {#if model.purpose === 'chat' && !model.path}
        <IconButton
          icon={Download}
          label={t.downloadNamed(model.name)}
          disabled={!!models.fetching}
          onclick={() => workspace.fetchModels({ kind: 'named', name: model.name })}
        />
      {:else if model.purpose === 'chat'}
        {#if model.answers && !workspace.profile}
          <span class="badge good">{t.inUse}</span>
        {:else}
          <button
            class="button small"
            disabled={checking}
            onclick={() => choose(commands.chooseModel(model.name))}
          >
            {t.useModel}
          </button>
        {/if}
        <button
          class="button small"
          disabled={!!models.testing}
          onclick={() => workspace.testModel(model.name)}
        >
          {t.testModel}
        </button>
      {/if}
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
    <button class="button" onclick={() => workspace.fetchModels({ kind: 'usual' })}>
      <Download />{t.downloadSize(megabytes(all))}
    </button>
  {/if}
  {#if search && !models.fetching}
    <button class="button" onclick={() => workspace.fetchModels(null)}>
      {t.downloadSearch(megabytes(search))}
    </button>
  {/if}
  <button class="button" disabled={checking} onclick={() => choose(commands.chooseModelFile())}>
    {#if checking}<Loader class="spin" />{/if}{t.useOwnFile}
  </button>
  {#if workspace.profile}
    <button class="button" disabled={!!models.testing} onclick={() => workspace.testModel(null)}>
      {t.testEndpoint(workspace.profile.form.name)}
    </button>
  {/if}
</div>
<Mirror />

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
