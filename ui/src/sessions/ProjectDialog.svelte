<!-- @component What the user writes for a whole project: notes, preferences and names to mask. -->
<script lang="ts">
  import Pencil from '@lucide/svelte/icons/pencil';
  import Trash from '@lucide/svelte/icons/trash';
  import X from '@lucide/svelte/icons/x';
  import Dialog from '../controls/Dialog.svelte';
  import IconButton from '../controls/IconButton.svelte';
  import { keysOf, t } from '../i18n';
  import { commands, type Note, type Project, type Task } from '../ipc';
  import { prompts } from '../state/prompts.svelte';
  import { workspace } from '../state/workspace.svelte';
  import { nameOf } from './actions';

  const { project, onclose }: { project: Project; onclose: () => void } = $props();
  let note = $state('');
  let task = $state<Task | null>(null);
  let name = $state('');

  async function addNote(event: SubmitEvent) {
    event.preventDefault();
    await commands.addNote(project.id, task, note.trim());
    note = '';
    await workspace.reload();
  }

  async function editNote({ id, text: value }: Note) {
    const field = { label: t.note, value, long: true };
    const text = await prompts.text({ title: t.editNote, action: t.save, field });
    if (text) await commands.editNote(id, text).then(workspace.reload);
  }

  const setNames = (names: string[]) =>
    commands.setMaskedNames(project.id, [...new Set(names)]).then(workspace.reload);

  async function addName(event: SubmitEvent) {
    event.preventDefault();
    await setNames([...project.masked_names, name.trim()]);
    name = '';
  }
</script>

<Dialog title={nameOf(project)} size="medium" {onclose}>
  <div>
    <h3>{t.notes}</h3>
    <p class="hint">{t.notesDetail}</p>
  </div>
  {#each project.notes as entry (entry.id)}
    <div class="entry card row">
      <p class="grow selectable">{entry.text}</p>
      {#if entry.task}<span class="badge info">{t.onlyForTask(t.tasks[entry.task])}</span>{/if}
      <IconButton small icon={Pencil} label={t.editNote} onclick={() => editNote(entry)} />
      <IconButton
        small
        icon={Trash}
        label={t.deleteNote}
        onclick={() => commands.deleteNote(entry.id).then(workspace.reload)}
      />
    </div>
  {/each}
  <form class="stack" onsubmit={addNote}>
    <textarea
      class="input"
      rows="2"
      aria-label={t.note}
      placeholder={t.notePlaceholder}
      data-autofocus
      bind:value={note}></textarea>
    <div class="row">
      <select class="input" aria-label={t.appliesTo} bind:value={task}>
        <option value={null}>{t.everyTask}</option>
        {#each keysOf(t.tasks) as option (option)}
          <option value={option}>{t.onlyForTask(t.tasks[option])}</option>
        {/each}
      </select>
      <button class="button" disabled={!note.trim()}>{t.addNote}</button>
    </div>
  </form>

  <div class="names">
    <h3>{t.maskedNames}</h3>
    <p class="hint">{t.maskedNamesDetail}</p>
  </div>
  {#if project.masked_names.length}
    <ul class="row wrap">
      {#each project.masked_names as masked (masked)}
        <li class="card row">
          <span class="clip">{masked}</span>
          <IconButton
            small
            icon={X}
            label={t.removeNamed(masked)}
            onclick={() => setNames(project.masked_names.filter((other) => other !== masked))}
          />
        </li>
      {/each}
    </ul>
  {/if}
  <form class="row" onsubmit={addName}>
    <input class="input" aria-label={t.nameToMask} placeholder={t.nameToMask} bind:value={name} />
    <button class="button" disabled={!name.trim()}>{t.addName}</button>
  </form>
</Dialog>

<style>
  .entry {
    padding: var(--space-2) var(--space-2) var(--space-2) var(--space-3);

    p {
      overflow-wrap: anywhere;
      white-space: pre-line;
    }
  }

  .names {
    margin-top: var(--space-2);
    padding-top: var(--space-4);
    border-top: 1px solid var(--line);
  }

  li {
    gap: 0;
    padding-left: 10px;
    border-radius: var(--radius);
  }
</style>
