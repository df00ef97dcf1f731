import assert from 'node:assert/strict';
import { renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { ROOT, useApp } from './support/app.mjs';
import { KEYS, until } from './support/driver.mjs';
import { docx, paragraphs, pdf, sample } from './support/files.mjs';

const ENGLISH = paragraphs('supply-agreement.md');
const LAW = 'This Agreement is governed by the law of England and Wales';
const CAP =
  "each party's total liability in a Contract Year shall not exceed the greater of £750,000 and 125%";

describe('reading beside the conversation', () => {
  const app = useApp((app) => ({ files: [app.write('supply.pdf', pdf(ENGLISH))] }));

  const boxOf = async (selector, words) =>
    app.run((element) => element.getBoundingClientRect().toJSON(), await app.find(selector, words));

  test('a citation opens its page of an English PDF, highlighted across lines', async () => {
    await app.find('.textLayer', 'Component Supply Agreement');
    await app.ask(
      'Is liability capped?',
      `Yes: "${CAP}". Also "the Supplier is never liable for anything".`,
    );
    await app.find('.citation.bad', 'not found in the document');
    await app.click('.citation .open', 'clause 10.3');
    await app.highlights(CAP);
    await app.find('.strip button');
    await app.assertAccessible();
  });

  test('the highlight leaves the quote readable, and keeps its length when zoomed', async () => {
    const isTint = ([red, , blue]) => red > 230 && blue < 200;
    const isInk = ([red, green]) => red < 170 && green < 170;
    const readable = () =>
      until('ink inside the highlight', async () => {
        const marks = await app.pixels('.textLayer mark.quote');
        const share = (test) => marks.flat().filter(test).length / marks.flat().length;
        assert.ok(share(isTint) > 0.5 && share(isInk) > 0.04, `${share(isTint)} ${share(isInk)}`);
        return true;
      });
    const length = () =>
      app.run(() => {
        const marks = [...document.querySelectorAll('.textLayer mark.quote')];
        const width = (element) => element.getBoundingClientRect().width;
        return marks.reduce((sum, mark) => sum + width(mark) / width(mark.closest('.page')), 0);
      });
    await readable();
    const before = await length();
    for (const key of '===') await app.press(KEYS.control, key);
    await app.find('.reader .bar', '150%');
    await until('the same length', async () => Math.abs((await length()) / before - 1) < 0.02);
    await app.press(KEYS.control, '0');
    await app.click('.citation .open', 'clause 10.3');
    await app.highlights(CAP);
    await readable();
  });

  test('text selected in a PDF is pinned with its place', async () => {
    const { left, right, top, height } = await boxOf(
      '.textLayer span',
      'product liability insurance',
    );
    const y = top + height / 2;
    await app.point({ x: left + 1, y }, { x: (left + right) / 2, y }, { x: right - 1, y });
    await app.click('.selection button', 'Pin');
    await app.find('.pin', 'product liability insurance');
    await app.ask('What did I pin?', 'A clause.');
    assert.match(app.endpoint.requests.at(-1)[0].content, /supply\.pdf, 10\.4, p\. \d/);
  });

  test('a citation is highlighted in a Chinese PDF', async () => {
    const quote = '任何一方均可向甲方住所地有管辖权的人民法院提起诉讼';
    await app.open(app.write('采购合同.pdf', pdf(paragraphs('采购合同.md'))));
    await app.ask('Where are disputes heard?', `合同约定：“${quote}”。`);
    await app.click('.citation .open', '12.2');
    await app.highlights(quote);
  });

  test('a citation is highlighted in a DOCX, whose far end was not drawn before', async () => {
    await app.open(app.write('supply.docx', docx(ENGLISH)));
    await app.find('.reader .block', 'Definitions');
    assert.ok(!(await app.texts('.reader .block')).join().includes(LAW));
    await app.ask('Which law governs?', `> ${LAW}`);
    await app.click('.citation .open', 'clause 14.1');
    await app.highlights(LAW);
  });

  test('a defined term shows its meaning', async () => {
    const term = await app.find('mark.term', 'Business Day');
    await app.run((it) => it.scrollIntoView({ block: 'center' }), term);
    // Scrolling dismisses the tip, and the list may still be settling.
    const tip = await until('a tooltip', async () => {
      const { x, y, width, height } = await app.run((it) => it.getClientRects()[0].toJSON(), term);
      await app.point({ x: 0, y: 0 });
      await app.point({ x: x + width / 2, y: y + height / 2 });
      return until('it to show', async () => (await app.texts('[role=tooltip]'))[0], 2000);
    });
    assert.match(tip, /a day other than a Saturday/);
  });

  test('a selected clause is explained on its own', async () => {
    app.endpoint.reply = () => 'English law applies.';
    await app.click('.number', '14.1');
    await app.click('.selection button', 'Explain');
    await app.find('.turn', 'Isolated, not saved');
    assert.ok(app.endpoint.last.includes(LAW));
    assert.doesNotMatch(app.endpoint.last, /Which law governs|liquidated/);
  });

  test('find and the outline lead to a clause', async () => {
    await app.press(KEYS.control, 'f');
    await app.type('.find input', 'LIQUIDATED damages');
    await app.find('.find', '1 / 2');
    await app.press(KEYS.enter);
    await app.find('mark.current', 'Liquidated damages');
    await app.click('button', 'Outline');
    await app.click('.reader nav button', 'Termination');
    await app.find('.reader .block', 'becomes insolvent');
    await app.assertAccessible();
  });

  test('a changed file is noticed, and its old citations say so', async () => {
    const text = sample('supply-agreement.md');
    await app.open(app.write('changing/terms.md', text));
    await app.ask('Which law governs?', `"${LAW}"`);
    app.write('changing/terms.md', text.replace('law of England and Wales', 'law of Scotland'));
    await app.find('.attachment .badge', 'Changed');
    await app.find('.citation', 'earlier version');
    await app.click('.reader button', 'What changed?');
    await app.find('.redline ins', 'Scotland');
    await app.click('button', 'Close the comparison');
  });

  test('a missing file is named, and can be found again', async () => {
    const elsewhere = join(app.home, 'found.md');
    renameSync(join(app.home, 'files/changing/terms.md'), elsewhere);
    rmSync(join(app.home, 'files/changing'), { recursive: true });
    await app.find('.attachment .badge', 'Missing');
    await app.click('.reader button', 'Locate file');
    await app.chooseFile(elsewhere);
    await app.find('.attachment[data-state=ready]', 'found.md');
  });

  test('a locked PDF takes the focus, so that its password is never a draft', async () => {
    const focused = () =>
      until('the password box', () => app.run(() => document.activeElement.type === 'password'));
    await app.click('.composer button', 'Attach files');
    await app.chooseFile(join(ROOT, 'tests/scenarios/fixtures/locked.pdf'));
    await focused();
    await app.keys(`barley${KEYS.enter}`);
    await app.find('.reader [role=alert]');
    await focused();
    await app.keys(`sesame${KEYS.enter}`);
    await app.find('.textLayer', 'armadillo');
    assert.equal(await app.run(() => document.querySelector('#question').value), '');
    assert.ok(!app.stores('sesame') && !app.stores('barley'));
  });

  test('a broken file is refused with its cause, and the draft stays', async () => {
    await app.type('#question', 'half a thought');
    await app.click('.composer button', 'Attach files');
    await app.chooseFile(app.write('empty.pdf', ''));
    await app.find('.toast', 'empty.pdf is empty');
    await until('the draft', () =>
      app.run(() => document.querySelector('#question').value === 'half a thought'),
    );
  });
});
