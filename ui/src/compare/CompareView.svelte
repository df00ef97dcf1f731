<!-- @component Two versions side by side, clause by clause. -->
<script lang="ts">
  import ArrowLeftRight from '@lucide/svelte/icons/arrow-left-right';
  import Equal from '@lucide/svelte/icons/equal';
  import FileX from '@lucide/svelte/icons/file-x';
  import X from '@lucide/svelte/icons/x';
  import Blank from '../controls/Blank.svelte';
  import IconButton from '../controls/IconButton.svelte';
  import { say, t } from '../i18n';
  import { asFailure, commands, type Versions } from '../ipc';
  import type { Conversation } from '../state/conversation.svelte';
  import Changes from './Changes.svelte';

  const { conversation, onclose }: { conversation: Conversation; onclose: () => void } = $props();
  const { reading, draft, ready } = $derived(conversation);

  // Plain values, so that the comparison is not made again each time the list is loaded.
  const [first, second] = $derived(ready.map(({ id }) => id));
  const contents = $derived(ready.map(({ version }) => version).join());
  const versions = $derived<Versions>(
    reading.versions ?? { kind: 'attachments', old: first ?? 0, new: second ?? 0 },
  );
  const comparison = $derived.by(() => {
    void contents;
    return commands.compare(conversation.id, versions);
  });

  function askAbout() {
    draft.changes = reading.versions = versions;
    reading.comparing = true;
    return conversation.goToQuestion();
  }
</script>

<section class="comparison" aria-label={t.compareVersions}>
  <div class="bar">
    {#if versions.kind === 'attachments'}
      {#snippet side(which: 'old' | 'new', label: string)}
        <label class="row grow">
          <span class="caption figure">{label}</span>
          <select
            class="input clip"
            aria-label={label}
            value={versions[which]}
            onchange={(event) =>
              (reading.versions = { ...versions, [which]: Number(event.currentTarget.value) })}
          >
            {#each ready as { id, name } (id)}<option value={id}>{name}</option>{/each}
          </select>
        </label>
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
      <h2 class="clip grow">{t.asItWas(name)}</h2>
      <h2 class="clip grow">{name}</h2>
    {/if}
    <IconButton icon={X} label={t.closeComparison} onclick={onclose} />
  </div>

  {#await comparison}
    <Blank title={t.comparing} />
  {:then { rows }}
    {#if rows.some(({ kind }) => kind !== 'same')}
      <Changes {rows} onask={askAbout} />
    {:else}
      <Blank icon={Equal} title={t.noChanges} detail={t.noChangesDetail} />
    {/if}
  {:catch thrown}
    <Blank icon={FileX} title={t.cannotShow} detail={say(asFailure(thrown))} />
  {/await}
</section>

<style>
  section {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
    background: var(--paper);
    container: comparison / inline-size;
  }

  h2,
  label {
    padding-left: var(--space-2);
  }

  @container comparison (width < 700px) {
    .caption {
      display: none;
    }
  }
</style>
