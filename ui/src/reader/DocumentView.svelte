<!-- @component A document that has been read, with its outline, find, and the strip of what was sent. -->
<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { onDestroy, onMount, untrack } from 'svelte';
  import AnnotationList from '../annotations/AnnotationList.svelte';
  import TrackedBanner from '../compare/TrackedBanner.svelte';
  import TrackedList from '../compare/TrackedList.svelte';
  import IconButton from '../controls/IconButton.svelte';
  import Note from '../controls/Note.svelte';
  import { say, t } from '../i18n';
  import { commands, type Attachment, type DocumentText } from '../ipc';
  import type { Conversation } from '../state/conversation.svelte';
  import { keepPosition, layout, type Position } from '../state/layout.svelte';
  import { indexAt, termMarker, type Mark } from '../text/marks';
  import CoverageStrip from './CoverageStrip.svelte';
  import Find from './Find.svelte';
  import Outline from './Outline.svelte';
  import TextView from './TextView.svelte';
  import Tips from './Tips.svelte';
  import Toolbar from './Toolbar.svelte';
  import type { Goal, InView, ViewProps } from './view';

  /** The reading position is stored once scrolling has rested this long. */
  const REST_MS = 600;

  interface Props {
    conversation: Conversation;
    attachment: Attachment;
    document: DocumentText;
    onclose: () => void;
  }
  const { conversation, attachment, document, onclose }: Props = $props();
  const { reading } = $derived(conversation);
  // The view is made anew for each file.
  const { id } = untrack(() => attachment);
  const { facts, version } = $derived(attachment);
  // A webview decodes at most the first page of a TIFF.
  const hasOriginal = $derived(
    facts?.format === 'pdf' || (facts?.format === 'image' && facts.pages === 1),
  );

  const whole = $derived(conversation.view === 'document');
  const outline = $derived(whole ? 'outlineWhenWhole' : 'outline');

  let asText = $state(false);
  let noted = $state(false);
  let tracked = $state(false);
  let finding = $state(false);
  let find = $state<Find>();
  let matches = $state.raw<Mark[]>([]);
  let references = $state.raw<Mark[]>([]);
  let inView = $state.raw<InView>({ start: 0, end: 0, reading: 0 });
  let goal = $state.raw(resumed(layout.positions.find((left) => left.attachment === id)));
  let body = $state<HTMLElement>();

  const quote = $derived(reading.quote?.version === version ? reading.quote : null);
  const marks = $derived<Mark[]>([
    ...(quote ? [{ ...quote.span, kind: 'quote' } as const] : []),
    ...matches,
    ...references,
    ...conversation.annotations.marksIn(version),
  ]);
  const markTerms = $derived(termMarker(document.terms.map(({ name }) => name)));
  const view = $derived<ViewProps>({
    document,
    marks,
    markTerms,
    goal,
    onmove,
    hold,
  });
  const omitted = $derived(
    [attachment.unread, attachment.hidden].flatMap((words) => (words ? say(words) : [])).join('\n'),
  );
  const coverage = $derived(reading.coverage.find((file) => file.attachment === id));
  const pageOf = (offset: number) => indexAt(document.pages, offset) + 1;
  const quoteIsScanned = $derived(quote && facts?.scanned_pages.includes(pageOf(quote.span.start)));

  const goalInView = $derived(
    goal && goal.start >= inView.start && goal.start <= inView.end ? goal : null,
  );

  const goTo = (start: number) => (goal = { start, end: start, align: 'start' });

  let scroller: HTMLElement | undefined;
  const focusPage = () => scroller?.focus({ preventScroll: true });

  /** With the window to itself, it takes the keys that scroll, unless a control is using them. */
  function hold(element: HTMLElement) {
    scroller = element;
    if (whole && !globalThis.document.activeElement?.matches(':focus-visible')) focusPage();
  }

  function closeFind() {
    finding = false;
    focusPage();
  }

  function jump(offset: number) {
    // A reference that has the focus is about to leave the page.
    if (scroller?.matches(':focus-within')) focusPage();
    reading.leave();
    goTo(offset);
  }

  function resumed(position?: Position | null): Goal | null {
    if (position?.attachment !== id) return null;
    return { start: position.offset, end: position.offset, align: 'resume' };
  }

  let position: Position | null = null;
  let resting: ReturnType<typeof setTimeout> | undefined;
  function onmove(span: InView) {
    inView = span;
    const moved =
      (position =
      reading.position =
        { attachment: id, offset: Math.round(span.start) });
    clearTimeout(resting);
    resting = setTimeout(() => keepPosition(moved), REST_MS);
  }
  onDestroy(() => {
    clearTimeout(resting);
    if (position) keepPosition(position);
    if (reading.position === position) reading.position = null;
  });

  onMount(async () => {
    // The pane itself says why a document cannot be read.
    const found = await commands.references(id, null).catch(() => []);
    references = found.map(({ span, clause }) => ({ ...span, kind: 'reference', clause }));
  });

  $effect(() => {
    if (reading.sought) finding = true;
  });
  $effect(() => {
    if (quote) goal = { ...quote.span, align: 'center' };
  });
  $effect(() => {
    const to = reading.destination;
    if (to?.attachment === id) goal = { start: to.offset, end: to.offset, align: to.align };
  });
  $effect(() => {
    reading.find = () => {
      finding = true;
      find?.focus();
    };
    return () => (reading.find = () => {});
  });

  function switchView(toText: boolean) {
    asText = toText;
    if (!goalInView) goTo(Math.round(inView.start));
  }
