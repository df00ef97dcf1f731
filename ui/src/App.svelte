<script lang="ts">
  import DatabaseZap from '@lucide/svelte/icons/database-zap';
  import FilePlus from '@lucide/svelte/icons/file-plus';
  import { menus, onShortcut, run } from './actions';
  import { attachOffered } from './attachments/attach';
  import Inspector from './context/Inspector.svelte';
  import Blank from './controls/Blank.svelte';
  import Prompt from './controls/Prompt.svelte';
  import Toasts from './controls/Toasts.svelte';
  import { say, language, t } from './i18n';
  import { asFailure, commands, events, type ShellEvent } from './ipc';
  import MemoDialog from './memo/MemoDialog.svelte';
  import ProjectDialog from './sessions/ProjectDialog.svelte';
  import SettingsDialog from './settings/SettingsDialog.svelte';
  import { coalesce } from './state/coalesce';
  import { layout, restoreLayout, saveLayout } from './state/layout.svelte';
  import { prompts } from './state/prompts.svelte';
  import { workspace } from './state/workspace.svelte';
  import Workbench from './Workbench.svelte';

  let hovering = $state(false);
  let isRestored = $state(false);
  const { conversation, dialog } = $derived(workspace);
  const close = () => (workspace.dialog = null);

  function onShellEvent(event: ShellEvent) {
    if (event.kind === 'engine') return workspace.apply(event.event);
    if (event.kind === 'menu') return run(event.id);
    if (event.kind === 'files_offered') return attachOffered();
    hovering = event.hovering;
  }

  async function start() {
    await restoreLayout().finally(() => (isRestored = true));
    await workspace.start();
    await events.shellEvent.listen(({ payload }) => void onShellEvent(payload));
    void attachOffered();
  }

  const save = coalesce(saveLayout, 200);
  $effect(() => {
    if (!conversation) return;
    layout.session = conversation.id;
    layout.viewing = conversation.reading.attachment;
  });
  $effect(() => {
    $state.snapshot(layout);
    if (conversation) void save();
  });
  $effect(() => {
    document.documentElement.lang = language() === 'zh' ? 'zh-Hans' : 'en';
    // Not before the language is known: GTK prints a warning for each shortcut of a replaced menu.
    if (isRestored) void commands.setMenu(menus());
  });
  $effect(() => {
    document.documentElement.dataset.theme = layout.theme;
    void commands.setDark(layout.theme === 'system' ? null : layout.theme === 'dark');
  });

  /** The webview's own menu has Back and Reload, so it opens only where there is text to copy. */
  function oncontextmenu(event: MouseEvent) {
    const editable = event.target instanceof Element && event.target.matches('input, textarea');
    if (!editable && getSelection()?.isCollapsed) event.preventDefault();
  }
</script>

<svelte:window onkeydown={onShortcut} {oncontextmenu} />

{#await start() then}
  {#if conversation}<Workbench {conversation} />{/if}
{:catch thrown}
  <main>
    <Blank icon={DatabaseZap} title={t.cannotStart} detail={say(asFailure(thrown))} />
  </main>
{/await}

{#if dialog?.kind === 'settings'}
  <SettingsDialog connect={dialog.connect} onclose={close} />
{:else if dialog?.kind === 'project'}
  {const project = $derived(workspace.projects.find(({ id }) => id === dialog.project))}
  {#if project}<ProjectDialog {project} onclose={close} />{/if}
{:else if dialog?.kind === 'memo' && conversation}
  <MemoDialog {conversation} onclose={close} />
{:else if dialog?.kind === 'inspector' && conversation}
  <Inspector {conversation} load={dialog.past} onclose={close} />
{/if}
{#if prompts.pending}
  {#key prompts.pending}<Prompt prompt={prompts.pending} />{/key}
{/if}
{#if hovering}
  <div class="drop">
    <Blank icon={FilePlus} title={t.dropToAttach} detail={t.attachingSendsNothing} />
  </div>
{/if}
<Toasts />

<style>
  main {
    display: flex;
    height: 100%;
  }

  .drop {
    position: fixed;
    z-index: 10;
    inset: var(--space-3);
    display: flex;
    border: 2px dashed var(--accent);
    border-radius: var(--radius-l);
    background: color-mix(in srgb, var(--paper) 94%, transparent);
  }
</style>
