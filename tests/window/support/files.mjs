// Small PDF and DOCX files, made from lines of text.

import { readFileSync } from 'node:fs';
import { crc32 } from 'node:zlib';

export const sample = (name) =>
  readFileSync(new URL(`../../../assets/samples/${name}`, import.meta.url), 'utf8');

/** A sample's paragraphs, without their Markdown. */
export const paragraphs = (name) =>
  sample(name)
    .split('\n')
    .filter((line) => line && !/^[|*]/.test(line))
    .map((line) => line.replace(/^#+ /, ''));

const isChinese = (text) => /[\u4e00-\u9fff]/.test(text);

// The Chinese font is not embedded, so a viewer needs its character maps to show a word.
const FONTS = {
  latin: '<< /Type /Font /Subtype /Type1 /BaseFont /Times-Roman /Encoding /WinAnsiEncoding >>',
  chinese: `<< /Type /Font /Subtype /Type0 /BaseFont /STSong-Light /Encoding /UniGB-UCS2-H
    /DescendantFonts [<< /Type /Font /Subtype /CIDFontType0 /BaseFont /STSong-Light /W [1 95 500]
      /CIDSystemInfo << /Registry (Adobe) /Ordering (GB1) /Supplement 4 >>
      /FontDescriptor << /Type /FontDescriptor /FontName /STSong-Light /Flags 6 /ItalicAngle 0
        /FontBBox [-25 -254 1000 880] /Ascent 880 /Descent -120 /CapHeight 880 /StemV 93 >> >>] >>`,
};

export function pdf(paragraphs) {
  const chinese = paragraphs.some(isChinese);
  const wrap = (text) => text.match(chinese ? /.{1,38}/g : /\S.{0,92}(?=\s|$)/g);
  const hex = (line) =>
    (chinese ? Buffer.from(line, 'utf16le').swap16() : Buffer.from(line, 'latin1')).toString('hex');

  const pages = [];
  let y = 0;
  for (const lines of paragraphs.map(wrap)) {
    if (y - lines.length * 16 < 70) {
      pages.push('');
      y = 770;
    }
    for (const line of lines) {
      pages[pages.length - 1] += `BT /F 11.5 Tf 70 ${y} Td <${hex(line)}> Tj ET\n`;
      y -= 16;
    }
    y -= 12;
  }

  const kids = pages.map((_, index) => `${4 + index * 2} 0 R`).join(' ');
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    `<< /Type /Pages /Kids [${kids}] /Count ${pages.length} >>`,
    chinese ? FONTS.chinese : FONTS.latin,
    ...pages.flatMap((content, index) => [
      `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Contents ${5 + index * 2} 0 R
        /Resources << /Font << /F 3 0 R >> >> >>`,
      `<< /Length ${content.length} >>\nstream\n${content}\nendstream`,
    ]),
  ];
  return pdfOf(objects);
}

/** A page that is only a picture, stored on its side and turned upright as scanners do. */
export function scannedPdf(jpeg, width, height) {
  const content = `0 ${width / 3} -${height / 3} 0 ${height / 3} 0 cm /P Do`;
  const file = pdfOf([
    '<< /Type /Catalog /Pages 2 0 R >>',
    '<< /Type /Pages /Kids [3 0 R] /Count 1 >>',
    `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 ${height / 3} ${width / 3}] /Rotate 90
      /Contents 4 0 R /Resources << /XObject << /P 5 0 R >> >> >>`,
    `<< /Length ${content.length} >>\nstream\n${content}\nendstream`,
    `<< /Subtype /Image /Width ${width} /Height ${height} /ColorSpace /DeviceRGB /BitsPerComponent 8
      /Filter /DCTDecode /Length ${jpeg.length} >>\nstream\n${jpeg.toString('latin1')}\nendstream`,
  ]);
  return Buffer.from(file, 'latin1');
}

function pdfOf(objects) {
  let file = '%PDF-1.4\n';
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  objects.forEach((object, index) => {
    table += `${String(file.length).padStart(10, '0')} 00000 n \n`;
    file += `${index + 1} 0 obj\n${object}\nendobj\n`;
  });
  const trailer = `trailer\n<< /Size ${objects.length + 1} /Root 1 0 R >>`;
  return `${file}${table}${trailer}\nstartxref\n${file.length}\n%%EOF\n`;
}

const paragraph = (text) => `<w:p><w:r><w:t>${text}</w:t></w:r></w:p>`;

/** A Word table. A cell is its text, or its text and its properties as XML. */
export function table(rows) {
  const cell = (it) => {
    const [text, properties = ''] = [it].flat();
    return `<w:tc><w:tcPr>${properties}</w:tcPr>${paragraph(text)}</w:tc>`;
  };
  return {
    xml: `<w:tbl>${rows.map((row) => `<w:tr>${row.map(cell).join('')}</w:tr>`).join('')}</w:tbl>`,
  };
}

/** `comments` are pairs of an author and what they said. */
export function docx(blocks, comments = []) {
  const SCHEMAS = 'http://schemas.openxmlformats.org';
  const body = blocks.map((block) => block.xml ?? paragraph(block)).join('');
  const comment = ([author, text], id) =>
    `<w:comment w:id="${id}" w:author="${author}">${paragraph(text)}</w:comment>`;
  return zip({
    ...(comments.length && {
      'word/comments.xml': `<w:comments xmlns:w="${SCHEMAS}/wordprocessingml/2006/main">${comments.map(comment).join('')}</w:comments>`,
    }),
    '[Content_Types].xml': `<Types xmlns="${SCHEMAS}/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Override PartName="/word/document.xml" ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"/></Types>`,
    '_rels/.rels': `<Relationships xmlns="${SCHEMAS}/package/2006/relationships"><Relationship Id="r" Type="${SCHEMAS}/officeDocument/2006/relationships/officeDocument" Target="word/document.xml"/></Relationships>`,
    'word/document.xml': `<w:document xmlns:w="${SCHEMAS}/wordprocessingml/2006/main"><w:body>${body}</w:body></w:document>`,
  });
}

/** An archive with nothing compressed. */
function zip(files) {
  const u16 = (n) => Buffer.from(Uint16Array.of(n).buffer);
  const u32 = (n) => Buffer.from(Uint32Array.of(n).buffer);
  const [entries, directory] = [[], []];
  for (const [name, data] of Object.entries(files).map((pair) => pair.map((s) => Buffer.from(s)))) {
    const sizes = [crc32(data), data.length, data.length].map(u32);
    const header = [u16(20), Buffer.alloc(8), ...sizes, u16(name.length), u16(0)];
    const offset = u32(Buffer.concat(entries).length);
    directory.push(u32(0x02014b50), u16(20), ...header, Buffer.alloc(10), offset, name);
    entries.push(u32(0x04034b50), ...header, name, data);
  }
  const [body, index] = [entries, directory].map((parts) => Buffer.concat(parts));
  const count = u16(Object.keys(files).length);
  const end = [u32(0x06054b50), u32(0), count, count, u32(index.length), u32(body.length), u16(0)];
  return Buffer.concat([body, index, ...end]);
}
