<script lang="ts">
  import FileDiff from '@lucide/svelte/icons/file-diff';
  import FileSearch from '@lucide/svelte/icons/file-search';
  import FileText from '@lucide/svelte/icons/file-text';
  import Loader from '@lucide/svelte/icons/loader';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import Unlink from '@lucide/svelte/icons/unlink';
  import { detachFile } from './detach';
  import Menu, { type MenuItem } from '../controls/Menu.svelte';
  import { t } from '../i18n';
  import { commands, type Attachment, type Versions } from '../ipc';
  import type { Conversation } from '../state/conversation.svelte';
  import { layout, tick } from '../state/layout.svelte';
  import { flagsOf, summaryOf } from './describe';

  interface Props {
    conversation: Conversation;
    attachment: Attachment;
    /** It is the session's only file. */
    alone?: boolean;
    /** Words looked for in every file. Opening this one finds them in it. */
    matches?: { words: string; count: number };
  }
  const { conversation, attachment, alone = false, matches }: Props = $props();
  const { id, name, state, facts } = $derived(attachment);
  const current = $derived(!alone && conversation.reading.attachment === id);
  const summary = $derived(facts ? summaryOf(facts) : '');

  const items = $derived.by(() => {
    const compare = (label: string, versions: Versions): MenuItem => ({
      label,
      icon: FileDiff,
      run: () => conversation.reading.compare(versions),
    });
    const items: MenuItem[] = [];
    if (attachment.changed)
      items.push(compare(t.whatChanged, { kind: 'previous', attachment: id }));
    const others = conversation.ready.filter((file) => file.id !== id);
    const other = others.find((file) => file.id === conversation.reading.attachment) ?? others[0];
    if (other && state.kind === 'ready') {
      const [old, newer] = [Math.min(id, other.id), Math.max(id, other.id)];
      items.push(compare(t.compareVersions, { kind: 'attachments', old, new: newer }));
    }
    const then = conversation.reloadAttachments;
    if (state.kind === 'missing') {
      items.push({
        label: t.locateFile,
        icon: FileSearch,
        run: () => commands.relink(id).then(then),
      });
    }
    const label = state.kind === 'reading' ? t.cancelReading : t.detach;
    return [
      ...items,
      {
        label,
        icon: Unlink,
        divided: true,
        run: () => detachFile(attachment).then(then),
      },
    ];
  });
</script>

<div class={['attachment row grow', { current }]} data-state={state.kind}>
  {#if !alone}
    <input
      type="checkbox"
      aria-label={t.askOf(name)}
      title={t.askOf(name)}
      checked={!layout.unticked[id]}
      onchange={(event) => tick([attachment], event.currentTarget.checked)}
    />
  {/if}
  <button
    class="row grow"
    aria-current={current}
    title={[attachment.path, summary, facts && t.searchStates[attachment.search]]
      .filter(Boolean)
      .join('\n')}
    onclick={() => conversation.reading.open(id, matches?.words)}
  >
    {#if state.kind === 'reading'}<Loader class="spin" />{:else if alone}<FileText />{/if}
    <span class="name clip">{name}</span>
    {#if matches}<span class="badge info" title={t.matchCount(matches.count)}>
        {matches.count}
      </span>{/if}
    {#each flagsOf(attachment) as flag (flag.text)}
      <span class="badge {flag.tone}" title={flag.detail ?? flag.text}>
        {#if flag.tone !== 'info'}<span class="sign"><TriangleAlert /></span>{/if}
        <span class="clip">{flag.text}</span>
      </span>
    {/each}
    <span class="summary clip grow hint">{summary}</span>
  </button>
  <Menu label={t.actionsFor(name)} {items} />
</div>

<style>
  .attachment {
    gap: 0;
    height: 32px;
    padding-right: 2px;
    border-radius: var(--radius);
    font-size: var(--text-s);

    &:hover {
      background: var(--hover);
    }

    &.current {
      background: var(--accent-wash);
    }
  }

  button {
    height: 100%;
    padding: 0 var(--space-1) 0 var(--space-2);
    overflow: hidden;
    border-radius: inherit;

    > :global(svg) {
      color: var(--accent);
    }
  }

  input {
    margin-left: var(--space-2);
  }

  .name {
    min-width: 3em;
    font-weight: 550;
  }

  .badge {
    min-width: 0;
    max-width: 50%;
  }

  .sign {
    display: none;
  }

  /* The name has the room, and a warning's words wait in its tip. */
  @container sources (width < 360px) {
    .summary {
      display: none;
    }

    .sign {
      display: flex;
      padding-block: 2px;

      + .clip {
        position: absolute;
        width: 1px;
        clip-path: inset(50%);
      }
    }
  }
</style>
