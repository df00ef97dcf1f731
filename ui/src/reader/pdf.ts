/** pdf.js, set up to load only from the app's own files. It is fetched with the first PDF. */

import { getDocument, GlobalWorkerOptions } from 'pdfjs-dist/legacy/build/pdf.mjs';
import worker from 'pdfjs-dist/legacy/build/pdf.worker.min.mjs?url';
import { pieces, type Mark } from '../text/marks';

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
        ...parts.map(({ text, kinds, term }) => {
          if (!kinds) return text;
          const mark = Object.assign(document.createElement('mark'), {
            className: kinds,
            textContent: text,
          });
          if (term) mark.dataset.term = term;
          return mark;
        }),
      );
    }
  }
}
