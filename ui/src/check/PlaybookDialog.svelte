<!-- @component The positions to check, and the playbooks that they can come from or be kept as. -->
<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import Plus from '@lucide/svelte/icons/plus';
  import X from '@lucide/svelte/icons/x';
  import { tick, untrack } from 'svelte';
  import Dialog from '../controls/Dialog.svelte';
  import IconButton from '../controls/IconButton.svelte';
  import Menu from '../controls/Menu.svelte';
  import { language, t } from '../i18n';
  import {
    commands,
    type AttachmentId,
    type HousePosition,
    type ListedPlaybook,
    type Playbook,
  } from '../ipc';
  import { announceSaved, askName } from '../sessions/actions';
  import { prompts } from '../state/prompts.svelte';
  import PositionReading from './PositionReading.svelte';

  interface Props {
    playbook: Playbook;
    /** The playbooks for its kind of contract are offered first. */
    draft: AttachmentId;
    onuse: (playbook: Playbook) => Promise<boolean>;
    onclose: () => void;
  }
  const { playbook: inUse, draft, onuse, onclose }: Props = $props();
  const blank = (): HousePosition => ({ text: '', fallback: null, may_be_silent: false });

  let playbook = $state(untrack(() => structuredClone(inUse)));
  let listed = $state.raw<ListedPlaybook[]>([]);
  let suggested = $state.raw<string[]>([]);
  let unfolded = $state<HousePosition | null>(null);
  let list = $state<HTMLElement>();
  const chosen = $derived(listed.find((it) => it.playbook.name === playbook.name));
  const title = $derived(playbook.name || t.startFromPlaybook);
  const filled = $derived(playbook.positions.filter(({ text }) => text.trim()).length);

  async function reload() {
    const isForeign = ({ playbook: { name }, origin }: ListedPlaybook) =>
      Number(origin === 'shipped' && /\p{Script=Han}/u.test(name) !== (language() === 'zh'));
    // The document's pane says why a file cannot be read.
    suggested = (await commands.suggestedPlaybooks(draft).catch(() => [])).map(({ name }) => name);
    const rank = (it: ListedPlaybook) =>
      suggested.includes(it.playbook.name) ? -1 : isForeign(it);
    listed = (await commands.playbooks()).sort((a, b) => rank(a) - rank(b));
  }
  void reload();

  function take(next: Playbook | null | undefined) {
    if (next) playbook = structuredClone(next);
  }

  async function add() {
    playbook.positions.push(blank());
    await tick();
    list?.querySelector<HTMLElement>('li:last-child input')?.focus();
  }

  async function use() {
    if (await onuse(playbook)) onclose();
  }

  async function save() {
    const name = await askName(t.savePlaybook, t.save, playbook.name);
    if (!name) return;
    playbook.name = name.trim();
    await commands.savePlaybook(playbook).then(reload);
  }

  async function remove({ playbook: { name }, origin }: ListedPlaybook) {
    const title = origin === 'own' ? t.deleteNamed(name) : t.restoreNamed(name);
    const action = origin === 'own' ? t.delete : t.restoreChecklist;
    if (await prompts.confirm({ title, action, danger: true })) {
      await commands.deletePlaybook(name).then(reload);
    }
  }

  const choices = $derived(
    listed.map((it) => ({
      label: it.playbook.name,
      hint: suggested.includes(it.playbook.name)
        ? t.suggestedPlaybooks
        : t.positionCount(it.playbook.positions.length),
      checked: it === chosen,
      run: () => take(it.playbook),
    })),
  );
  const actions = $derived([
    { label: t.savePlaybook, disabled: !filled, run: save },
    { label: t.openPlaybook, run: () => commands.openPlaybook().then(take) },
    {
      label: t.sharePlaybook,
      disabled: !filled,
      run: () =>
        commands
          .sharePlaybook({ ...playbook, name: playbook.name || t.playbook })
          .then(announceSaved),
    },
    ...(chosen && chosen.origin !== 'shipped'
      ? [
          {
            label: chosen.origin === 'own' ? t.delete : t.restoreChecklist,
            danger: true,
            divided: true,
            run: () => remove(chosen),
          },
        ]
      : []),
  ]);
</script>

<Dialog title={t.positions} size="large" {onclose}>
  {#snippet top()}
    <div class="row">
      <Menu label={title} class="button" placement="bottom-start" items={choices}>
        {title}<ChevronDown />
      </Menu>
      <span class="grow"></span>
      <Menu label={t.playbookActions} items={actions} />
    </div>
  {/snippet}
  {#if !playbook.positions.length}
    <div class="choices">
      {#each choices as { label, hint, run } (label)}
        <button class={['card', { suggested: suggested.includes(label) }]} onclick={run}>
          {label}<span class="hint">{hint}</span>
        </button>
      {/each}
    </div>
  {/if}
  <ol class="stack" bind:this={list}>
    {#each playbook.positions as position, index (position)}
      <li class="stack">
        <div class="row">
          <input
            class="input"
            aria-label={t.positionNumber(index + 1)}
            placeholder={t.positionExample}
            bind:value={position.text}
          />
          <button
            class={['button quiet small', { has: position.fallback }]}
            aria-expanded={unfolded === position}
            onclick={() => (unfolded = unfolded === position ? null : position)}
          >
            {t.fallback}<ChevronDown />
          </button>
          <IconButton
            small
            icon={X}
            label={t.removePosition}
            onclick={() => playbook.positions.splice(index, 1)}
          />
        </div>
        <PositionReading position={position.text} />
        {#if unfolded === position}
          <div class="more stack">
            <textarea class="input" rows="3" aria-label={t.fallback} bind:value={position.fallback}
            ></textarea>
            <p class="hint">{t.fallbackHint}</p>
            <label class="row">
              <input type="checkbox" bind:checked={position.may_be_silent} />{t.mayBeSilent}
            </label>
          </div>
        {/if}
      </li>
    {/each}
  </ol>
  <button class="add button quiet small" onclick={add}><Plus />{t.addPosition}</button>
  {#snippet footer()}
    <button class="button" onclick={onclose}>{t.cancel}</button>
    <button class="button primary" disabled={!filled} onclick={use}>
      {t.usePositions(filled)}
    </button>
  {/snippet}
</Dialog>

<style>
  .choices {
    display: grid;
    grid-template-columns: repeat(4, minmax(0, 1fr));
    gap: var(--space-2);

    button {
      display: grid;
      align-content: start;
      padding: var(--space-3);
      font-weight: 550;
      overflow-wrap: anywhere;
    }

    .suggested {
      border-color: var(--accent);
    }

    .hint {
      font-weight: 400;
    }
  }

  ol,
  li,
  .more {
    gap: var(--space-2);
  }

  .more {
    margin: 0 0 var(--space-2) var(--space-4);
  }

  textarea {
    font: var(--text-l) / 1.5 var(--serif);
  }

  .button.has {
    color: var(--accent);
  }

  .add {
    align-self: start;
  }
</style>
