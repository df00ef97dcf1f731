// Reading everything, comparing versions, and the review table.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { useApp } from './support/app.mjs';
import { KEYS, until } from './support/driver.mjs';
import { docx, paragraphs, pdf } from './support/files.mjs';

const OLD = paragraphs('supply-agreement.md');
const NEW = OLD.filter((line) => !line.startsWith('10.4')).map((line) =>
  line.replace('capped at 12%', 'capped at 20%'),
);
const LAW = 'This Agreement is governed by the law of England and Wales';

describe('beyond one passage', () => {
  const app = useApp((app) => ({
    files: [app.write('old.pdf', pdf(OLD))],
    env: { PROVISO_CONTEXT_WINDOW: '2000' },
  }));
  const cells = async (state) => (await app.texts(`.cell[data-state=${state}]`)).length;
  const shareOf = (selector) =>
    app.run((css) => document.querySelector(css).offsetWidth / innerWidth, selector);

  test('reading everything shows its cost, sends every clause, and can say absent', async () => {
    await app.find('.attachment[data-state=ready]');
    await app.ask('Is there an audit right?', 'Not in the passages that I was given.');
    app.endpoint.requests = [];
    app.endpoint.reply = () => 'NO';
    await app.click('.turn button', 'Read everything');
    await app.find('dialog', 'requests and about');
    assert.deepEqual(app.endpoint.requests, []);
    await app.click('button', 'Start reading');
    await app.find('.turn .note', 'Every page was read');
    const sent = JSON.stringify(app.endpoint.requests);
    for (const words of ['public holiday', 'fair wear and tear', 'exclusive jurisdiction']) {
      assert.ok(sent.includes(words), words);
    }
  });

  test('a part that fails makes it incomplete, and is named', async () => {
    app.endpoint.reply = (message) => (message.includes('fair wear and tear') ? 400 : 'NO');
    await app.click('button', 'Ask again');
    await app.click('button', 'Start reading');
    await app.find('.turn .note', 'Incomplete');
    await app.find('.turn .note', 'Not read:');
  });

  test('two formats are compared by clause, and the changes can be asked about', async () => {
    await app.open(app.write('old.pdf', pdf(OLD)), app.write('new.docx', docx(NEW)));
    await app.click('button', 'Actions for new.docx');
    await app.click('[role=menuitem]', 'Compare versions');
    await app.find('.comparison', '2 changes');
    await app.find('.redline del.flag', '12');
    await app.find('.redline ins.flag', '20');
    await app.find('.redline[data-kind=removed]', 'product liability insurance');
    await app.assertAccessible();
    assert.equal(await shareOf('.comparison'), 1);
    await app.click('button', 'Next change');
    await app.click('button', 'Next change');
    await app.find('.redline[aria-current=true]', 'product liability insurance');
    await app.click('button', 'Filter the changes');
    await app.click('[role=menuitemradio]', 'Amount');
    await app.find('.redline ins.flag', '20');
    await app.click('button', 'Ask about the changes');
    await app.ask('What got worse?', 'The cap.');
    assert.match(app.endpoint.last, /capped at 12%.*capped at 20%/s);
    await app.click('button', 'Close the comparison');
  });

  test('a failed request fails only its own cell', async () => {
    app.endpoint.reply = (message) => {
      if (message.includes('Which law')) return `English law: "${LAW}".`;
      return message.includes('new.docx') ? 400 : 'These passages do not say.';
    };
    await app.click('[role=radio]', 'Table');
    await app.click('button', 'Choose questions');
    await app.type(
      'dialog textarea',
      `Which law governs?${KEYS.enter}Is there an audit of the Products?`,
    );
    await app.click('button', 'Use 2 questions');
    await app.click('button', 'Fill the table');
    await app.click('dialog button', 'Start');
    await app.find('button', 'Resume');
    assert.deepEqual(await Promise.all(['found', 'not_found', 'failed'].map(cells)), [2, 1, 1]);
    await app.assertAccessible();
  });

  test('the table has the whole window, and is sorted, filtered and crossed by keyboard', async () => {
    const files = async () => (await app.texts('[role=rowheader]')).map((text) => text.trim());
    assert.equal(await shareOf('.grid'), 1);
    await app.click('button', 'Actions for Is there an audit');
    await app.click('[role=menuitemradio]', 'Only: Failed');
    await app.find('button', '1 of 2 rows');
    assert.deepEqual(await files(), ['new.docx']);
    await app.click('button', '1 of 2 rows');
    await app.click('[role=columnheader] button', 'Document');
    assert.deepEqual(await files(), ['new.docx', 'old.pdf']);
    for (const key of [KEYS.down, KEYS.right, KEYS.right, KEYS.enter]) await app.press(key);
    await app.find('.detail [role=alert]');
    await app.click('[role=columnheader] button', 'Document');
  });

  test('a cell opens its highlighted passage', async () => {
    await app.click('.cell[data-state=found]');
    await app.find('.reader h2', 'new.docx');
    await app.highlights(LAW);
  });

  test('after a restart it resumes without asking finished cells again', async () => {
    await app.saved('"view":"table"');
    await app.restart({ env: { PROVISO_CONTEXT_WINDOW: '2000' } });
    app.endpoint.requests = [];
    app.endpoint.reply = () => 'NO';
    await app.click('button', 'Resume');
    await app.find('.tools', '0 of 4 reviewed');
    assert.equal(app.endpoint.requests.length, 1);
  });

  test('a column is read thoroughly, and the table is exported', async () => {
    await app.click('button', 'Actions for Is there an audit');
    await app.click('[role=menuitem]', 'Read everything');
    await app.click('dialog button', 'Start');
    await until('two absent cells', async () => (await cells('absent')) === 2);
    await app.click('button', 'Export');
    await app.click('[role=menuitem]', 'CSV');
    await app.chooseFile(join(app.home, 'table.csv'));
    await app.find('.toast', 'table.csv');
    assert.ok(readFileSync(join(app.home, 'table.csv'), 'utf8').includes(LAW));
  });

  test('Clear asks whether the table goes too', async () => {
    const clear = async (choice) => {
      await app.click('[role=radio]', 'Chat');
      await app.click('.context button', 'Clear');
      await app.click('dialog button', choice);
    };
    await clear('Cancel');
    await app.find('.turn', 'What got worse?');
    await clear('Keep the table');
    await app.find('.toast', 'The table, attachments');
    assert.ok(!app.stores('What got worse?'));
    await app.click('[role=radio]', 'Table');
    await app.find('.cell[data-state=found]', 'English law');
    await clear('Clear both');
    await until('the table to leave the disk', () => !app.stores('audit of the Products'));
    await app.click('[role=radio]', 'Table');
    await app.find('button', 'Choose questions');
  });
});
