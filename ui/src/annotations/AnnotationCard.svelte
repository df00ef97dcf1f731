<!-- @component One highlight in the list, with its comment. -->
<script lang="ts">
  import MessageSquarePlus from '@lucide/svelte/icons/message-square-plus';
  import Pencil from '@lucide/svelte/icons/pencil';
  import Pin from '@lucide/svelte/icons/pin';
  import Trash from '@lucide/svelte/icons/trash';
  import IconButton from '../controls/IconButton.svelte';
  import { say, t } from '../i18n';
  import type { Annotation } from '../ipc';
  import { foundOf, type Annotations } from './annotations.svelte';
  import CommentEditor from './CommentEditor.svelte';

  interface Props {
    annotations: Annotations;
    annotation: Annotation;
    ongo: () => void;
    onstep: (by: 1 | -1) => void;
    onremove: () => void;
  }
  const { annotations, annotation, ongo, onstep, onremove }: Props = $props();
  const { id, comment, pin, placement, place, caveat } = $derived(annotation);
  const chosen = $derived(annotations.chosen === id);
  const was = $derived('was' in placement ? placement.was : null);
  let card: HTMLElement;
  let button: HTMLElement;

  $effect(() => {
    if (chosen || annotations.editing === id) card.scrollIntoView({ block: 'nearest' });
  });

  function onkeydown(event: KeyboardEvent) {
    if (event.key === 'ArrowDown' || event.key === 'ArrowUp') {
      event.preventDefault();
      onstep(event.key === 'ArrowDown' ? 1 : -1);
    } else if (event.key === 'Delete') onremove();
  }

  function stopEditing() {
    if (annotations.editing !== id) return;
    if (card.contains(document.activeElement)) button.focus();
    annotations.editing = null;
  }
</script>

<li bind:this={card} class={['annotation', { chosen }]}>
  <button
    bind:this={button}
    class="words"
    data-card={id}
    aria-current={chosen}
    onclick={ongo}
    {onkeydown}
  >
    {#if 'words' in placement}<span class="now clamp">{placement.words}</span>{/if}
    {#if caveat}<span class="caveat">{say(caveat)}</span>{/if}
    {#if was}<span class="hint clamp">{t.itRead(was)}</span>{/if}
  </button>
  {#if annotations.editing === id}
    <CommentEditor
      {comment}
      onsave={annotations.comment.bind(annotations, annotation)}
      onclose={stopEditing}
    />
  {:else if comment}
    <p class="comment selectable">{comment}</p>
  {/if}
  <div class="foot row">
    <span class="hint clip grow">{place ? say(place) : ''}</span>
    <IconButton
      small
      icon={comment ? Pencil : MessageSquarePlus}
      label={comment ? t.editComment : t.addComment}
      onclick={() => (annotations.editing = id)}
    />
    <IconButton
      small
      icon={Pin}
      label={t.pinAnnotation}
      aria-pressed={pin !== null}
      disabled={pin === null && !foundOf(annotation)}
      onclick={() => annotations.togglePin(annotation)}
    />
    <IconButton small icon={Trash} label={t.remove} onclick={onremove} />
  </div>
</li>

<style>
  li {
    display: flex;
    flex-direction: column;
    margin-bottom: var(--space-2);
    padding: var(--space-2) var(--space-2) 2px;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--paper);

    &.chosen {
      --lines: 8;
      border-color: var(--annotation-line);
    }

    &:not(.chosen) {
      --lines: 3;
    }
  }

  .words {
    display: flex;
    flex-direction: column;
    align-items: stretch;
    gap: var(--space-1);
    width: 100%;
    min-height: 24px;
    outline-offset: 2px;
  }

  .now {
    padding-left: var(--space-2);
    border-left: 3px solid var(--annotation-line);
    font: var(--text-m) / 1.45 var(--serif);
  }

  .caveat {
    color: var(--warn);

    &::first-letter {
      text-transform: uppercase;
    }
  }

  .comment {
    margin-top: 6px;
    font-size: var(--text-m);
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }

  .foot {
    gap: 0;
    margin: auto -6px 0 0;
    padding-top: 2px;

    :global(.button[aria-pressed='true']) {
      background: var(--warn-wash);
      color: var(--warn);
    }
  }
</style>
