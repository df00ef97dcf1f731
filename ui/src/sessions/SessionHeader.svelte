<script lang="ts">
  import PanelLeft from '@lucide/svelte/icons/panel-left';
  import PanelRight from '@lucide/svelte/icons/panel-right';
  import { toggleDocument } from '../actions';
  import IconButton from '../controls/IconButton.svelte';
  import Menu from '../controls/Menu.svelte';
  import Segments from '../controls/Segments.svelte';
  import { t } from '../i18n';
  import ModelMenu from '../settings/ModelMenu.svelte';
  import type { Conversation } from '../state/conversation.svelte';
  import { layout } from '../state/layout.svelte';
  import { sessionMenu, titleOf } from './actions';
  import { sidebar } from './sidebar.svelte';

  const { conversation }: { conversation: Conversation } = $props();
  const { session } = $derived(conversation);
  const title = $derived(
    titleOf(
      session.title,
      session.attachments.map(({ name }) => name),
    ),
  );
</script>

<header class="bar">
  <IconButton icon={PanelLeft} label={t.toggleSessions} onclick={() => sidebar.toggle()} />
  <h1 class="clip grow" {title}>{title}</h1>
  <Segments label={t.viewMenu} options={t.views} bind:value={layout.view} />
  <ModelMenu {conversation} />
  <Menu label={t.sessionActions} items={sessionMenu(session.id, title)} />
  {#if session.attachments.length && !conversation.reading.isOpen}
    <IconButton
      icon={PanelRight}
      label={t.toggleDocument}
      onclick={() => toggleDocument(conversation)}
    />
  {/if}
</header>

<style>
  h1 {
    margin-right: var(--space-2);
  }
</style>
