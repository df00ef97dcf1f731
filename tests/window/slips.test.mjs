// Slips on opening a contract. No model is asked.

import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { useApp } from './support/app.mjs';
import { until } from './support/driver.mjs';

const blanks = Array.from({ length: 60 }, (_, n) => `2.${n + 1} Lot ${n + 1} costs $____ a year.`);
const DRAFT = `LEASE

This Lease is between Alder Estates Ltd (the "Landlord") and 𠮷 Foods Ltd (the "Tenant").

1. Term

1.1 Either party may end it on sixty (90) days' notice, subject to clause 7.2.

2. Rent

${blanks.join('\n\n')}
`;

describe('slips', () => {
  const app = useApp((app) => ({ files: [app.write('draft.txt', DRAFT)] }));
  const rows = async () => (await app.texts('.slips li')).length;

  test('a draft opens with its gravest slips, each a click from its words', async () => {
    await app.click('.slips li button', 'The words say 60, and the figures say 90.');
    await app.find('.reader mark.quote');
    assert.deepEqual(await app.texts('.reader mark.quote'), ['sixty (90)']);
    assert.equal(await rows(), 3);
    await app.assertAccessible();
  });

  test('a long list unfolds a page at a time, and can be filtered by kind', async () => {
    await app.click('.slips footer button', 'Show 50 more');
    await until('a page more', async () => (await rows()) === 53);
    await app.click('.slips .kind', 'References');
    await until('one kind', async () => (await rows()) === 1);
    await app.find('.slips li', 'There is no clause 7.2.');
  });

  test('a dismissed slip stays away after a restart, until it is restored', async () => {
    await app.click('.slips li button[aria-label^=Dismiss]');
    await app.find('button', 'Restore 1 dismissed');
    await app.restart();
    await app.click('button', 'Restore 1 dismissed');
    await app.find('.slips li', 'There is no clause 7.2.');
  });

  test('a clean contract says what was checked', async () => {
    await app.open(app.write('clean.txt', 'This Lease is governed by the laws of Scotland.'));
    await app.find('.slips', 'No slips found');
  });
});
