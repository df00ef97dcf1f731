<!-- @component What can be done with selected text. -->
<script lang="ts">
  import Copy from '@lucide/svelte/icons/copy';
  import Languages from '@lucide/svelte/icons/languages';
  import Lightbulb from '@lucide/svelte/icons/lightbulb';
  import MessageSquare from '@lucide/svelte/icons/message-square';
  import Pin from '@lucide/svelte/icons/pin';
  import Scale from '@lucide/svelte/icons/scale';
  import { tick } from 'svelte';
  import { on } from 'svelte/events';
  import { markingActions } from '../annotations/marking';
  import { floatBy } from '../controls/float';
  import { rove } from '../controls/keys';
  import { copy, withCitation } from '../conversation/cite';
  import { t } from '../i18n';
  import { commands, type Ask, type Selection } from '../ipc';
  import type { Conversation } from '../state/conversation.svelte';
  import { toasts } from '../state/toasts.svelte';
  import { workspace } from '../state/workspace.svelte';
  import { readSelection, type Selected } from './selection';

  const { conversation }: { conversation: Conversation } = $props();
  let selected = $state.raw<Selected | null>(null);
  let bar = $state<HTMLElement>();

  function look({ target }: Event) {
    if (!(target instanceof Node && bar?.contains(target))) selected = readSelection();
  }

  function dismiss() {
    selected = null;
    getSelection()?.removeAllRanges();
  }

  $effect(() =>
    on(window, 'clauseselect', async () => {
      selected = readSelection();
      await tick();
      bar?.querySelector('button')?.focus();
    }),
  );

  function askAbout(selection: Selection) {
    conversation.draft.selection = selection;
    return conversation.goToQuestion();
  }

  function askModel(ask: Partial<Ask>) {
    conversation.view = 'conversation';
    if (workspace.hasModel) return conversation.ask(ask);
    const run = () => (workspace.dialog = { kind: 'settings' });
    toasts.show({ tone: 'info', text: t.needsModel, action: { label: t.chooseModel, run } });
  }

  const explain = (selection: Selection) =>
    askModel({ selection, question: t.explainRequest, mode: 'isolated', task: 'ask' });

  function translate(selection: Selection) {
    const isChinese = /[\u4e00-\u9fff]{2}/.test(selection.text);
    const question = isChinese ? t.translateToEnglish : t.translateToChinese;
    return askModel({ selection, question, mode: 'turn-only', task: 'translate' });
  }

  async function copyCited(selection: Selection) {
    const place = await commands.locate(selection);
    await copy(place ? withCitation(selection.text, place) : selection.text);
  }

  /** In the Check view, words of the draft can become the clause of the finding in hand. */
  const findingActions = $derived.by(() => {
    const { review, view } = conversation;
    const cell = review.finding;
    if (view !== 'check' || !cell || selected?.selection.attachment !== cell.attachment) return [];
    const run = ({ text }: Selection) => review.editFinding(cell, { kind: 'clause', value: text });
    return [{ icon: Scale, label: t.useForFinding, run, busy: false }];
  });

  const actions = $derived([
    ...findingActions,
    { icon: MessageSquare, label: t.askAbout, run: askAbout },
    { icon: Lightbulb, label: t.explain, run: explain, busy: !!conversation.live },
    { icon: Languages, label: t.translate, run: translate, busy: !!conversation.live },
    ...markingActions(conversation, selected),
    { icon: Pin, label: t.pin, run: (selection: Selection) => conversation.pin(selection) },
    {
      icon: Copy,
      label: selected?.selection.attachment ? t.copyWithCitation : t.copy,
      run: copyCited,
    },
  ]);
</script>

<svelte:document
  onpointerup={look}
  onkeyup={(event) =>
    event.key === 'Escape' ? selected && dismiss() : event.key === 'Shift' && look(event)}
  onselectionchange={() =>
    getSelection()?.isCollapsed && !bar?.matches(':focus-within') && (selected = null)}
/>

{#if selected}
  <div
    bind:this={bar}
    class="selection floating row"
    popover="manual"
    role="toolbar"
    tabindex="-1"
    aria-label={t.selectedText}
    onkeydown={rove}
    onmousedown={(event) => event.preventDefault()}
    {@attach floatBy(selected.range, 'top')}
  >
    {#each actions as { icon: Icon, label, run, busy } (label)}
      <button
        class="button quiet small"
        disabled={busy}
        onclick={() => {
          const [selection, act] = [selected?.selection, run];
          dismiss();
          if (selection) void act(selection);
        }}
      >
        <Icon />{label}
      </button>
    {/each}
  </div>
{/if}

<style>
  .selection {
    gap: 0;
    padding: 3px;
    border-radius: var(--space-2);

    button {
      color: var(--ink);
    }
  }
</style>
