<!-- @component The model that this session asks, and where it runs. -->
<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import Cloud from '@lucide/svelte/icons/cloud';
  import Download from '@lucide/svelte/icons/download';
  import Laptop from '@lucide/svelte/icons/laptop';
  import Plug from '@lucide/svelte/icons/plug';
  import Settings from '@lucide/svelte/icons/settings';
  import Menu, { type MenuItem } from '../controls/Menu.svelte';
  import { megabytes, percent, t } from '../i18n';
  import type { Conversation } from '../state/conversation.svelte';
  import { workspace } from '../state/workspace.svelte';
  import { BUILT_IN, whereIs } from './Destination.svelte';
  import { models } from './models.svelte';

  const { conversation }: { conversation: Conversation } = $props();
  const { profile, profiles } = $derived(workspace);
  const destination = $derived(conversation.destination);
  const { fetching, chat } = $derived(models);
  const manage = () => (workspace.dialog = { kind: 'settings' });

  /** A session with no choice of its own follows the settings, so they change too. */
  async function useBuiltIn() {
    await workspace.configure({ profile: null });
    await conversation.choose({ profile: null });
  }

  const items = $derived.by(() => {
    const items: MenuItem[] = profiles.map(({ id, form, local }) => ({
      label: form.name,
      hint: `${form.model} · ${whereIs({ local, origin: form.address.url })}`,
      checked: id === profile?.id,
      run: () => conversation.choose({ profile: id }),
    }));
    if (chat) {
      const checked = !profile && destination?.origin === BUILT_IN;
      items.unshift({
        label: t.builtInModel,
        hint: `${chat.name} · ${t.onThisComputer}`,
        checked,
        run: useBuiltIn,
      });
    } else if (!fetching) {
      const hint = t.downloadSize(megabytes(models.missing(true)));
      items.unshift({
        label: t.builtInModel,
        hint,
        icon: Download,
        run: () => workspace.fetchModels({ kind: 'usual' }),
      });
    }
    const connect = () => (workspace.dialog = { kind: 'settings', connect: true });
    return [
      ...items,
      { label: t.connectOwnModel, icon: Plug, divided: true, run: connect },
      { label: t.manageModels, icon: Settings, run: manage },
    ];
  });
</script>

{#if fetching}
  <button class="button quiet small figure" onclick={manage}>
    <Download />{fetching.converting ? t.preparingModel : t.downloading}
    {percent(fetching.done_mb / (fetching.total_mb || 1))}
  </button>
{/if}
{#if destination}
  <Menu label="{destination.model} · {whereIs(destination)}" {items}>
    {#if destination.local}<Laptop />{:else}<Cloud />{/if}
    <span class="clip">{destination.model}</span><ChevronDown />
  </Menu>
{:else if !fetching && (conversation.preview || conversation.refusal)}
  <Menu label={t.chooseModel} {items}><Plug />{t.chooseModel}<ChevronDown /></Menu>
{/if}

<style>
  span {
    max-width: 180px;
  }
</style>
