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
  import { sessionMenu, titleOf } from './actions';
  import { sidebar } from './list.svelte';

  const { conversation }: { conversation: Conversation } = $props();
  const { session } = $derived(conversation);
  const [first, second] = $derived(session.attachments);
  const title = $derived(
    titleOf(session.title, first ? [(!second && first.facts?.card.title) || first.name] : []),
  );
</script>

<header class="bar">
  <IconButton icon={PanelLeft} label={t.toggleSessions} onclick={() => sidebar.toggle()} />
  <h1 class="clip grow" {title}>{title}</h1>
  {#if conversation.view === 'conversation' && session.attachments.length && !conversation.reading.isOpen}
    <IconButton
      icon={PanelRight}
      label={t.toggleDocument}
      onclick={() => toggleDocument(conversation)}
    />
  {/if}
  <Segments
    label={t.viewMenu}
    options={t.views}
    offered={conversation.views}
    bind:value={() => conversation.view, (view) => (conversation.view = view)}
  />
  <ModelMenu {conversation} />
  <Menu label={t.sessionActions} items={sessionMenu(session.id, title)} />
</header>

<style>
  h1 {
    margin-right: var(--space-2);
  }
</style>
