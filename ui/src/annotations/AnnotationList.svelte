<!-- @component A document's highlights and comments: their look on its text, and their list beside it. -->
<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import ChevronUp from '@lucide/svelte/icons/chevron-up';
  import FilePen from '@lucide/svelte/icons/file-pen';
  import { untrack } from 'svelte';
  import { on } from 'svelte/events';
  import IconButton from '../controls/IconButton.svelte';
  import { t } from '../i18n';
  import type { Annotation, AttachmentId, Span } from '../ipc';
  import type { Conversation } from '../state/conversation.svelte';
  import { layout } from '../state/layout.svelte';
  import { workspace } from '../state/workspace.svelte';
  import type { Mark } from '../text/marks';
  import AnnotationCard from './AnnotationCard.svelte';
  import { foundOf } from './annotations.svelte';
  import { ofSpan } from './marking';

  interface Props {
    conversation: Conversation;
    file: AttachmentId;
    text: string;
    /** Those of Find. */
    matches: Mark[];
    /** The element that shows the document. */
    within: HTMLElement;
    ongo: (span: Span) => void;
  }
  const { conversation, file, text, matches, within, ongo }: Props = $props();
  const { annotations } = $derived(conversation);
  const { list } = $derived(annotations);
  let panel = $state<HTMLElement>();

  $effect(() => {
    untrack(() => annotations.turnTo(file));
    annotations.match = () => {
      const current = matches.find(({ kind }) => kind === 'current');
      return current ? ofSpan(text, current) : null;
    };
    return () => {
      annotations.turnTo(null);
      annotations.match = () => null;
    };
  });
  $effect(() => {
    // A pin can go without them, and the command line can add to them.
    void conversation.session;
    void annotations.reload();
  });
  $effect(() =>
    on(within, 'click', ({ target }) => {
      if (!(target instanceof Element) || !getSelection()?.isCollapsed) return;
      const mark = target.closest<HTMLElement>('[data-annotation]');
      if (!mark || target.closest('button, [data-clause]')) return;
      annotations.chosen = Number(mark.dataset.annotation);
      layout.annotations = true;
    }),
  );
  $effect(() => {
    // Under a narrow document, the list may open over the words that are being commented on.
    const { editing } = annotations;
    const mark = within.querySelector(`[data-annotation="${editing}"]`);
    if (!panel || !mark) return;
    if (mark.getBoundingClientRect().bottom > within.getBoundingClientRect().bottom) {
      untrack(() => go(list.find(({ id }) => id === editing)));
    }
  });

  function go(annotation?: Annotation) {
    if (!annotation) return;
    annotations.chosen = annotation.id;
    const found = foundOf(annotation);
    if (found) ongo(found.span);
  }

  function step(by: 1 | -1, from = annotations.chosen) {
    const at = list.findIndex(({ id }) => id === from);
    const next = at < 0 && by < 0 ? list.at(-1) : list.at((at + by) % list.length);
    go(next);
    return next;
  }

  function focus(annotation?: Annotation) {
    (panel?.querySelector<HTMLElement>(`[data-card="${annotation?.id}"]`) ?? panel)?.focus();
  }

  async function remove(annotation: Annotation) {
    const at = list.indexOf(annotation);
    await annotations.remove(annotation);
    focus(list[at] ?? list.at(-1));
  }
</script>

{#if layout.annotations}
  <section bind:this={panel} class="annotations" aria-label={t.annotations} tabindex="-1">
    <div class="head row">
      <h3 class="caption clip grow">{t.annotationCount(list.length)}</h3>
      <IconButton
        small
        icon={ChevronUp}
        label={t.previousAnnotation}
        disabled={!list.length}
        onclick={() => step(-1)}
      />
      <IconButton
        small
        icon={ChevronDown}
        label={t.nextAnnotation}
        disabled={!list.length}
        onclick={() => step(1)}
      />
      <IconButton
        small
        icon={FilePen}
        label={t.writeMemo}
        onclick={() => (workspace.dialog = { kind: 'memo' })}
      />
    </div>
    {#if list.length}
      <ul>
        {#each list as annotation (annotation.id)}
          <AnnotationCard
            {annotations}
            {annotation}
            ongo={() => go(annotation)}
            onstep={(by) => focus(step(by, annotation.id))}
            onremove={() => remove(annotation)}
          />
        {/each}
      </ul>
    {:else}
      <p class="hint">{t.noAnnotations}</p>
    {/if}
  </section>
{/if}

<style>
  section {
    display: flex;
    flex: none;
    flex-direction: column;
    width: clamp(190px, 32%, 320px);
    border-left: 1px solid var(--line);
    outline: none;
    background: var(--surface);
    font-size: var(--text-s);
  }

  .head {
    gap: 0;
    padding: 6px var(--space-1) 6px var(--space-3);
  }

  ul {
    flex: 1;
    padding: 0 0 var(--space-2) var(--space-2);
    overflow-y: scroll;
    contain: strict;
  }

  p {
    padding: 0 var(--space-3);
  }

  /* Beside a narrow document it would shrink the text, so it goes underneath. */
  @container reader (width < 860px) {
    section {
      position: absolute;
      inset: auto 0 0;
      width: auto;
      height: var(--list-height);
      border-top: 1px solid var(--line);
      border-left: 0;
    }

    ul {
      display: grid;
      grid-template-columns: repeat(auto-fill, minmax(250px, 1fr));
      align-content: start;
      column-gap: var(--space-2);
    }

    :global(.reader .body:has(> .annotations)) {
      --list-height: min(250px, 30vh);
      padding-bottom: var(--list-height);
    }
  }

  :global {
    .reader mark.highlight {
      cursor: pointer;

      &:not(.quote, .match, .current) {
        background: var(--annotation);
      }

      &.chosen:not(.current) {
        background: var(--annotation-chosen);
      }

      &.commented {
        box-shadow: inset 0 -1px var(--annotation-line);
      }
    }

    .reader .textLayer mark.highlight {
      --annotation: var(--page-annotation);
      --annotation-chosen: var(--page-annotation-chosen);
      --annotation-line: var(--page-annotation-line);
      display: inline-block;
    }
  }
</style>
