// Pages that are more than running text: scans, and tables with merged cells.

import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { useApp } from './support/app.mjs';
import { KEYS, until } from './support/driver.mjs';
import { docx, scannedPdf, table } from './support/files.mjs';

const [WIDTH, HEIGHT] = [1200, 400];
const LINES = [
  '1. The Tenant shall pay the rent monthly.',
  '2. The Landlord shall insure the building against fire.',
  '3. Either party may give written notice.',
];
const QUOTE = 'Landlord shall insure the building against';

/** Runs in the window: a picture of the lines, and where the quote is printed in it. */
function photograph(type, width, height, lines, quote) {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const pen = canvas.getContext('2d');
  pen.fillStyle = 'white';
  pen.fillRect(0, 0, width, height);
  Object.assign(pen, { fillStyle: 'black', font: '36px sans-serif' });
  lines.forEach((line, index) => pen.fillText(line, 60, 100 + 90 * index));
  const left = 60 + pen.measureText(lines[1].split(quote)[0]).width;
  const place = { left, right: left + pen.measureText(quote).width, middle: 180 };
  return { data: canvas.toDataURL(type).split(',')[1], place };
}

/** Runs in the window: the highlight's bounds, in the pixels of a picture so wide. */
function highlighted(width) {
  const page = document.querySelector('.page').getBoundingClientRect();
  const marks = [...document.querySelectorAll('mark.quote')].map((it) =>
    it.getBoundingClientRect(),
  );
  const scale = width / page.width;
  return {
    left: (marks[0].left - page.left) * scale,
    right: (marks.at(-1).right - page.left) * scale,
    middle: (marks[0].top + marks[0].height / 2 - page.top) * scale,
  };
}

describe('a page', () => {
  const app = useApp();

  for (const [name, type, fileOf] of [
    ['lease.png', 'image/png', (picture) => picture],
    ['lease.pdf', 'image/jpeg', (picture) => scannedPdf(picture, WIDTH, HEIGHT)],
  ]) {
    test(`of the scan ${name} has a quote highlighted where it is printed`, async () => {
      const { data, place } = await app.run(photograph, type, WIDTH, HEIGHT, LINES, QUOTE);
      await app.open(app.write(name, fileOf(Buffer.from(data, 'base64'))));
      await app.ask(`Who insures, in ${name}?`, `The "${QUOTE}".`);
      await app.click('.citation.warn .open');
      await app.highlights(QUOTE);
      const shown = await app.run(highlighted, WIDTH);
      for (const side of Object.keys(place)) {
        assert.ok(Math.abs(shown[side] - place[side]) < 12, JSON.stringify({ shown, place }));
      }
    });
  }

  test('of Word keeps its merged cells whole, and its blank ones blank', async () => {
    const fees = table([
      ['Region', 'Plan', 'Setup', 'Monthly'],
      [['North', '<w:vMerge w:val="restart"/>'], 'Basic', '', '40'],
      [['', '<w:vMerge/>'], ['Bespoke', '<w:gridSpan w:val="2"/>'], '90'],
    ]);
    await app.open(app.write('fees.docx', docx(['1. Fees', fees])));
    await app.find('.reader td', 'Bespoke');
    const cells = await app.run(() =>
      [...document.querySelectorAll('.reader tr + tr td')].map(
        (cell) => `${cell.textContent.trim()} ${cell.rowSpan}x${cell.colSpan}`,
      ),
    );
    assert.deepEqual(cells, ['North 2x1', 'Basic 1x1', ' 1x1', '40 1x1', 'Bespoke 1x2', '90 1x1']);

    // The text says "North" in each of its rows.
    await app.press(KEYS.control, 'f');
    await app.type('.find input', 'North');
    await app.find('.find', '1 / 2');
    await app.press(KEYS.enter);
    await app.find('.find', '2 / 2');
    await until('the match', async () => (await app.texts('td mark.current')).length === 1);
  });

  test('of Word is taken up again in the middle of a long table', async () => {
    const rows = Array.from({ length: 40 }, (_, n) => [
      `Item ${n}`,
      'A long description. '.repeat(12),
    ]);
    const firstInView = () =>
      app.run(() => {
        const top = document.querySelector('.reader .text').getBoundingClientRect().top;
        const rows = [...document.querySelectorAll('.reader tr')];
        return rows.find((row) => row.getBoundingClientRect().bottom > top + 40).cells[0].innerText;
      });
    await app.open(app.write('items.docx', docx(['1. Items', table(rows)])));
    await app.run((it) => it.scrollIntoView(), await app.find('.reader td', 'Item 25'));
    await app.screenshot();
    await app.click('.session', 'fees.docx');
    await app.find('.reader td', 'Bespoke');
    await app.click('.session', 'items.docx');
    await until('the same row', async () => (await firstInView()) === 'Item 25');
  });
});
