<script lang="ts">
  import FileDiff from '@lucide/svelte/icons/file-diff';
  import FileSearch from '@lucide/svelte/icons/file-search';
  import FileText from '@lucide/svelte/icons/file-text';
  import Loader from '@lucide/svelte/icons/loader';
  import Unlink from '@lucide/svelte/icons/unlink';
  import Menu, { type MenuItem } from '../controls/Menu.svelte';
  import { t } from '../i18n';
  import { commands, type Attachment, type Versions } from '../ipc';
  import type { Conversation } from '../state/conversation.svelte';
  import { flagsOf, summaryOf } from './describe';

  const { conversation, attachment }: { conversation: Conversation; attachment: Attachment } =
    $props();
  const { id, name, state, facts } = $derived(attachment);
  const current = $derived(conversation.reading.attachment === id);
  const summary = $derived(facts ? summaryOf(facts) : '');

  const items = $derived.by(() => {
    const compare = (label: string, versions: Versions): MenuItem => ({
      label,
      icon: FileDiff,
      run: () => (conversation.reading.versions = versions),
    });
    const items: MenuItem[] = [];
    if (attachment.changed)
      items.push(compare(t.whatChanged, { kind: 'previous', attachment: id }));
    const other = conversation.ready.find((a) => a.id !== id);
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
      { label, icon: Unlink, divided: true, run: () => commands.detach(id).then(then) },
    ];
  });
</script>

<li class={['attachment card row', { current }]} data-state={state.kind}>
  <button
    class="row grow"
    aria-current={current}
    title={[attachment.path, summary, facts && t.searchStates[attachment.search]]
      .filter(Boolean)
      .join('\n')}
    onclick={() => conversation.reading.open(id)}
  >
    {#if state.kind === 'reading'}<Loader class="spin" />{:else}<FileText />{/if}
    <span class="grow">
      <span class="name clip">{name}</span>
      <span class="row detail">
        {#each flagsOf(attachment) as flag (flag.text)}
          <span class="badge {flag.tone}">{flag.text}</span>
        {/each}
        <span class="clip hint">{summary}</span>
      </span>
    </span>
  </button>
  <Menu label={t.actionsFor(name)} {items} />
</li>

<style>
  li {
    flex: 1 0 220px;
    gap: 0;
    max-width: 560px;
    padding-right: var(--space-1);
    border-radius: var(--space-2);

    &.current:not(:only-child) {
      border-color: var(--accent);
    }
  }

  button {
    gap: 10px;
    padding: 6px var(--space-1) 6px 10px;
    border-radius: inherit;

    > :global(svg) {
      width: 18px;
      height: 18px;
      color: var(--accent);
    }
  }

  .name {
    display: block;
    font-size: var(--text-s);
    font-weight: 550;
  }

  .detail {
    gap: 6px;
    overflow: hidden;

    .hint {
      font-size: var(--text-xs);
    }

    .badge {
      padding-block: 0;
    }
  }
</style>
