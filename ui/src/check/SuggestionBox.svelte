<!-- @component What a finding would put in the mark-up, to accept, edit or drop. -->
<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import Pencil from '@lucide/svelte/icons/pencil';
  import { t } from '../i18n';
  import type { Suggestion } from '../ipc';

  interface Props {
    suggestion: Suggestion | null;
    /** The draft's words that it would replace. */
    quote?: string;
    onsettle: (suggestion: Suggestion) => Promise<unknown>;
  }
  const { suggestion, quote, onsettle }: Props = $props();
  let typed = $state<{ wording: string; comment: string } | null>(null);
  let box = $state<HTMLElement>();

  function edit() {
    typed = { wording: suggestion?.wording ?? quote ?? '', comment: suggestion?.comment ?? '' };
  }

  /** The button that was pressed goes away, and the keyboard must not be left behind. */
  async function settle(next: Suggestion) {
    await onsettle(next);
    typed = null;
    box?.focus();
  }

  function acceptTyped({ wording, comment }: { wording: string; comment: string }) {
    const isChanged = wording.trim() !== (quote ?? '');
    const next = { wording: isChanged ? wording.trim() : null, comment: comment.trim() || null };
    return settle({
      ...next,
      own: true,
      state: isChanged || next.comment ? 'accepted' : 'dropped',
    });
  }
</script>

<div
  class={['suggestion stack', suggestion?.state, { boxed: suggestion ?? typed }]}
  tabindex="-1"
  bind:this={box}
>
  {#if typed}
    <label class="field">
      <span>{t.wording}</span>
      <textarea class="input words" rows="4" bind:value={typed.wording} {@attach (it) => it.focus()}
      ></textarea>
    </label>
    <label class="field">
      <span>{t.suggestionKinds.comment}</span>
      <input class="input" bind:value={typed.comment} />
    </label>
    <div class="row">
      <button class="button small primary" onclick={() => typed && acceptTyped(typed)}>
        <Check />{t.accept}
      </button>
      <button class="button small" onclick={() => (typed = null)}>{t.cancel}</button>
    </div>
  {:else if suggestion}
    {const { wording, comment, state } = $derived(suggestion)}
    {#if state !== 'dropped'}
      {#if wording !== null}
        <p class="caption">{t.suggestionKinds[!quote ? 'add' : wording ? 'replace' : 'remove']}</p>
        {#if wording}<p class="words selectable">{wording}</p>{/if}
      {/if}
      {#if comment}
        <p class="caption">{t.suggestionKinds.comment}</p>
        <p class="selectable">{comment}</p>
      {/if}
    {/if}
    <div class="row">
      {#if state === 'open'}
        <button
          class="button small"
          data-key="a"
          onclick={() => settle({ ...suggestion, state: 'accepted' })}
        >
          <Check />{t.accept}
        </button>
        <button class="button quiet small" data-key="e" onclick={edit}>
          <Pencil />{t.editSuggestion}
        </button>
        <button
          class="button quiet small"
          data-key="d"
          onclick={() => settle({ ...suggestion, state: 'dropped' })}
        >
          {t.drop}
        </button>
      {:else}
        <span class={['badge', { good: state === 'accepted' }]}>{t.suggestionStates[state]}</span>
        <button class="button quiet small" onclick={() => settle({ ...suggestion, state: 'open' })}>
          {t.reconsider}
        </button>
      {/if}
    </div>
  {:else}
    <button class="start button quiet small" data-key="e" onclick={edit}>
      <Pencil />{t.suggestChange}
    </button>
  {/if}
</div>

<style>
  .suggestion {
    gap: var(--space-1);
    outline: none;
  }

  .boxed {
    padding: var(--space-2) var(--space-3);
    border: 1px dashed var(--line-strong);
    border-radius: var(--radius);
  }

  .accepted {
    border: 1px solid var(--good);
  }

  .words {
    font: var(--text-l) / 1.5 var(--serif);
    overflow-wrap: anywhere;
    white-space: pre-line;
  }

  .row {
    gap: var(--space-1);
    margin-top: var(--space-1);
  }

  .start {
    align-self: start;
    margin-left: calc(-1 * var(--space-2));
  }
</style>
