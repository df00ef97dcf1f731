// Getting about: views, many files, the reading position, and the keyboard.

import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { useApp } from './support/app.mjs';
import { KEYS, until } from './support/driver.mjs';
import { paragraphs, pdf } from './support/files.mjs';

const LAW = 'This Agreement is governed by the law of England and Wales';

describe('a day’s work', () => {
  const app = useApp((app) => ({
    files: [app.write('supply.pdf', pdf(paragraphs('supply-agreement.md')))],
  }));
  /** How far down the document the view is, in pages. */
  const depth = () =>
    app.run(() => {
      const pdf = document.querySelector('.pdf');
      return pdf.scrollTop / pdf.querySelector('.page').offsetHeight;
    });
  const reaches = (pages) =>
    until(`${pages} pages down`, async () => Math.abs((await depth()) - pages) < 0.05);

  test('a document takes the whole window, and its outline follows the page', async () => {
    await app.find('.textLayer', 'Component Supply Agreement');
    await app.press(KEYS.control, '2');
    await until('the whole width', () =>
      app.run(() => document.querySelector('.reader').offsetWidth === innerWidth),
    );
    await app.press(KEYS.pageDown);
    await until('the page to move', async () => (await depth()) > 0.3);
    for (const [heading, above] of [
      ['5. Late delivery', 'Delivery'],
      ['7. Price and payment', 'Inspection and warranty'],
    ]) {
      const scrollTo = (it, gap) => {
        it.scrollIntoView();
        it.closest('.pdf').scrollTop -= gap;
      };
      await app.run(scrollTo, await app.find('.textLayer span', heading), 120);
      await app.find('.reader nav .current', above);
      await app.run(scrollTo, await app.find('.textLayer span', heading), 20);
      await app.find('.reader nav .current', heading);
    }
    await app.assertAccessible();
  });

  test('the outline is one stop for Tab, and F6 leads from pane to pane', async () => {
    const focusOn = (selector) =>
      until(`the focus on ${selector}`, () =>
        app.run((selector) => document.activeElement.matches(selector), selector),
      );
    await app.click('.reader nav button', 'Late delivery');
    for (const key of [KEYS.down, KEYS.enter]) await app.press(key);
    await app.find('.reader nav .current', 'Inspection and warranty');
    for (const key of [KEYS.tab, KEYS.tab]) await app.press(key);
    await focusOn('.pdf');
    await app.press(KEYS.control, '1');
    await focusOn('#question');
    for (const selector of ['.pdf', '.session', '[role=radio]', '#question']) {
      await app.press(KEYS.f6);
      await focusOn(selector);
    }
  });

  test('a reference in a PDF previews its clause, and leads to it', async () => {
    await app.type('.reader .pages input', `${KEYS.control}a${KEYS.control}2${KEYS.enter}`);
    await app.run((it) => it.focus(), await app.find('.textLayer .reference', '5.1'));
    await app.find('[role=tooltip]', 'liquidated damages of 1.5%');
    await app.press(KEYS.enter);
    await app.find('.reader button', 'Back');
  });

  test('so does one in an answer, but not one to a statute', async () => {
    await app.ask('Where is the cap?', 'See Section 10.3, and Section 5 of the Companies Act.');
    await app.find('.answer .reference');
    assert.deepEqual(
      (await app.texts('.answer .reference')).map((text) => text.trim()),
      ['10.3'],
    );
    await app.click('.answer .reference');
    await app.find('.textLayer', 'total liability in a Contract Year');
  });

  test('Back returns from a citation', async () => {
    await app.ask('Which law governs?', `"${LAW}".`);
    await app.run(() => (document.querySelector('.pdf').scrollTop = 1100));
    await app.screenshot();
    const before = await depth();
    await app.click('.citation .open');
    await app.highlights(LAW);
    await app.click('.reader button', 'Back');
    await reaches(before);
  });

  test('the reading position survives another session, and a restart', async () => {
    const before = await depth();
    await app.press(KEYS.control, 'n');
    await app.find('h2', 'Ask your contracts');
    await app.press(KEYS.control, 'k');
    for (const key of [KEYS.down, KEYS.down, KEYS.enter]) await app.press(key);
    await app.find('.turn', 'Which law governs?');
    await reaches(before);
    await app.saved('"viewing":1');
    await app.restart();
    await reaches(before);
  });

  test('many files are counted, folded away and filtered', async () => {
    for (let n = 1; n <= 40; n++)
      app.write(`leases/lease ${n}.txt`, `1. Rent\n\nIt is ${n} pounds.`);
    await app.restart({ files: [`${app.home}/files/leases`] });
    await app.click('.sources button', '40 files');
    await app.gone('.sources [role=status]');
    await app.find('.attachment');
    assert.ok((await app.texts('.attachment')).length < 40);
    await app.type('.sources input:not([type])', 'LEASE 37');
    await app.click('.attachment > button.grow', 'lease 37.txt');
    await app.find('.reader .block', '37 pounds');
    await app.type(
      '.sources input:not([type])',
      `${KEYS.control}a${KEYS.control}is  12 POUNDS${KEYS.enter}`,
    );
    await app.find('.sources', 'In the text of 1 of 40 files');
    await app.click('.attachment > button.grow', 'lease 12.txt');
    await app.find('.reader mark.current', '12 pounds');
    await app.assertAccessible();
  });

  test('a folder picks up a new file, and is detached whole', async () => {
    app.write('leases/lease 41.txt', '1. Rent\n\nIt is 41 pounds.');
    await app.find('.sources', '41 files');
    await app.click('.sources .bar > [aria-haspopup]');
    await app.click('[role=menuitem]', 'Detach the folder leases');
    await app.click('dialog button', 'Detach');
    await app.gone('.sources');
  });
});
