// A question about every contract, its column of the table, and the user's review of that.

import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { useApp } from './support/app.mjs';
import { KEYS, until } from './support/driver.mjs';

const CONTRACTS = {
  'alder.txt': ["Supplier's total liability shall not exceed $5,000.", 'must not subcontract'],
  'birch.txt': ['Liability stops at $900.', 'may subcontract'],
};
const text = ([cap, duty]) => `SUPPLY AGREEMENT\n\n1. ${cap}\n\n2. Supplier ${duty} the work.\n`;

describe('a row for each contract', () => {
  const app = useApp((app) => ({
    files: Object.entries(CONTRACTS).map(([name, clauses]) => app.write(name, text(clauses))),
  }));
  const files = async () =>
    (await app.texts('.turn:last-of-type .rows .file')).map((it) => it.trim());

  test('key terms answer with no request, and a model fills the rest', async () => {
    await app.find('.attachment[data-state=ready]', 'birch.txt');
    await app.ask('Which contracts have no liability cap?');
    await app.find('.rows li[data-state=not_found]', 'birch.txt');
    assert.deepEqual([await files(), app.endpoint.requests], [['birch.txt', 'alder.txt'], []]);
    await app.assertAccessible();

    app.endpoint.reply = (message) =>
      /\$900[^]*liability capped/.test(message) ? 'Liability stops at $900. [#1]' : 'NOT_FOUND';
    await app.click('button', 'Fill in with a model');
    await app.click('dialog button', 'Start');
    await app.find('.rows li[data-state=found]', 'Found by a model');
    await app.click('.context button', 'Clear');
    await app.click('dialog button', 'Clear both');
    await app.gone('.turn');
  });

  test('any other question shows its cost first, and its rows open their clauses', async () => {
    app.endpoint.requests = [];
    app.endpoint.reply = (message) =>
      message.includes('must not')
        ? 'No, it must not subcontract. [#1]'
        : 'Yes, it may subcontract. [#1]';
    await app.type('#question', `Which of these contracts allow subcontracting?${KEYS.enter}`);
    await app.find('dialog', '2 requests');
    assert.deepEqual(app.endpoint.requests, []);
    await app.click('dialog button', 'Start');
    await app.find('.turn .count', '1 yes; 1 no');
    await app.click('.rows [data-state=yes] .open');
    await app.highlights('2. Supplier may subcontract the work.');
  });

  test('cells are reviewed and corrected by keyboard, and a changed file flags them', async () => {
    await app.click('button', 'Open the table');
    await app.click('.cell', 'must not');
    await app.keys('c');
    await app.find('.detail textarea');
    await app.keys([...'Yes, by letter', KEYS.enter]);
    await app.find('.cell:focus', 'Yes, by letter');
    await app.keys([KEYS.down, 'r']);
    await app.find('.tools', '2 of 2 reviewed');
    await app.find('.reader h2', 'birch.txt');
    await app.assertAccessible();

    app.write('alder.txt', text(['There is no cap.', 'may not assign']));
    // So little of it is left that Proviso asks, and keeps the work aside meanwhile.
    await app.click('[role=radio]', 'Chat');
    await app.click('.question button', 'A new version');
    await app.click('[role=radio]', 'Table');
    await app.click('.cell', 'File changed');
    await app.click('.detail button', 'Undo the correction');
    await until('the correction to leave the disk', () => !app.stores('by letter'));
  });
});
