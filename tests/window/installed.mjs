// Run by scripts/check-install on the programs that it installed, from outside the checkout.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { dirname, join } from 'node:path';
import { describe, test } from 'node:test';
import { useApp } from './support/app.mjs';
import { KEYS } from './support/driver.mjs';
import { paragraphs, pdf } from './support/files.mjs';

const LAW = 'governed by the law of England and Wales';
const MODELS = { HF_HUB_CACHE: process.env.HF_HUB_CACHE };

describe('the installed programs', () => {
  const app = useApp(() => ({ connected: false }));
  const contract = app.write('supply.pdf', pdf(paragraphs('supply-agreement.md')));

  test('the window offers the samples', async () => {
    await app.find('[data-sample=english]');
    await app.click('[data-sample=chinese]');
    await app.find('.attachment[data-state=ready]', '采购合同');
  });

  test('the window answers a question on a PDF, and shows the page', async () => {
    await app.open(contract);
    await app.type('#question', `Which law governs supply.pdf?${KEYS.enter}`);
    await app.find('.turn', LAW);
    await app.find('.textLayer', 'Component Supply Agreement');
  });

  test('the command line answers a question on a PDF', () => {
    const proviso = join(dirname(process.env.PROVISO_TEST_BINARY), 'proviso');
    const env = { HOME: app.home };
    const answer = execFileSync(proviso, ['ask', '--file', contract, 'Which law governs?'], {
      env,
    });
    assert.ok(answer.includes(LAW));
  });

  // The test's duration is that of a whole answer, with the model to load.
  test('the built-in model writes an answer on the command line', () => {
    const proviso = join(dirname(process.env.PROVISO_TEST_BINARY), 'proviso');
    const env = { HOME: app.home, ...MODELS };
    const question = ['ask', '--json', '--file', contract, 'Which law governs?'];
    const { kind, answer } = JSON.parse(execFileSync(proviso, question, { env }));
    assert.equal(kind, 'model');
    assert.match(answer, /England/);
  });
});

describe('the installed window, with the built-in model', () => {
  const app = useApp(() => ({ connected: false, env: MODELS }));

  test('writes an answer', async () => {
    await app.click('[data-sample=english]');
    await app.find('.attachment[data-state=ready]');
    await app.type('#question', `Which law governs?${KEYS.enter}`);
    await app.find('.turn', 'England');
    await app.find('main', 'granite');
  });
});
