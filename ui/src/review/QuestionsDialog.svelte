<!-- @component The table's questions, one a line, and the checklists that they can start from. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import Dialog from '../controls/Dialog.svelte';
  import { t } from '../i18n';
  import { commands, type Checklist } from '../ipc';
  import { askName } from '../sessions/actions';
  import { prompts } from '../state/prompts.svelte';

  interface Props {
    questions: string[];
    onsave: (questions: string[]) => Promise<boolean>;
    onclose: () => void;
  }
  const { questions, onsave, onclose }: Props = $props();
  let text = $state(untrack(() => questions.join('\n')));
  let checklists = $state.raw<Checklist[]>([]);
  let name = $state('');
  const chosen = $derived(checklists.find((checklist) => checklist.name === name));
  const lines = $derived([
    ...new Set(
      text
        .split('\n')
        .map((line) => line.trim())
        .filter(Boolean),
    ),
  ]);

  const reload = async () => (checklists = await commands.checklists());
  void reload();

  /** Questions that the user typed stay. Those of the checklist before give way. */
  function choose(next: string) {
    const own = lines.filter((line) => !chosen?.questions.includes(line));
    name = next;
    text = [...new Set([...own, ...(chosen?.questions ?? [])])].join('\n');
  }

  async function saveChecklist() {
    const typed = await askName(t.saveChecklist, t.save, name);
    if (!typed) return;
    await commands.saveChecklist(typed, lines).then(reload);
    name = typed;
  }

  async function deleteChecklist({ origin }: Checklist) {
    const title = origin === 'own' ? t.deleteNamed(name) : t.restoreNamed(name);
    const action = origin === 'own' ? t.delete : t.restoreChecklist;
    if (!(await prompts.confirm({ title, action, danger: true }))) return;
    await commands.deleteChecklist(name).then(reload);
    name = '';
  }
</script>

<Dialog title={t.questions} size="medium" {onclose}>
  <div class="row">
    <select
      class="input"
      aria-label={t.checklist}
      value={name}
      onchange={(event) => choose(event.currentTarget.value)}
    >
      <option value="">{t.startFromChecklist}</option>
      {#each checklists as checklist (checklist.name)}<option value={checklist.name}>
          {checklist.name}
        </option>{/each}
    </select>
    {#if chosen && chosen.origin !== 'shipped'}
      <button class="button" onclick={() => deleteChecklist(chosen)}>
        {chosen.origin === 'own' ? t.delete : t.restoreChecklist}
      </button>
    {/if}
  </div>
  <label class="field grow">
    <span>{t.oneALine}</span>
    <textarea class="input grow" data-autofocus bind:value={text}></textarea>
  </label>
  {#snippet footer()}
    <button class="button" disabled={!lines.length} onclick={saveChecklist}>
      {t.saveChecklist}
    </button>
    <span class="grow"></span>
    <button class="button" onclick={onclose}>{t.cancel}</button>
    <button
      class="button primary"
      onclick={() => onsave(lines).then((saved) => saved && onclose())}
    >
      {t.useQuestions(lines.length)}
    </button>
  {/snippet}
</Dialog>

<style>
  textarea {
    padding-block: var(--space-2);
    line-height: 1.9;
    resize: none;
  }
</style>
