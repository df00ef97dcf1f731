<!-- @component Names the two versions, each above its column, and lets them be chosen. -->
<script lang="ts">
  import ArrowLeftRight from '@lucide/svelte/icons/arrow-left-right';
  import X from '@lucide/svelte/icons/x';
  import IconButton from '../controls/IconButton.svelte';
  import { t } from '../i18n';
  import type { Attachment, Versions } from '../ipc';
  import { tracksChanges } from './rows';

  interface Props {
    versions: Versions;
    newer?: Attachment;
    files: Attachment[];
    onchoose: (versions: Versions) => void;
    onclose: () => void;
  }
  const { versions, newer, files, onchoose, onclose }: Props = $props();
  /** Another file's id, or which earlier state of the new file. */
  const older = $derived(versions.kind === 'attachments' ? String(versions.old) : versions.kind);

  function choose(old: string, attachment = newer?.id ?? 0) {
    if (old === 'tracked' || old === 'previous') onchoose({ kind: old, attachment });
    else onchoose({ kind: 'attachments', old: Number(old), new: attachment });
  }

  function chooseNew(id: number) {
    const file = files.find((file) => file.id === id);
    const stays = {
      attachments: true,
      tracked: file && tracksChanges(file),
      previous: file?.changed,
    };
    choose(stays[versions.kind] ? older : String(newer?.id), id);
  }
</script>

{#snippet options()}
  {#each files as { id, name } (id)}<option value={String(id)}>{name}</option>{/each}
{/snippet}

<div class="bar">
  <label class="row">
    <span class="caption figure">{t.oldVersion}</span>
    <select
      class="input clip"
      aria-label={t.oldVersion}
      value={older}
      onchange={(event) => choose(event.currentTarget.value)}
    >
      {#if older === 'tracked' || (newer && tracksChanges(newer))}
        <option value="tracked">{t.beforeTracked}</option>
      {/if}
      {#if newer?.changed}<option value="previous">{t.asItWas(newer.name)}</option>{/if}
      {@render options()}
    </select>
  </label>
  <IconButton
    icon={ArrowLeftRight}
    label={t.swapVersions}
    disabled={versions.kind !== 'attachments'}
    onclick={() => choose(String(newer?.id), Number(older))}
  />
  <div class="row">
    <label class="row grow">
      <span class="caption figure">{t.newVersion}</span>
      <select
        class="input clip"
        aria-label={t.newVersion}
        value={String(newer?.id)}
        onchange={(event) => chooseNew(Number(event.currentTarget.value))}
      >
        {@render options()}
      </select>
    </label>
    <IconButton icon={X} label={t.closeComparison} onclick={onclose} />
  </div>
</div>

<style>
  .bar {
    display: grid;
    grid-template-columns: minmax(0, 1fr) var(--gutter) minmax(0, 1fr);
    gap: 0;
    padding-inline: var(--margin);

    > :global(button) {
      justify-self: center;
    }
  }

  @container comparison (width < 700px) {
    .caption {
      display: none;
    }
  }
</style>
