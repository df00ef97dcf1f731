<script lang="ts">
  import ArrowUp from '@lucide/svelte/icons/arrow-up';
  import BookOpenCheck from '@lucide/svelte/icons/book-open-check';
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import Paperclip from '@lucide/svelte/icons/paperclip';
  import Pin from '@lucide/svelte/icons/pin';
  import Square from '@lucide/svelte/icons/square';
  import TextQuote from '@lucide/svelte/icons/text-quote';
  import X from '@lucide/svelte/icons/x';
  import { untrack } from 'svelte';
  import { attachFiles } from '../attachments/attach';
  import ModeMenu from '../context/ModeMenu.svelte';
  import IconButton from '../controls/IconButton.svelte';
  import { isSubmit } from '../controls/keys';
  import Menu from '../controls/Menu.svelte';
  import { keysOf, t } from '../i18n';
  import { commands } from '../ipc';
  import type { Conversation } from '../state/conversation.svelte';
  import { prompts } from '../state/prompts.svelte';
  import { workspace } from '../state/workspace.svelte';
  import IntentMenu from './IntentMenu.svelte';

  const { conversation }: { conversation: Conversation } = $props();
  const { draft, live, session } = $derived(conversation);
  const tasks = $derived(
    keysOf(t.tasks).map((task) => ({
      label: t.tasks[task],
      hint: t.taskDetails[task],
      checked: task === session.choices.task,
      run: () => conversation.choose({ task }),
    })),
  );

  let saved = untrack(() => draft.text);
  $effect(() => {
    if (draft.text !== saved) void conversation.saveDraft();
    saved = draft.text;
    if (!draft.text) draft.intent = null;
  });

  /** A pause in typing is this many milliseconds. */
  const PAUSE = 900;
  let focused = $state(false);
  $effect(() => {
    if (!focused || live) return;
    const ask = conversation.compose(draft.read());
    const timer = setTimeout(() => void commands.readAhead(ask), ask.question ? PAUSE : 0);
    return () => clearTimeout(timer);
  });

  function hold(box: HTMLElement) {
    draft.focus = () => box.focus();
    // The switch of views keeps the focus for its arrow keys, and so does a password.
    if (!document.activeElement?.matches('[role=radio]:focus-visible, [type=password]'))
      box.focus();
  }

  function onkeydown(event: KeyboardEvent) {
    if (!isSubmit(event)) return;
    event.preventDefault();
    void conversation.send();
  }

  async function addPin() {
    const field = { label: t.pinText, long: true };
    const text = await prompts.text({ title: t.addPin, detail: t.pinDetail, action: t.pin, field });
    if (text) await conversation.pin({ text, attachment: null, page: null });
  }
</script>

{#snippet extra(text: string, remove: () => void, classes = '')}
  <div class="extra row {classes}">
    <span class="clamp grow">{text}</span>
    <IconButton small icon={X} label={t.remove} onclick={remove} />
  </div>
{/snippet}

<div class="composer">
  {#if draft.selection}{@render extra(
      draft.selection.text,
      () => (draft.selection = null),
      'quoted',
    )}{/if}
  {#if draft.changes}{@render extra(t.aboutChanges, () => (draft.changes = null))}{/if}
  {#if draft.reveal.length}
    {@render extra(t.sendingUnmasked(draft.reveal.join(', ')), () => (draft.reveal = []), 'warn')}
  {/if}
  <!-- The hidden copy gives the box its height. -->
  <div class="box" data-text={draft.text}>
    <textarea
      id="question"
      rows="1"
      aria-label={t.question}
      placeholder={t.placeholders[session.choices.task]}
      bind:value={draft.text}
      bind:focused
      {onkeydown}
      {@attach hold}></textarea>
  </div>
  <div class="tools row">
    <IconButton
      small
      icon={Paperclip}
      label={t.attachFiles}
      onclick={() => attachFiles(conversation)}
    />
    <IconButton small icon={Pin} label={t.addPin} onclick={addPin} />
    {#if workspace.hasModel && session.attachments.length}
      <IconButton
        small
        icon={BookOpenCheck}
        label={t.readEverythingNext}
        aria-pressed={draft.thorough}
        onclick={() => ([draft.thorough, draft.quotes] = [!draft.thorough, false])}
      />
      <IconButton
        small
        icon={TextQuote}
        label={t.quotesNext}
        aria-pressed={draft.quotes}
        onclick={() => ([draft.quotes, draft.thorough] = [!draft.quotes, false])}
      />
    {/if}
    <Menu label={t.taskIs(t.tasks[session.choices.task])} items={tasks} placement="top-start">
      {t.tasks[session.choices.task]}<ChevronDown />
    </Menu>
    <ModeMenu {conversation} />
    <span class="grow"></span>
    {#if draft.text.trim()}<IntentMenu {conversation} />{/if}
    {#if live}
      <button
        class="button icon"
        title={t.stop}
        aria-label={t.stop}
        onclick={() => conversation.stop()}
      >
        <Square fill="currentColor" />
      </button>
    {:else}
      <button
        class="button primary icon"
        title={t.send}
        aria-label={t.send}
        disabled={!draft.text.trim()}
        onclick={() => conversation.send()}
      >
        <ArrowUp />
      </button>
    {/if}
  </div>
</div>

<style>
  .composer {
    border: 1px solid var(--line-strong);
    border-radius: var(--radius-l);
    background: var(--paper);

    &:has(textarea:focus) {
      border-color: var(--accent);
      outline: 1px solid var(--accent);
    }
  }

  .extra {
    margin: 6px 6px 0;
    padding: 2px 2px 2px var(--space-2);
    border-radius: var(--radius);
    background: var(--wash, var(--accent-wash));
    font-size: var(--text-s);
  }

  .quoted {
    font: var(--text-m) / 1.45 var(--serif);
  }

  .box {
    position: relative;
    font-size: var(--text-l);

    &::after {
      display: block;
      max-height: 30vh;
      /* A line's height is not a whole number of pixels. */
      border-bottom: 2px solid;
      overflow: hidden;
      content: attr(data-text) ' ';
      visibility: hidden;
    }

    &::after,
    textarea {
      padding: 10px var(--space-3) var(--space-1);
      overflow-wrap: anywhere;
      white-space: pre-wrap;
    }
  }

  textarea {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    border: 0;
    outline: none;
    background: none;
    resize: none;
  }

  .tools {
    gap: 2px;
    padding: 2px 6px 6px;
  }
</style>
