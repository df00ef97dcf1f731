// Key terms on opening a contract, their correction, and the register. No model is asked.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { useApp } from './support/app.mjs';
import { KEYS, until } from './support/driver.mjs';

const contract = (tenant, year) => `LEASE

This Lease is dated 1 March 2025 and is made between Alder Estates Ltd (the "Landlord") and ${tenant} (the "Tenant").

1. Term

1.1 This Lease begins on 1 March 2025 and ends on 31 December ${year}.

1.2 It then renews automatically for successive periods of one year, unless either party gives at least 30 days' written notice before the end of the current period.

2. Law

2.1 This Lease is governed by the laws of Scotland.
`;

describe('key terms', () => {
  const app = useApp((app) => ({
    files: [app.write('birch.txt', contract('Birch Foods Ltd', 2090))],
  }));
  const term = (kind) => `[data-term-kind=${kind}] > button`;
  const files = async () => (await app.texts('[role=rowheader] .clip')).join();

  test('a contract opens with its next deadline, and a term leads to its clause', async () => {
    await app.find('.key-terms .deadline', '1 December 2090');
    await app.click(term('governing_law'), 'Scotland');
    await app.find('.reader mark.quote', 'Scotland');
    await app.assertAccessible();
  });

  test('a correction is marked and used in the working, and can be undone', async () => {
    await app.click(term('notice_to_stop_renewal'));
    await app.click('.term-detail button', 'Correct');
    await app.type('.term-detail input', `soonish${KEYS.enter}`);
    await app.find('.term-detail [role=alert]');
    await app.press(KEYS.control, 'a');
    await app.type('.term-detail input', `10 days${KEYS.enter}`);
    await app.find(term('notice_to_stop_renewal'), 'Corrected');
    await app.find('.key-terms .deadline', '21 December 2090');
    await app.click('button', 'Undo the correction');
    await app.find('.key-terms .deadline', '1 December 2090');
  });

  test('the register lists a project’s contracts by next deadline, whatever their session', async () => {
    await app.open(app.write('cedar.txt', contract('Cedar Mills Ltd', 2080)));
    await app.click('[role=radio]', 'Key terms');
    await app.click('[role=radio]', 'Whole project');
    await until('both contracts', async () => (await files()) === 'cedar.txt,birch.txt');
    await app.click(term('ends'), '2090');
    await app.find('.reader h2', 'birch.txt');
    await app.find('.reader mark.quote', '31 December 2090');
    await app.assertAccessible();
    await app.type('.tools input', 'cedar mills');
    await until('one contract', async () => (await files()) === 'cedar.txt');
  });

  test('it is exported as a calendar', async () => {
    await app.click('button', 'Export');
    await app.click('[role=menuitem]', 'Calendar');
    await app.chooseFile(join(app.home, 'deadlines.ics'));
    await app.find('.toast', 'deadlines.ics');
    assert.match(readFileSync(join(app.home, 'deadlines.ics'), 'utf8'), /20901201/);
    assert.deepEqual(app.endpoint.requests, []);
  });

  test('a clause too hard to state is shown, and a click on its figure gives the deadline', async () => {
    const hard = contract('Elm Ltd', 2070).replace(
      "30 days' written notice",
      "30 days' written notice (or 60 days if the rent was late)",
    );
    await app.open(app.write('elm.txt', hard));
    await app.find('.note', 'A deadline may be missing');
    await app.click(term('notice_to_stop_renewal'), 'Read the clause');
    await app.assertAccessible();
    await app.click('.term-detail .figure', '60 days');
    await app.find('.key-terms .deadline', '1 November 2070');
  });
});
