<!-- @component A PDF as its pages. pdf.js draws those in view; the marks go on its text layer. -->
<script lang="ts">
  // First, because the viewer takes pdf.js from a global that this import sets.
  import { openPdf, PageText, textWidth } from './pdf';
  import Loader from '@lucide/svelte/icons/loader';
  import { AnnotationEditorType, AnnotationMode } from 'pdfjs-dist/legacy/build/pdf.mjs';
  import 'pdfjs-dist/legacy/web/pdf_viewer.css';
  import { EventBus, PDFLinkService, PDFViewer } from 'pdfjs-dist/legacy/web/pdf_viewer.mjs';
  import { onMount, untrack } from 'svelte';
  import { openLink } from '../conversation/links';
  import { commands, type AttachmentId, type Span } from '../ipc';
  import { layout } from '../state/layout.svelte';
  import { aligner } from '../text/align';
  import { indexAt, overlaps } from '../text/marks';
  import type { ViewProps } from './view';

  /** A clause is found on its page by this many of its first characters. */
  const OPENING = 40;
  const GUTTER = 32;
  /** At 100%, a page's text fits the pane's width, until the page is this wide. */
  const WIDEST = 1000;

  type Props = ViewProps & { id: AttachmentId; password?: string; onfail: () => void };
  const { document, marks, markTerms, goal, onmove, id, password, onfail }: Props = $props();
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

  function paint(page: number) {
    const layer = container.querySelector(`[data-page-number="${page}"] .textLayer:not([hidden])`);
    if (!layer?.querySelector('.endOfContent')) return;
    const text = new PageText(layer);
    const whole = spanOf(page);
    const align = aligner(document.text.slice(whole.start, whole.end), text.text);
    const carry = ({ start, end }: Span) =>
      align({ start: Math.max(0, start - whole.start), end: end - whole.start });

    const here = shown.filter((mark) => overlaps(mark, whole));
    const carried = here.flatMap((mark) => carry(mark).map((span) => ({ ...mark, ...span })));
    const arriving = pending && pageOf(pending.start) === page ? pending : null;
    const [place] = arriving
      ? carry({ ...arriving, end: Math.max(arriving.end, arriving.start + OPENING) })
      : [];
    text.paint([...carried, ...markTerms(text.text)]);
    if (!arriving) return;
    pending = null;
    const atPageTop = arriving.align === 'start' && arriving.start === whole.start;
    if (place && !atPageTop)
      text.elementAt(place.start)?.scrollIntoView({ block: arriving.align, inline: 'nearest' });
  }

  function report() {
    const view = container.getBoundingClientRect();
    const offsetAt = (y: number, step: number) => {
      let page = viewer?.currentPageNumber ?? 1;
      const box = (n: number): DOMRect | undefined =>
        viewer?.getPageView(n - 1)?.div.getBoundingClientRect();
      const beyond = (box?: DOMRect) => box && (step < 0 ? box.bottom > y : box.top < y);
      while (beyond(box(page + step))) page += step;
      const { top, height } = box(page) ?? view;
      const { start, end } = spanOf(page);
      return start + (end - start) * Math.min(1, Math.max(0, (y - top) / height));
    };
    onmove({
      start: offsetAt(view.top, -1),
      end: offsetAt(view.bottom, 1),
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
    eventBus.on('textlayerrendered', ({ pageNumber }: { pageNumber: number }) => paint(pageNumber));

    const load = async () => {
      const task = openPdf(new Uint8Array(await commands.fileBytes(id)), password);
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
    const pageWidth = Math.min(WIDEST, (width - GUTTER) / (right - left)) * layout.zoom;
    untrack(() => viewer && rescale(viewer, pageWidth / (first.width / first.scale)));
    toText();
  });

  /** Scrolls the left margin out of view, as far as the text needs the room. */
  function toText() {
    const { scrollWidth, clientWidth } = container;
    const spare = Math.max(GUTTER, clientWidth - (right - left) * scrollWidth);
    container.scrollLeft = left * scrollWidth - spare / 2;
  }

  /** pdf.js fits a text layer to its page at one size only, so marks would drift at another. */
  function rescale(pdf: PDFViewer, scale: number) {
    if (scale === pdf.currentScale) return;
    for (const page of pdf.getCachedPageViews()) {
      page.reset({ keepCanvasWrapper: true, keepAnnotationLayer: true });
    }
    pdf.currentScale = scale;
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
    });
  });

  $effect(() => {
    void shown;
    for (const layer of container.querySelectorAll('.textLayer')) {
      untrack(() => paint(Number(layer.parentElement?.dataset.pageNumber)));
    }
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
<div class="pdf" bind:this={container} bind:clientWidth={width} tabindex="0" {onclickcapture}>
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

      .textLayer span {
        scroll-margin-top: var(--space-4);
      }

      mark.reference {
        border-bottom: 1px solid var(--page-term);
        color: transparent;
      }

      mark.term:hover {
        border-bottom: 1px dotted var(--page-term);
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
