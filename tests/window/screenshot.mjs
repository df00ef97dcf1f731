// Follows docs/walkthrough.md and writes its pictures. The built-in model must have been fetched.

import { writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { App, ROOT } from './support/app.mjs';

const { HF_HOME = join(homedir(), '.cache/huggingface'), PROVISO_THREADS } = process.env;
const { HF_HUB_CACHE = join(HF_HOME, 'hub') } = process.env;
const POSITIONS = [
  'We have at least 60 days to pay.',
  'English law governs.',
  'We do not have to buy a minimum quantity.',
];

const app = new App();

async function picture(name) {
  await app.point({ x: 0, y: 0 });
  writeFileSync(join(ROOT, `docs/pictures/${name}.png`), await app.screenshot());
}

try {
  await app.launch({ connected: false, env: { HF_HUB_CACHE, PROVISO_THREADS } });
  await app.resize(1280, 800);
  await app.find('header button', 'granite');
  await picture('open');

  await app.click('[data-sample=english]');
  await app.click('button', 'Which party are you?');
  await app.click('[role^=menuitem]', 'Marlow');
  await app.find('button', 'You are');
  await picture('brief');

  await app.ask('What is owed if delivery is late?');
  await app.click('.citation.good .open');
  await app.find('.reader mark.quote');
  await picture('ask');

  await app.ask('Is there a cap on that?');
  await app.click('.turn:last-of-type .citation .open');
  await picture('follow-up');

  await app.click('button', 'Pin a fact');
  await app.type('dialog textarea', 'Our last order arrived three weeks late.');
  await app.click('dialog button', 'Pin');
  await app.type('#question', 'When may we cancel the order?');
  await app.find('.meter [data-group=question]');
  await picture('pin');

  await app.click('header [role=radio]', 'Check');
  await app.click('button', 'Choose a playbook');
  for (const position of POSITIONS) {
    await app.click('dialog button', 'Add a position');
    await app.keys(position);
  }
  await app.click('dialog button', 'Use 3 positions');
  await app.click('.tools button', 'Check');
  await app.find('.tools button', 'Check again');
  await app.click('[data-judgement=conflicts] .citation .open');
  await picture('check');

  await app.click('[data-judgement=conflicts] button', 'Accept');
  await app.click('button', 'Write the mark-up');
  await app.type('dialog input.input', 'Marlow Legal');
  await app.click('dialog button', 'Save');
  await app.chooseFile(join(app.home, 'supply-agreement-ours.docx'));
  await app.find('dialog .cover');
  await picture('send');

  await app.click('dialog button', 'Close');
  await app.click('header [role=radio]', 'Chat');
  await app.click('.context button', 'Clear');
  await app.find('dialog button', 'Clear both');
  await picture('clear');
} finally {
  await app.close();
}
