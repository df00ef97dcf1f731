/** Scans in the PDF viewer: a picture becomes a page, and OCR's words become its text layer. */

import type { PageViewport } from 'pdfjs-dist';
import { TextLayer } from 'pdfjs-dist/legacy/build/pdf.mjs';
import type { ScannedWord } from '../ipc';

/** The engine's lengths are this many to a page's width. */
const UNITS = 10_000;
/** A wider gap, in ems, parts two cells or columns and is not highlighted. */
const WIDEST_SPACE = 1.5;
const PAGE_WIDTH = 595;
const MOST_PIXELS = 16e6;

/** Adds the words to a page's text layer, where they can be selected and marked as print can. */
export async function layWords(lines: ScannedWord[][], layer: HTMLElement, viewport: PageViewport) {
  const unit = viewport.width / UNITS;
  const inFile = ([x, y]: [number, number]) =>
    viewport.convertToPdfPoint(x * unit, y * unit) as [number, number];
  const itemOf = (word: ScannedWord, index: number, line: ScannedWord[]) => {
    const next = line[index + 1];
    const gap = next && Math.hypot(next.from[0] - word.to[0], next.from[1] - word.to[1]);
    const reaches = next && gap !== undefined && gap < WIDEST_SPACE * word.size;
    const [[x, y], [toX, toY]] = [inFile(word.from), inFile(reaches ? next.from : word.to)];
    const height = (word.size * unit) / viewport.scale;
    const angle = Math.atan2(toY - y, toX - x);
    const [cos, sin] = [height * Math.cos(angle), height * Math.sin(angle)];
    return {
      str: next ? `${word.text} ` : word.text,
      dir: 'ltr',
      transform: [cos, sin, -sin, cos, x, y],
      width: Math.hypot(toX - x, toY - y),
      height,
      fontName: 'scan',
      hasEOL: !next,
    };
  };
  const textContentSource = {
    items: lines.flatMap((line) => line.map(itemOf)),
    styles: { scan: { fontFamily: 'serif', ascent: 0.8, descent: -0.2, vertical: false } },
    lang: null,
  };
  await new TextLayer({ textContentSource, container: layer, viewport }).render();
  // pdf.js steadies a selection with this element, which must come last.
  layer.append(...layer.querySelectorAll('.endOfContent'));
}

/** Rejects if the webview cannot decode the picture. */
export async function pdfOfPicture(bytes: Uint8Array<ArrayBuffer>): Promise<Uint8Array> {
  const picture = await createImageBitmap(new Blob([bytes]));
  const scale = Math.min(1, Math.sqrt(MOST_PIXELS / (picture.width * picture.height)));
  const [width, height] = [Math.ceil(picture.width * scale), Math.ceil(picture.height * scale)];
  const canvas = new OffscreenCanvas(width, height);
  const paper = canvas.getContext('2d');
  if (paper) paper.fillStyle = 'white';
  paper?.fillRect(0, 0, width, height);
  paper?.drawImage(picture, 0, 0, width, height);
  picture.close();
  const jpeg = await canvas.convertToBlob({ type: 'image/jpeg', quality: 0.95 });

  const pageHeight = ((PAGE_WIDTH * height) / width).toFixed(2);
  const content = `${PAGE_WIDTH} 0 0 ${pageHeight} 0 0 cm /Picture Do`;
  // pdf.js finds the objects without a table of their offsets.
  const head = `%PDF-1.4
1 0 obj << /Type /Catalog /Pages 2 0 R >> endobj
2 0 obj << /Type /Pages /Kids [3 0 R] /Count 1 >> endobj
3 0 obj << /Type /Page /Parent 2 0 R /MediaBox [0 0 ${PAGE_WIDTH} ${pageHeight}] /Contents 4 0 R
  /Resources << /XObject << /Picture 5 0 R >> >> >> endobj
4 0 obj << /Length ${content.length} >> stream\n${content}\nendstream endobj
5 0 obj << /Subtype /Image /Width ${width} /Height ${height} /ColorSpace /DeviceRGB
  /BitsPerComponent 8 /Filter /DCTDecode /Length ${jpeg.size} >> stream\n`;
  const tail = '\nendstream endobj\ntrailer << /Root 1 0 R >>\n%%EOF\n';
  return new Uint8Array(await new Blob([head, jpeg, tail]).arrayBuffer());
}
