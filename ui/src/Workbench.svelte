<!-- @component The list of sessions, and the open one in the view chosen for it. -->
<script lang="ts">
  import Sources from './attachments/Sources.svelte';
  import { watchFiles } from './attachments/watch.svelte';
  import CheckView from './check/CheckView.svelte';
  import CompareView from './compare/CompareView.svelte';
  import Splitter from './controls/Splitter.svelte';
  import Chat from './conversation/Chat.svelte';
  import { t } from './i18n';
  import Reader from './reader/Reader.svelte';
  import SelectionBar from './reader/SelectionBar.svelte';
  import CellDetail from './review/CellDetail.svelte';
  import ReviewView from './review/ReviewView.svelte';
  import SessionHeader from './sessions/SessionHeader.svelte';
  import Sidebar from './sessions/Sidebar.svelte';
  import { sidebar } from './sessions/list.svelte';
  import type { Conversation } from './state/conversation.svelte';
  import { layout } from './state/layout.svelte';
  import { workspace } from './state/workspace.svelte';
  import RegisterView from './terms/RegisterView.svelte';
  import SelectedTerm from './terms/SelectedTerm.svelte';
  import { terms } from './terms/terms.svelte';

  /** Key terms take every file's text, so a large session's wait until they are asked for. */
  const MOST_READ_UNASKED = 50;

  const { conversation }: { conversation: Conversation } = $props();
  const { view, reading, review } = $derived(conversation);
  const whole = $derived(view === 'document');
  const showsReader = $derived(
    {
      conversation: reading.isOpen,
      document: true,
      terms: reading.attachment !== null && !!(terms.only ?? terms.selected),
      check: true,
      table: !!review.selected,
      comparison: false,
    }[view],
  );
  const share = $derived(
    view === 'conversation' || (view === 'terms' && terms.only) ? 'readerShare' : 'evidenceShare',
  );

  const draft = $derived(
    conversation.ready.find(({ id }) => id === reading.attachment) ?? conversation.ready[0],
  );

  const toChat = () => (conversation.view = 'conversation');

  function closeReader() {
    if (whole || view === 'check') toChat();
    else if (view === 'table') review.selected = null;
    else if (view === 'terms' && terms.selected) terms.selected = null;
    else reading.open(null);
  }

  // Plain values, so that the terms are not read again each time the session is.
  const { id: sessionId, project, attachments } = $derived(conversation.session);
  const ofProject = $derived(view === 'terms' && layout.registerOf === 'project');
  const wantsTerms = $derived(
    view === 'terms' || (!conversation.turns.length && attachments.length <= MOST_READ_UNASKED),
  );
  const isReading = $derived(attachments.some(({ state }) => state.kind === 'reading'));
  const contents = $derived(attachments.map(({ version, state }) => version + state.kind).join());
  $effect(() => {
    void contents;
    terms.turnTo(ofProject ? { kind: 'project', id: project } : { kind: 'session', id: sessionId });
    if (wantsTerms && !isReading) void terms.reload();
  });

  $effect(() => {
    // Everything that the next request depends on.
    const { draft, session } = conversation;
    void [draft.read(), session, reading.attachment, conversation.only, workspace.settings];
    void conversation.measure();
  });

  $effect(() => watchFiles(conversation));
</script>

<div class="workbench">
  {#if sidebar.shown}<Sidebar />{/if}
  {#key conversation}
    <main>
      <SessionHeader {conversation} />
      <div class="panes">
        {#if view === 'conversation'}
          <div class="work"><Chat {conversation} /></div>
        {:else if view === 'terms'}
          <div class="work"><RegisterView {conversation} /></div>
        {:else if view === 'check'}
          <div class="work">
            {#if draft}<CheckView {conversation} {draft} />{/if}
          </div>
        {:else if view === 'table'}
          <div class="work"><ReviewView {conversation} /></div>
        {:else if view === 'comparison'}
          <div class="work"><CompareView {conversation} onclose={toChat} /></div>
        {:else if conversation.session.attachments.length > 1}
          <div class="rail"><Sources {conversation} tall /></div>
        {/if}
        <!-- One pane serves every view, so that the document keeps its place between them. -->
        {#if showsReader}
          <section
            class={['pane', { whole }]}
            aria-label={t.document}
            style:width={whole ? undefined : `${100 * layout[share]}%`}
          >
            {#if !whole}<Splitter label={t.resizeDocument} bind:share={layout[share]} />{/if}
            <div class="column grow">
              {#if view === 'table'}<CellDetail
                  {conversation}
                />{:else if view === 'terms'}<SelectedTerm />{/if}
              {#if view === 'conversation' && reading.comparing}
                <CompareView {conversation} onclose={() => (reading.comparing = false)} />
              {:else}
                <Reader {conversation} onclose={closeReader} />
              {/if}
            </div>
          </section>
        {/if}
      </div>
      <SelectionBar {conversation} />
    </main>
  {/key}
</div>

<style>
  .workbench,
  .panes,
  .pane {
    display: flex;
  }

  .workbench {
    height: 100%;
  }

  main,
  .work,
  .column {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-width: 0;
  }

  .panes {
    flex: 1;
    min-height: 0;
  }

  .work {
    min-width: 420px;
    container: conversation / inline-size;
  }

  .rail {
    display: flex;
    flex: none;
    width: clamp(200px, 20%, 280px);
    border-right: 1px solid var(--line);
  }

  .pane {
    min-width: 380px;
  }

  .whole {
    flex: 1;
  }

  /* In half of a screen, beside Word, the document goes under the work. */
  @media (width < 820px) {
    .panes:has(.work) {
      flex-direction: column;

      .work,
      .pane {
        flex: 1 1 0;
        width: auto !important;
        min-width: 0;
        min-height: 0;
      }

      .work {
        flex-grow: 1.7;
      }

      .pane {
        border-top: 1px solid var(--line);
      }

      .pane > :global([role='separator']) {
        display: none;
      }
    }
  }
</style>
