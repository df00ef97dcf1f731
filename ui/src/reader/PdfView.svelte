<!-- @component A PDF or a picture as its pages. pdf.js draws those in view; the marks go on its text layer. -->
<script lang="ts">
  // First, because the viewer takes pdf.js from a global that this import sets.
  import { ENLARGED, openPdf, textWidth } from './pdf';
  import Loader from '@lucide/svelte/icons/loader';
  import { AnnotationEditorType, AnnotationMode } from 'pdfjs-dist/legacy/build/pdf.mjs';
  import 'pdfjs-dist/legacy/web/pdf_viewer.css';
  import { EventBus, PDFLinkService, PDFViewer } from 'pdfjs-dist/legacy/web/pdf_viewer.mjs';
  import { onMount, untrack } from 'svelte';
  import { openLink } from '../conversation/links';
  import { commands, type AttachmentId, type Facts, type Span } from '../ipc';
  import { layout } from '../state/layout.svelte';
  import { indexAt } from '../text/marks';
  import { PageText } from './pageText';
  import { layWords, pdfOfPicture } from './scans';
  import { READING_LINE, type ViewProps } from './view';

  const GUTTER = 32;
  /** At 100% a page fits the pane. Where that leaves it less than legible, its margins go first. */
  const LEGIBLE = 800;
  const WIDEST = 1000;

  type Props = ViewProps & {
    id: AttachmentId;
    facts: Facts;
    password?: string;
    onfail: () => void;
  };
  const { document, marks, markTerms, goal, onmove, hold, id, facts, password, onfail }: Props =
    $props();
  const target = $derived(goal);
  const shown = $derived(marks);

  let container: HTMLDivElement;
  let width = $state(0);
  let [left, right] = [0, 1];
  let viewer = $state.raw<PDFViewer>();
  let pending: (Span & { align: 'start' | 'center' }) | null = null;

  const spanOf = (page: number): Span => ({
    start: document.pages[page - 1] ?? document.text.length,
    end: document.pages[page] ?? document.text.length,
  });
  const pageOf = (offset: number) => indexAt(document.pages, offset) + 1;

  // eslint-disable-next-line svelte/prefer-svelte-reactivity -- nothing is drawn from it
  const texts = new Map<number, PageText>();
  const clauseStarts = $derived(document.clauses.map(({ span }) => span.start));

  async function readLayer(page: number) {
    const { div, viewport } = viewer?.getPageView(page - 1) ?? {};
    const layer: HTMLElement | null = div?.querySelector('.textLayer');
    if (!layer) return;
    if (texts.get(page)?.layer !== layer) {
      if (facts.scanned_pages.includes(page) && !layer.dataset.scanned) {
        layer.dataset.scanned = 'true';
        // The pane itself says why a document cannot be read.
        await layWords(
          await commands.scannedLines(id, page).catch(() => []),
          layer,
          viewport.clone({ scale: ENLARGED }),
        );
        if (!layer.isConnected) return;
      }
      texts.set(page, new PageText(layer, spanOf(page), { document, markTerms }));
    }
    for (const [number, text] of texts) if (!text.layer.isConnected) texts.delete(number);
    paint(page);
    report();
  }

  function paint(page: number) {
    const text = texts.get(page);
    if (!text?.layer.isConnected) return;
    text.paint(shown);
    // After a zoom the layer is hidden until it has been drawn again, and cannot be scrolled to.
    if (!pending || pageOf(pending.start) !== page || text.layer.hidden) return;
    const { align, ...span } = pending;
    pending = null;
    if (align === 'start' && span.start === text.span.start) return;
    text.elementAt(span)?.scrollIntoView({ block: align, inline: 'nearest' });
  }

  /** The page at a height in the window, and how far down it that is. */
  function placeAt(y: number) {
    const box = (n: number): DOMRect | undefined =>
      viewer?.getPageView(n - 1)?.div.getBoundingClientRect();
    let page = viewer?.currentPageNumber ?? 1;
    while (page > 1 && (box(page)?.top ?? y) > y) page--;
    while ((box(page + 1)?.top ?? Infinity) <= y) page++;
    const { top = y, height = 1 } = box(page) ?? {};
    const depth = Math.min(1, Math.max(0, (y - top) / height));
    const { start, end } = spanOf(page);
    return { page, depth, offset: start + (end - start) * depth };
  }

  /** Text is not spread evenly down a page, so its clauses are looked for where they stand. */
  function clauseAt({ page, depth, offset }: ReturnType<typeof placeAt>) {
    const text = texts.get(page);
    if (!text?.layer.isConnected) return offset;
    const { start, end } = text.span;
    const onPage = clauseStarts.slice(indexAt(clauseStarts, start), indexAt(clauseStarts, end) + 1);
    const isAbove = (at: number) => at >= start && at < end && (text.depthOf(at) ?? 2) <= depth;
    return onPage.findLast(isAbove) ?? start;
  }

  function report() {
    const { top, bottom, height } = container.getBoundingClientRect();
    onmove({
      start: placeAt(top).offset,
      end: placeAt(bottom).offset,
      reading: clauseAt(placeAt(top + READING_LINE * height)),
      page: viewer?.currentPageNumber,
    });
  }

  onMount(() => {
    const stop = new AbortController();
    const eventBus = new EventBus();
    const linkService = new PDFLinkService({ eventBus });
    const options = {
      container,
      eventBus,
      linkService,
      abortSignal: stop.signal,
      removePageBorders: true,
      enableAutoLinking: false,
      annotationMode: AnnotationMode.ENABLE,
      annotationEditorMode: AnnotationEditorType.DISABLE,
    };
    const made = new PDFViewer(options);
    linkService.setViewer(made);
    eventBus.on('pagesinit', () => (viewer = made));
    eventBus.on('updateviewarea', report);
    eventBus.on('textlayerrendered', ({ pageNumber }: { pageNumber: number }) =>
      readLayer(pageNumber),
    );

    const load = async () => {
      const bytes = new Uint8Array(await commands.fileBytes(id));
      const task = openPdf(facts.format === 'image' ? await pdfOfPicture(bytes) : bytes, password);
      if (stop.signal.aborted) return task.destroy();
      stop.signal.addEventListener('abort', () => task.destroy());
      const pdf = await task.promise;
      [left, right] = await textWidth(pdf).catch(() => [0, 1] as const);
      made.setDocument(pdf);
      linkService.setDocument(pdf);
    };
    load().catch(() => stop.signal.aborted || onfail());
    return () => {
      made.setDocument(null);
      stop.abort();
    };
  });

  $effect(() => {
    const first = viewer?.getPageView(0);
    if (!viewer || !first || width <= GUTTER) return;
    const room = width - GUTTER;
    const fitted =
      room < LEGIBLE ? Math.min(LEGIBLE, room / (right - left)) : Math.min(WIDEST, room);
    const pageWidth = fitted * layout.zoom;
    untrack(() => viewer && (viewer.currentScale = pageWidth / (first.width / first.scale)));
    toText();
  });

  /** Scrolls the left margin out of view, as far as the text needs the room. */
  function toText() {
    const { scrollWidth, clientWidth } = container;
    const spare = Math.max(GUTTER, clientWidth - (right - left) * scrollWidth);
    container.scrollLeft = left * scrollWidth - spare / 2;
  }

  $effect(() => {
    if (!viewer || !target) return;
    const [page, pdf] = [pageOf(target.start), viewer];
    const { start, end, align } = target;
    pending = align === 'resume' ? null : { start, end, align };
    untrack(() => {
      pdf.scrollPageIntoView({ pageNumber: page });
      toText();
      if (pending) return paint(page);
      const whole = spanOf(page);
      const { top, height } = pdf.getPageView(page - 1).div.getBoundingClientRect();
      const share = (start - whole.start) / (whole.end - whole.start || 1);
      if (start)
        container.scrollTop += top + share * height - container.getBoundingClientRect().top;
      else container.scrollTop = 0;
      // pdf.js would learn of it a frame later, too late for a resize or a switch of session.
      pdf.update();
    });
  });

  $effect(() => {
    void shown;
    for (const page of texts.keys()) untrack(() => paint(page));
  });

  /** A link to the web goes through the same question as one in an answer. */
  function onclickcapture(event: MouseEvent) {
    const link = event.target instanceof Element && event.target.closest('a[href]');
    if (!(link instanceof HTMLAnchorElement) || link.getAttribute('href')?.startsWith('#')) return;
    event.preventDefault();
    void openLink(link.href);
  }
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls) -->
<div
  class="pdf"
  bind:this={container}
  bind:clientWidth={width}
  tabindex="0"
  style:--enlarged={ENLARGED}
  {onclickcapture}
  {@attach hold}
