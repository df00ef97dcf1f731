<!-- @component The three panes: sessions, the conversation, and the document. -->
<script lang="ts">
  import AttachmentList from './attachments/AttachmentList.svelte';
  import ContextBar from './context/ContextBar.svelte';
  import Pins from './context/Pins.svelte';
  import Splitter from './controls/Splitter.svelte';
  import Composer from './conversation/Composer.svelte';
  import Transcript from './conversation/Transcript.svelte';
  import { t } from './i18n';
  import { commands } from './ipc';
  import Reader from './reader/Reader.svelte';
  import SelectionBar from './reader/SelectionBar.svelte';
  import ReviewView from './review/ReviewView.svelte';
  import SessionHeader from './sessions/SessionHeader.svelte';
  import Sidebar from './sessions/Sidebar.svelte';
  import { sidebar } from './sessions/sidebar.svelte';
  import type { Conversation } from './state/conversation.svelte';
  import { layout } from './state/layout.svelte';
  import { workspace } from './state/workspace.svelte';

  const WATCH_MS = 2000;

  const { conversation }: { conversation: Conversation } = $props();

  $effect(() => {
    // Everything that the next request depends on.
    const { draft, session, reading } = conversation;
    void [draft.read(), session, reading.attachment, workspace.settings];
    void conversation.measure();
  });

  $effect(() => {
    const { id } = conversation;
    let timer: ReturnType<typeof setTimeout> | undefined;
    let watching = true;
    const watch = async () => {
      // A fault here shows in the attachment's state, or at the next question.
      await commands.watch(id).catch(() => {});
      if (watching) timer = setTimeout(watch, WATCH_MS);
    };
    void watch();
    return () => {
      watching = false;
      clearTimeout(timer);
    };
  });
</script>

<div class="workbench">
  {#if sidebar.shown}<Sidebar />{/if}
  {#key conversation}
    <div class="panes">
      <main>
        <SessionHeader {conversation} />
        {#if layout.view === 'table'}
          <ReviewView {conversation} />
        {:else}
          <AttachmentList {conversation} />
          <Transcript {conversation} />
          <div class="dock">
            <Pins {conversation} />
            <Composer {conversation} />
            <ContextBar {conversation} />
          </div>
        {/if}
        <SelectionBar {conversation} />
      </main>
      {#if conversation.reading.isOpen}
        <aside aria-label={t.document} style:width="{layout.readerShare * 100}%">
          <Splitter label={t.resizeDocument} bind:share={layout.readerShare} />
          <Reader {conversation} />
        </aside>
      {/if}
    </div>
  {/key}
</div>

<style>
  .workbench,
  .panes {
    display: flex;
    flex: 1;
    min-width: 0;
    height: 100%;
  }

  main {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-width: 420px;
    container: conversation / inline-size;
  }

  aside {
    display: flex;
    min-width: 380px;
  }

  .dock {
    display: flex;
    flex-direction: column;
    gap: var(--space-2);
    width: 100%;
    max-width: var(--measure);
    margin: 0 auto;
    padding: var(--space-2) var(--space-4);
  }
</style>
