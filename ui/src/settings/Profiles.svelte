<!-- @component The saved models, and which of them new questions go to. -->
<script lang="ts">
  import Pencil from '@lucide/svelte/icons/pencil';
  import Plus from '@lucide/svelte/icons/plus';
  import Trash from '@lucide/svelte/icons/trash';
  import IconButton from '../controls/IconButton.svelte';
  import { t } from '../i18n';
  import { commands, type Profile } from '../ipc';
  import { prompts } from '../state/prompts.svelte';
  import { workspace } from '../state/workspace.svelte';
  import Destination from './Destination.svelte';
  import LocalModels from './LocalModels.svelte';
  import { models } from './models.svelte';
  import ProfileEditor from './ProfileEditor.svelte';

  const { connect, onclose }: { connect: boolean; onclose: () => void } = $props();
  let editing = $derived<Profile | 'new' | null>(connect ? 'new' : null);

  async function remove({ id, form }: Profile) {
    const prompt = {
      title: t.deleteNamed(form.name),
      detail: t.deleteModelDetail,
      action: t.delete,
    };
    if (await prompts.confirm({ ...prompt, danger: true })) {
      await commands.deleteProfile(id).then(workspace.reload);
    }
  }
</script>

{#snippet choice(profile: number | null)}
  <input
    type="radio"
    name="profile"
    checked={workspace.settings?.profile === profile}
    onchange={() => workspace.configure({ profile })}
  />
{/snippet}

{#if editing}
  <ProfileEditor
    profile={editing === 'new' ? null : editing}
    ondone={() => (connect ? onclose() : (editing = null))}
  />
{:else}
  <p class="hint">{t.defaultModelDetail}</p>
  {#each workspace.profiles as profile (profile.id)}
    {const { name, model, address } = $derived(profile.form)}
    <div class="profile card row">
      <label class="row grow">
        {@render choice(profile.id)}
        <span class="grow">
          <b class="clip">{name}</b>
          <span class="row hint">
            <Destination
              destination={{
                model,
                origin: address.url,
                local: profile.local,
                remote_host: profile.remote_host,
              }}
            />
          </span>
        </span>
      </label>
      <IconButton icon={Pencil} label={t.editNamed(name)} onclick={() => (editing = profile)} />
      <IconButton icon={Trash} label={t.removeNamed(name)} onclick={() => remove(profile)} />
    </div>
  {/each}
  <label class="profile card row">
    {@render choice(null)}
    <span class="grow">
      <b>{models.chat ? t.builtInModel : t.noModel}</b>
      <span class="row hint">
        <Destination destination={null} />{models.chat?.name ?? t.noModelDetail}
      </span>
    </span>
  </label>
  <div><button class="button" onclick={() => (editing = 'new')}><Plus />{t.addModel}</button></div>
  <LocalModels />
{/if}

<style>
  .profile {
    gap: 2px;
    padding: 10px var(--space-2) 10px var(--space-4);
  }

  label,
  label.profile {
    gap: var(--space-3);
    cursor: pointer;
  }

  b {
    display: block;
    margin-bottom: 2px;
    font-weight: 550;
  }
</style>