>
  <div class="pdfViewer"></div>
</div>
{#if !viewer}<div class="loading"><Loader class="spin" /></div>{/if}

<style>
  .loading {
    position: absolute;
    top: 40%;
    left: 50%;
    color: var(--muted);
  }

  .pdf {
    position: absolute;
    inset: 0;
    overflow: auto scroll;
    outline-offset: -2px;
    background: var(--sunken);

    :global {
      .pdfViewer {
        padding-top: var(--space-4);
      }

      .pdfViewer .page {
        box-sizing: content-box;
        margin-bottom: var(--space-4);
        box-shadow: 0 0 0 1px var(--line);
      }

      .textLayer {
        --min-font-size: var(--enlarged) !important;
        --hairline: calc(1px * var(--enlarged));
      }

      .textLayer mark:focus-visible {
        outline-width: calc(2 * var(--hairline));
      }

      .textLayer span {
        scroll-margin-top: var(--space-4);
      }

      mark.reference {
        border-bottom: var(--hairline) solid var(--page-term);
        color: transparent;
      }

      mark.term:hover {
        border-bottom: var(--hairline) dotted var(--page-term);
        cursor: help;
      }

      /* As tall as its letters, so that the tints of two lines do not overlap. */
      mark:is(.quote, .match, .current) {
        display: inline-block;
      }

      mark.quote {
        background: var(--page-highlight);
      }

      mark.match {
        background: var(--page-match);
      }

      mark.current {
        background: var(--page-match-current);
      }
    }
  }
</style>
