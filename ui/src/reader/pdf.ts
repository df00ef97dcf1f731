/** pdf.js, set up to load only from the app's own files. It is fetched with the first PDF. */

import { getDocument, GlobalWorkerOptions } from 'pdfjs-dist/legacy/build/pdf.mjs';
import type { PDFDocumentProxy } from 'pdfjs-dist';
import worker from 'pdfjs-dist/legacy/build/pdf.worker.min.mjs?url';
import { pieces, type Mark } from '../text/marks';

const PAGES_MEASURED = 3;
const LEAST_LETTERS = 500;

GlobalWorkerOptions.workerSrc = worker;

export function openPdf(data: Uint8Array, password?: string) {
  const folder = (name: string) => new URL(`/pdf/${name}/`, location.href).href;
  return getDocument({
    data,
    password,
    cMapUrl: folder('cmaps'),
    standardFontDataUrl: folder('standard_fonts'),
    wasmUrl: folder('wasm'),
  });
}

/** Where the text of the first pages starts and ends, as shares of the page's width. */
export async function textWidth(pdf: PDFDocumentProxy): Promise<[number, number]> {
  let [left, right, letters] = [1, 0, 0];
  for (let number = 1; number <= Math.min(pdf.numPages, PAGES_MEASURED); number++) {
    const page = await pdf.getPage(number);
    const viewport = page.getViewport({ scale: 1 });
    const { items } = await page.getTextContent();
    for (const item of items) {
      if (!('str' in item) || !item.str.trim()) continue;
      const [x = 0] = viewport.convertToViewportPoint(item.transform[4], item.transform[5]);
      left = Math.min(left, x / viewport.width);
      right = Math.max(right, (x + item.width) / viewport.width);
      letters += item.str.length;
    }
  }
  // A scan's few words, such as a stamp's, say nothing of its margins.
  const isText = letters > LEAST_LETTERS && right - left > 0.5;
  return isText ? [Math.max(0, left), Math.min(1, right)] : [0, 1];
}

/** The selectable text that pdf.js lays over a page. */
export class PageText {
  readonly text: string;
  readonly #runs: { element: Element; start: number; end: number; marked: boolean }[] = [];

  constructor(layer: Element) {
    let text = '';
    for (const element of layer.querySelectorAll('span[role=presentation], br')) {
      const start = text.length;
      text += element.tagName === 'BR' ? '\n' : element.textContent;
      if (element.tagName !== 'BR')
        this.#runs.push({ element, start, end: text.length, marked: true });
    }
    this.text = text;
  }

  elementAt(offset: number) {
    return this.#runs.find((run) => run.end > offset)?.element;
  }

  paint(marks: Mark[]) {
    for (const run of this.#runs) {
      const parts = pieces(this.text, run, marks);
      const marked = parts.some((piece) => piece.kinds);
      if (!marked && !run.marked) continue;
      run.marked = marked;
      run.element.replaceChildren(
        ...parts.map(({ text, kinds, term, clause }) => {
          if (!kinds) return text;
          const mark = Object.assign(document.createElement('mark'), {
            className: kinds,
            textContent: text,
          });
          if (term) mark.dataset.term = term;
          if (clause !== undefined) {
            Object.assign(mark, { role: 'link', tabIndex: 0 }).dataset.clause = String(clause);
          }
          return mark;
        }),
      );
    }
  }
}
