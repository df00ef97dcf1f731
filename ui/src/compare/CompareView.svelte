<!-- @component Two versions side by side, clause by clause. -->
<script lang="ts">
  import ArrowLeftRight from '@lucide/svelte/icons/arrow-left-right';
  import Equal from '@lucide/svelte/icons/equal';
  import FileX from '@lucide/svelte/icons/file-x';
  import MessageSquare from '@lucide/svelte/icons/message-square';
  import X from '@lucide/svelte/icons/x';
  import { tick } from 'svelte';
  import { Virtualizer } from 'virtua/svelte';
  import Blank from '../controls/Blank.svelte';
  import IconButton from '../controls/IconButton.svelte';
  import Segments from '../controls/Segments.svelte';
  import { explain, t } from '../i18n';
  import { asFailure, commands, type Versions } from '../ipc';
  import type { Conversation } from '../state/conversation.svelte';
  import { layout } from '../state/layout.svelte';
  import RedlineRow from './RedlineRow.svelte';

  const { conversation, versions }: { conversation: Conversation; versions: Versions } = $props();
  const { reading, draft, ready } = $derived(conversation);
  let scope = $state<keyof typeof t.compareScopes>('changes');

  const contents = $derived(ready.map(({ version }) => version).join());
  const comparison = $derived.by(() => {
    void contents;
    return commands.compare(conversation.id, versions);
  });

  async function askAbout() {
    layout.view = 'conversation';
    draft.changes = versions;
    await tick();
    draft.focus();
  }
</script>

<div class="bar">
  <h2 class="clip grow">{t.compareVersions}</h2>
  <Segments label={t.show} options={t.compareScopes} bind:value={scope} />
  <IconButton icon={X} label={t.closeComparison} onclick={() => (reading.versions = null)} />
</div>
<div class="versions bar">
  {#if versions.kind === 'attachments'}
    {#snippet side(which: 'old' | 'new', label: string)}
      <select
        class="input clip"
        aria-label={label}
        value={versions[which]}
        onchange={(event) =>
          (reading.versions = { ...versions, [which]: Number(event.currentTarget.value) })}
      >
        {#each ready as { id, name } (id)}<option value={id}>{name}</option>{/each}
      </select>
    {/snippet}
    {@render side('old', t.oldVersion)}
    <IconButton
      icon={ArrowLeftRight}
      label={t.swapVersions}
      onclick={() => (reading.versions = { ...versions, old: versions.new, new: versions.old })}
    />
    {@render side('new', t.newVersion)}
  {:else}
    {const name = $derived(ready.find(({ id }) => id === versions.attachment)?.name ?? '')}
    <h3 class="clip grow hint">{t.asItWas(name)}</h3>
    <h3 class="clip grow hint">{name}</h3>
  {/if}
</div>

{#await comparison}
  <Blank title={t.comparing} />
{:then { rows }}
  {const changes = $derived(rows.filter(({ kind }) => kind !== 'same'))}
  {#if changes.length || scope === 'all'}
    {#key scope}
      <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls) -->
      <div class="rows selectable" tabindex="0" style:--zoom={layout.zoom}>
        <Virtualizer data={scope === 'all' ? rows : changes}>
          {#snippet children(row)}<RedlineRow {row} />{/snippet}
        </Virtualizer>
      </div>
    {/key}
    <div class="foot bar">
      <span class="hint grow">{t.changeCount(changes.length)}</span>
      <button class="button" disabled={!changes.length} onclick={askAbout}>
        <MessageSquare />{t.askAboutChanges}
      </button>
    </div>
  {:else}
    <Blank icon={Equal} title={t.noChanges} detail={t.noChangesDetail} />
  {/if}
{:catch thrown}
  <Blank icon={FileX} title={t.cannotShow} detail={explain(asFailure(thrown))} />
{/await}

<style>
  h2,
  h3,
  .foot span {
    padding-left: var(--space-2);
  }

  .rows {
    flex: 1;
    overflow-y: auto;
    outline-offset: -2px;
    contain: strict;
  }

  .foot {
    border-top: 1px solid var(--line);
    border-bottom: 0;
  }
</style>
