/** pdf.js, set up to load only from the app's own files. It is fetched with the first PDF. */

import { getDocument, GlobalWorkerOptions, TextLayer } from 'pdfjs-dist/legacy/build/pdf.mjs';
import type { PDFDocumentProxy } from 'pdfjs-dist';
import worker from 'pdfjs-dist/legacy/build/pdf.worker.min.mjs?url';
// After pdf.js, which it takes from a global.
import { TextLayerBuilder } from 'pdfjs-dist/legacy/web/pdf_viewer.mjs';

const PAGES_MEASURED = 3;
const LEAST_LETTERS = 500;

GlobalWorkerOptions.workerSrc = worker;

/**
 * WebKitGTK rounds each letter's width to a pixel, which moves a mark by a letter or two, and
 * differently at each zoom. So the text layer is measured and set this many times too large, and
 * then scaled down.
 */
export const ENLARGED = 12;
const { render } = TextLayerBuilder.prototype;
TextLayerBuilder.prototype.render = function (options) {
  return render.call(this, { ...options, viewport: options.viewport.clone({ scale: ENLARGED }) });
};

// The widths of most contracts' letters, which a Linux desktop's generic faces do not have.
TextLayer.fontFamilyMap.set('serif', '"Times New Roman", "Liberation Serif", serif');
TextLayer.fontFamilyMap.set('sans-serif', '"Liberation Sans", sans-serif');
const folder = (name: string) => new URL(`/pdf/${name}/`, location.href).href;
const sans = `url(${folder('standard_fonts')}LiberationSans-Regular.ttf)`;
document.fonts.add(await new FontFace('Liberation Sans', sans).load());

export function openPdf(data: Uint8Array, password?: string) {
  return getDocument({
    data,
    password,
    // Linux answers any font's name with some font, whose letters then overlap.
    useSystemFonts: !navigator.userAgent.includes('Linux'),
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
