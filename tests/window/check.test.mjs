// A draft against a playbook, from choosing the positions to the Word file that goes back.

import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { useApp } from './support/app.mjs';
import { KEYS, until } from './support/driver.mjs';
import { docx } from './support/files.mjs';

const DRAFT = [
  'SERVICES AGREEMENT',
  'This Agreement is made between Alder Foods Ltd (the "Customer") and Birch Tools Inc. (the "Supplier").',
  '1. This Agreement shall continue for five (5) years.',
  '2. The Supplier may subcontract any of the services.',
  '3. The Customer shall pay each invoice within 45 days.',
];

describe('checking a draft', () => {
  const app = useApp((app) => ({
    files: [app.write('draft.docx', docx(DRAFT))],
  }));
  const conflict = '[data-judgement=conflicts]';

  test('a shipped playbook gives each position a verdict, the worst first', async () => {
    app.endpoint.reply = (asked) =>
      asked.endsWith('subcontract.')
        ? 'CONFLICTS It needs none: “The Supplier may subcontract any of the services.”'
        : 'SILENT';
    await app.click('[role=radio]', 'Check');
    await app.click('button', 'Choose a playbook');
    await app.click('dialog .card', 'Services, customer');
    await app.assertAccessible();
    await app.click('dialog button', 'Use 9 positions');
    await app.click('.tools button', 'Check');
    await app.find('.tools button', 'Check again');

    const positions = await app.texts('[data-judgement] h2');
    assert.deepEqual(positions.slice(0, 2), [
      'The term is three years at most.',
      'The supplier needs our consent to subcontract.',
    ]);
    await app.find('[data-judgement=meets]', '45 days');
    await app.find('[data-judgement=silent]', 'All of it was read');
    await app.click(`${conflict}:first-child .citation .open`);
    await app.find('.reader mark.quote', 'five (5) years');
    await app.assertAccessible();
  });

  test('suggestions are accepted, edited or dropped, and stay so after a restart', async () => {
    await app.click(`${conflict}:nth-child(1) button`, 'Drop');
    await app.find(conflict, 'Dropped');
    await app.click(`${conflict}:nth-child(2) button`, 'Edit');
    await app.press(KEYS.control, 'a');
    await app.type(`${conflict} textarea`, 'The Supplier may not subcontract any of the services.');
    await app.click(`${conflict}:nth-child(2) button`, 'Accept');
    await app.find('.foot', '1 accepted');
    await app.restart();
    await app.find(`${conflict} .accepted`, 'may not subcontract');
  });

  test('other positions do not take accepted wording away unasked', async () => {
    await app.click('.tools button', 'Positions');
    await app.click('dialog button', 'Start from a playbook');
    await app.click('[role^=menuitem]', 'NDA, recipient');
    await app.click('dialog button', 'Use ');
    await app.find('dialog', '1 wording or decision');
    await app.press(KEYS.escape);
    await app.click('dialog button', 'Cancel');
    await app.find(`${conflict} .accepted`, 'may not subcontract');
  });

  test('a verdict of your own is given and taken back from the keyboard', async () => {
    await app.click('[data-judgement=meets] .citation .open');
    await app.press('s');
    await app.find('[data-judgement=silent]', 'Yours');
    await app.assertAccessible();
    await app.press('u');
    await app.find('[data-judgement=meets]', '45 days');
  });

  test('the mark-up comes with a cover note of what was accepted, and no more', async () => {
    const path = join(app.home, 'ours.docx');
    await app.click('button', 'Write the mark-up');
    await app.type('dialog input.input', 'Legal team');
    await app.assertAccessible();
    await app.click('dialog button', 'Save');
    await app.chooseFile(path);
    await until('the file', () => existsSync(path));
    await app.find('dialog .cover', 'not');
    assert.doesNotMatch((await app.texts('dialog .cover')).join(), /three years|consent/);
  });
});
