// The brief that a contract opens on, and what a message is taken to mean.

import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { useApp } from './support/app.mjs';
import { KEYS } from './support/driver.mjs';

const LEASE = `TENANCY AGREEMENT

This agreement is made between Harrow Homes Ltd (the "Landlord") and Mina Okoro (the "Tenant").

1. Deposit

The Landlord shall return the deposit within 14 days after the tenancy ends.

2. Pets

The Tenant shall not keep any animal at the property without written consent.

3. Indemnity

The Tenant shall indemnify the Landlord against all losses, however caused.
`;

describe('the brief', () => {
  const app = useApp((app) => ({ connected: false, files: [app.write('lease.txt', LEASE)] }));

  test('it is sorted by the side that the reader chooses, and a point leads to its clause', async () => {
    await app.find('.brief', 'indemnify');
    await app.click('button', 'Which party are you?');
    await app.click('[role^=menuitem]', 'Tenant');
    await app.click('.brief[aria-label="What you may not do"] button', 'any animal');
    await app.find('.reader mark.quote', 'any animal');
    await app.assertAccessible();
  });

  test('the composer says what a message means, and the brief answers with no tick', async () => {
    await app.type('#question', 'What should I worry about?');
    await app.find('[data-intent=risks]');
    await app.type('#question', KEYS.enter);
    await app.find('.turn', 'indemnify');
    assert.deepEqual(await app.texts('.citation.good'), []);
  });

  test('a letter is shown as a draft, from the reader to the other party', async () => {
    await app.type('#question', `Write a letter asking for my deposit back${KEYS.enter}`);
    await app.find('.turn', 'Dear Harrow Homes Ltd');
    await app.find('button', 'Copy the draft');
  });
});
