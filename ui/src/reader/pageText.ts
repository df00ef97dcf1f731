import type { Span } from '../ipc';
import { aligner } from '../text/align';
import { overlaps, pieces, type Mark, type Piece } from '../text/marks';
import type { ViewProps } from './view';

/** A clause is found on its page by this many of its first characters. */
const OPENING = 40;

interface Run extends Span {
  element: Element;
  /** How it was last marked. Marking it again would lose a selection in it. */
  painted?: string;
}

/** The selectable text over a page, addressed by offsets in the engine's text. */
export class PageText {
  readonly #runs: Run[] = [];
  readonly #text: string;
  readonly #terms: Mark[];
  readonly #align: (span: Span) => Span[];
  readonly #depths = new Map<number, number | undefined>();

  /** `span` is the page's part of the document's text. */
  constructor(
    readonly layer: HTMLElement,
    readonly span: Span,
    { document, markTerms }: Pick<ViewProps, 'document' | 'markTerms'>,
  ) {
    let text = '';
    for (const element of layer.querySelectorAll('span[role=presentation], br')) {
      const start = text.length;
      text += element.tagName === 'BR' ? '\n' : element.textContent;
      if (element.tagName !== 'BR') this.#runs.push({ element, start, end: text.length });
    }
    this.#text = text;
    this.#terms = markTerms(text);
    this.#align = aligner(document.text.slice(span.start, span.end), text);
  }

  #carry({ start, end }: Span) {
    const from = this.span.start;
    return this.#align({ start: Math.max(0, start - from), end: end - from });
  }

  /** What holds the first words of a span. */
  elementAt({ start, end }: Span) {
    const [place] = this.#carry({ start, end: Math.max(end, start + OPENING) });
    return place && this.#runs.find((run) => run.end > place.start)?.element;
  }

  /** How far down the page the words at `offset` stand, as a share of its height. */
  depthOf(offset: number) {
    if (!this.#depths.has(offset)) {
      const top = this.elementAt({ start: offset, end: offset })?.getBoundingClientRect().top;
      const page = this.layer.getBoundingClientRect();
      this.#depths.set(offset, top === undefined ? top : (top - page.top) / page.height);
    }
    return this.#depths.get(offset);
  }

  paint(marks: Mark[]) {
    const here = marks.filter((mark) => overlaps(mark, this.span));
    const carried = here.flatMap((mark) => this.#carry(mark).map((span) => ({ ...mark, ...span })));
    const all = [...carried, ...this.#terms];
    for (const run of this.#runs) {
      const parts = pieces(this.#text, run, all);
      const painted = parts.some((piece) => piece.kinds) ? JSON.stringify(parts) : undefined;
      if (painted === run.painted && (painted || !run.element.firstElementChild)) continue;
      run.painted = painted;
      run.element.replaceChildren(...parts.map(element));
    }
  }
}

function element({ text, kinds, term, clause, annotation }: Piece) {
  if (!kinds) return text;
  const mark = Object.assign(document.createElement('mark'), {
    className: kinds,
    textContent: text,
  });
  if (term) mark.dataset.term = term;
  if (annotation) mark.dataset.annotation = String(annotation);
  if (clause !== undefined) {
    Object.assign(mark, { role: 'link', tabIndex: 0 }).dataset.clause = String(clause);
  }
  return mark;
}
