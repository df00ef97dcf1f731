<!-- @component The user's word on the selected cell: that it is right, or what it should say. -->
<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import PenLine from '@lucide/svelte/icons/pen-line';
  import Undo from '@lucide/svelte/icons/undo-2';
  import Note from '../controls/Note.svelte';
  import { t } from '../i18n';
  import type { Cell, CellEdit, ReviewRow } from '../ipc';
  import { isReviewed, shownIn } from './arrange';
  import { canReview, markOf } from './cell';
  import { keyOf, type Review } from './review.svelte';

  const { review, cell, row, at }: { review: Review; cell: Cell; row: ReviewRow; at: number } =
    $props();
  const mark = $derived(row.marks[at]);
  const disabled = $derived(review.waiting.has(keyOf(cell)));

  /** The focus goes back to the table, where the arrow keys lead to the next cell. */
  async function finish(edit?: CellEdit) {
    if (edit) await review.edit(cell, edit);
    review.correcting = false;
    document.querySelector<HTMLElement>('.cell[aria-current=true]')?.focus();
  }

  function onsubmit(event: SubmitEvent & { currentTarget: HTMLFormElement }) {
    event.preventDefault();
    const value = event.currentTarget.querySelector('textarea')?.value ?? '';
    return finish({ kind: 'correct', value });
  }

  function onkeydown(event: KeyboardEvent & { currentTarget: HTMLTextAreaElement }) {
    const saves = event.key === 'Enter' && !event.shiftKey;
    if (event.isComposing || !(saves || event.key === 'Escape')) return;
    event.preventDefault();
    event.stopPropagation();
    if (saves) event.currentTarget.form?.requestSubmit();
    else void finish();
  }
</script>

{#if review.correcting}
  <form class="stack" {onsubmit}>
    <textarea
      class="input"
      required
      rows="2"
      aria-label={t.yourAnswer}
      value={shownIn(row, at).text}
      {onkeydown}
      {@attach (field) => {
        field.focus();
        field.select();
      }}></textarea>
    <div class="row">
      <button class="button primary small">{t.save}</button>
      <button type="button" class="button small" onclick={() => finish()}>{t.cancel}</button>
    </div>
  </form>
{:else}
  {#if mark?.outdated}<Note tone="warn">{t.marks[markOf(mark)]}</Note>{/if}
  <div class="row wrap">
    {#if mark && isReviewed(row, at)}
      <span class="badge good"><Check />{t.marks[markOf(mark)]}</span>
    {:else if canReview(row.cells[at], mark)}
      <button
        class="button primary small"
        title={t.withKey(t.markReviewed, 'R')}
        {disabled}
        onclick={() => finish({ kind: 'review' })}
      >
        <Check />{t.markReviewed}
      </button>
    {/if}
    <button
      class="button small"
      title={t.withKey(t.correct, 'C')}
      {disabled}
      onclick={() => (review.correcting = true)}
    >
      <PenLine />{t.correct}
    </button>
    {#if mark}
      <button class="button quiet small" onclick={() => finish({ kind: 'undo' })}>
        <Undo />{mark.correction ? t.undoCorrection : t.undo}
      </button>
    {/if}
  </div>
{/if}

<style>
  form {
    gap: var(--space-2);
  }

  textarea {
    resize: none;
  }
</style>
