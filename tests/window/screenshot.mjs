// Writes docs/window.png: the built-in model, which must have been fetched, on the sample contract.

import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { App, ROOT } from './support/app.mjs';

const { HF_HOME = join(homedir(), '.cache/huggingface'), PROVISO_THREADS } = process.env;
const { HF_HUB_CACHE = join(HF_HOME, 'hub') } = process.env;

const app = new App();
try {
  await app.launch({ connected: false, env: { HF_HUB_CACHE, PROVISO_THREADS } });
  await app.resize(1440, 900);
  await app.find('header button', 'granite');
  await app.click('[data-sample=chinese]');
  await app.find('.attachment[data-state=ready]');
  await app.click('nav button', 'New session');
  await app.click('[data-sample=english]');
  await app.find('.starter');
  await app.click('button', 'Pin a fact');
  await app.type('dialog textarea', 'We are the Supplier.');
  await app.click('dialog button', 'Pin');
  await app.find('.pin');
  await app.ask('What is owed if delivery is late?');
  const [answer] = await app.texts('.turn .answer');
  assert.ok(answer, 'The model wrote no answer');
  console.log(answer);
  await app.click('.citation.good .open');
  await app.find('.reader mark.quote');
  await app.type('#question', 'And when may the Buyer cancel?');
  await app.find('.meter [data-group=question]');
  await app.point({ x: 0, y: 0 });
  writeFileSync(join(ROOT, 'docs/window.png'), await app.screenshot());
} finally {
  await app.close();
}