</script>

<Toolbar
  name={attachment.name}
  pages={document.pages.length}
  page={inView.page ?? pageOf(inView.start)}
  asText={hasOriginal ? asText : null}
  {finding}
  bind:outline={layout[outline]}
  onpage={(page) => goTo(document.pages[page - 1] ?? 0)}
  onview={switchView}
  onfind={() => (finding = !finding)}
  onback={reading.trail.length ? () => reading.back() : undefined}
  {onclose}
/>
{#if finding}
  <Find
    bind:this={find}
    text={document.text}
    from={inView.start}
    sought={reading.sought}
    bind:marks={matches}
    ongo={(span) => (goal = { ...span, align: 'center' })}
    onclose={closeFind}
  />
{/if}
{#if attachment.changed}
  <div class="banner">
    <Note tone="warn">
      {t.changedDetail}
      {#snippet actions()}
        <button
          class="button small"
          onclick={() => reading.compare({ kind: 'previous', attachment: id })}
        >
          {t.whatChanged}
        </button>
      {/snippet}
    </Note>
  </div>
{/if}
{#if !tracked}
  <TrackedBanner {attachment} text={document.text} onlist={() => (tracked = true)} />
{/if}
{#if omitted && !noted}
  <div class="banner">
    <Note tone="warn">
      {omitted}
      {#snippet actions()}
        <IconButton small icon={X} label={t.dismiss} onclick={() => (noted = true)} />
      {/snippet}
    </Note>
  </div>
{/if}
{#if quote && quoteIsScanned && !asText}
  <div class="banner">
    <Note tone="warn">
      <span class="clamp">
        {t.checkScan(document.text.slice(quote.span.start, quote.span.end))}
      </span>
    </Note>
  </div>
{/if}

<div class="body">
  {#if layout[outline]}
    <Outline
      {document}
      at={goalInView?.start ?? inView.reading}
      ongo={jump}
      onpin={(text, page) => conversation.pin({ text, page, attachment: id })}
    />
  {/if}
  <div class="view" bind:this={body} data-selectable data-attachment={id}>
    {#if !facts || !hasOriginal || asText}
      <TextView {...view} title={facts?.card.title ?? null} />
    {:else}
      {#await import('./PdfView.svelte') then { default: PdfView }}
        <PdfView
          {...view}
          {id}
          {facts}
          password={reading.passwords[id]}
          onfail={() => switchView(true)}
        />
      {/await}
    {/if}
  </div>
  {#if coverage}<CoverageStrip {coverage} {inView} length={document.text.length} ongo={jump} />{/if}
  {#if body}
    <AnnotationList
      {conversation}
      file={id}
      text={document.text}
      {matches}
      within={body}
      ongo={(span) => (goal = { ...span, align: 'center' })}
    />
    <Tips within={body} load={() => document} onfollow={jump} />
  {/if}
  {#if tracked}<TrackedList {conversation} {attachment} onclose={() => (tracked = false)} />{/if}
</div>

<style>
  .banner {
    --radius: 0;
    border-bottom: 1px solid var(--line);
  }

  .body {
    position: relative;
    display: flex;
    flex: 1;
    min-height: 0;
  }

  .view {
    position: relative;
    flex: 1;
    min-width: 0;
    contain: strict;
  }
</style>
