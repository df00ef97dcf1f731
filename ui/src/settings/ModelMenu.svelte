<!-- @component The model that this session asks, and where it runs. -->
<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import Cloud from '@lucide/svelte/icons/cloud';
  import Laptop from '@lucide/svelte/icons/laptop';
  import Plug from '@lucide/svelte/icons/plug';
  import Settings from '@lucide/svelte/icons/settings';
  import Menu from '../controls/Menu.svelte';
  import { t } from '../i18n';
  import type { Conversation } from '../state/conversation.svelte';
  import { workspace } from '../state/workspace.svelte';

  const { conversation }: { conversation: Conversation } = $props();
  const { profile, profiles } = $derived(workspace);
  const destination = $derived(conversation.destination);
  const where = (local: boolean) => (local ? t.onThisComputer : t.leavesThisComputer);
  const manage = () => (workspace.dialog = { kind: 'settings' });
  const items = $derived([
    ...profiles.map(({ id, form, local }) => ({
      label: form.name,
      hint: `${form.model} · ${where(local)}`,
      checked: id === profile?.id,
      run: () => conversation.choose({ profile: id }),
    })),
    { label: t.manageModels, icon: Settings, divided: true, run: manage },
  ]);
</script>

{#if destination}
  <Menu label="{destination.model} · {where(destination.local)}" {items}>
    {#if destination.local}<Laptop />{:else}<Cloud />{/if}
    <span class="clip">{destination.model}</span><ChevronDown />
  </Menu>
{:else if profiles.length}
  <Menu label={t.chooseModel} {items}><Plug />{t.chooseModel}<ChevronDown /></Menu>
{:else}
  <button class="button quiet small" onclick={manage}><Plug />{t.connectModel}</button>
{/if}

<style>
  span {
    max-width: 180px;
  }
</style>
