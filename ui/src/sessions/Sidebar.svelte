<script lang="ts">
  import Folder from '@lucide/svelte/icons/folder';
  import FolderPlus from '@lucide/svelte/icons/folder-plus';
  import Search from '@lucide/svelte/icons/search';
  import Settings from '@lucide/svelte/icons/settings';
  import SquarePen from '@lucide/svelte/icons/square-pen';
  import logo from '../../../assets/icons/icon.svg';
  import IconButton from '../controls/IconButton.svelte';
  import { isComposing } from '../controls/keys';
  import Menu from '../controls/Menu.svelte';
  import { t, when } from '../i18n';
  import type { SessionEntry } from '../ipc';
  import { workspace } from '../state/workspace.svelte';
  import { nameOf, newProject, projectMenu, sessionMenu, titleOf } from './actions';
  import { sidebar } from './list.svelte';

  const groups = $derived(
    workspace.projects
      .map((project) => ({
        project,
        sessions: workspace.sessions.filter((session) => session.project === project.id),
      }))
      .filter(({ sessions }) => sessions.length || !workspace.search),
  );

  function filesOf({ title, files }: SessionEntry) {
    if (files.length > 2) return [t.fileCount(files.length)];
    return title ? files : files.slice(1);
  }

  async function go(to: Promise<unknown>) {
    sidebar.retreat();
    await to;
  }

  /** The arrow keys lead from the search box through the sessions. Enter there takes the first. */
  function onkeydown(event: KeyboardEvent & { currentTarget: HTMLElement }) {
    const { key, target, currentTarget } = event;
    const stops = [...currentTarget.querySelectorAll<HTMLElement>('#session-search, .session')];
    const at = stops.findIndex((stop) => stop === target);
    if (at < 0 || isComposing(event)) return;
    if (key === 'Enter' && at === 0) stops[1]?.click();
    const step = { ArrowDown: 1, ArrowUp: -1 }[key];
    if (!step) return;
    event.preventDefault();
    stops[at + step]?.focus();
  }
</script>

<svelte:window onkeydown={(event) => event.key === 'Escape' && sidebar.retreat()} />

{#if sidebar.floats}<div class="scrim" role="presentation" onclick={sidebar.retreat}></div>{/if}
<!-- svelte-ignore a11y_no_noninteractive_element_interactions (the keys are its controls') -->
<nav class={{ floats: sidebar.floats }} aria-label={t.sessions} {onkeydown}>
  <div class="brand row">
    <img src={logo} alt="" />
    <span class="grow">Proviso</span>
    <IconButton icon={SquarePen} label={t.newSession} onclick={() => go(workspace.newSession())} />
  </div>
  <label class="search">
    <Search />
    <input
      id="session-search"
      class="input"
      aria-label={t.searchSessions}
      placeholder={t.searchSessions}
      bind:value={workspace.search}
      oninput={workspace.reloadSessions}
    />
  </label>
  <div class="groups grow">
    {#each groups as { project, sessions } (project.id)}
      <div class="project row">
        <Folder />
        <h2 class="caption clip grow">{nameOf(project)}</h2>
        <Menu
          label={t.actionsFor(nameOf(project))}
          items={projectMenu(project)}
          placement="bottom-start"
        />
      </div>
      <ul>
        {#each sessions as session (session.id)}
          {const title = $derived(titleOf(session.title, session.files))}
          <li class={{ current: session.id === workspace.conversation?.id }}>
            <button
              class="session grow"
              aria-current={session.id === workspace.conversation?.id}
              onclick={() => go(workspace.open(session.id))}
            >
              <span class="clip">{title}</span>
              <span class="clip hint">
                {[when(session.updated), ...filesOf(session)].join(' · ')}
              </span>
            </button>
            <span class="more">
              <Menu
                label={t.actionsFor(title)}
                items={sessionMenu(session.id, title)}
                placement="bottom-start"
              />
            </span>
          </li>
        {:else}
          <li class="hint none">{t.noSessions}</li>
        {/each}
      </ul>
    {:else}
      <p class="hint none">{t.noSessionMatches}</p>
    {/each}
  </div>
  <div class="foot row">
    <button class="button quiet small" onclick={newProject}><FolderPlus />{t.newProject}</button>
    <span class="grow"></span>
    <IconButton
      icon={Settings}
      label={t.settings}
      onclick={() => (workspace.dialog = { kind: 'settings' })}
    />
  </div>
</nav>

<style>
  nav {
    display: flex;
    flex: none;
    flex-direction: column;
    width: 236px;
    border-right: 1px solid var(--line);
    background: var(--sunken);
  }

  .scrim,
  .floats {
    position: fixed;
    z-index: 5;
    inset: 0;
  }

  .scrim {
    background: var(--scrim);
  }

  .brand {
    flex: none;
    height: var(--bar);
    padding: 0 var(--space-2) 0 var(--space-4);
    font: 600 var(--text-read) var(--serif);

    img {
      width: 22px;
      margin-left: -2px;
    }
  }

  .search {
    position: relative;
    margin: var(--space-1) var(--space-2);

    :global(svg) {
      position: absolute;
      top: 8px;
      left: 9px;
      width: 14px;
      height: 14px;
      color: var(--muted);
    }

    input {
      padding-left: 30px;
      border-color: var(--line);
    }
  }

  .groups {
    padding: 0 var(--space-2) var(--space-2);
    overflow-y: auto;
  }

  .project {
    margin-top: var(--space-3);
    padding: 0 2px 2px var(--space-2);
    color: var(--muted);

    > :global(svg) {
      width: 14px;
      height: 14px;
    }
  }

  li {
    display: flex;
    align-items: center;
    margin-bottom: 1px;
    border-radius: var(--radius);

    &:hover:not(.none) {
      background: var(--hover);
    }

    &.current {
      background: var(--pressed);
    }

    &:not(:hover, :focus-within) .more {
      width: 0;
      overflow: hidden;
    }
  }

  .more {
    margin-right: 2px;
  }

  .session {
    padding: 6px var(--space-2);
    border-radius: inherit;

    span {
      display: block;
    }

    .hint {
      font-size: var(--text-xs);
    }
  }

  .none {
    padding: var(--space-2);
  }

  .foot {
    padding: var(--space-2);
  }
</style>
