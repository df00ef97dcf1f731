// Times the window, from a click until its result has been painted.

import { join } from 'node:path';
import { KEYS } from '../support/driver.mjs';

/** Runs in the window. Gives the time to the first frame after the click, and to the result. */
async function clickAndWait(element, result, isGone) {
  const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  const start = performance.now();
  element.click();
  await frame();
  const answered = performance.now() - start;
  while (!document.querySelector(result) !== isGone) await frame();
  return [performance.now() - start, answered];
}

/** `note` takes a label, the milliseconds to the result, and those to the first frame. */
export async function timeClicks(app, { one, revised }, note) {
  async function click(label, selector, words, result, isGone = false) {
    const element = await app.find(`:is(${selector}):not(:disabled)`, words);
    note(label, ...(await app.run(clickAndWait, element, result, isGone)));
  }
  const view = (name, result) => click(`Show ${name}`, 'header [role=radio]', name, result);
  async function timed(label, work) {
    const start = performance.now();
    await work();
    note(label, performance.now() - start);
  }

  // As the app paints where there is no GPU. Under WebDriver it leaves that to its caller.
  const env = { HF_HUB_CACHE: process.env.HF_HUB_CACHE, WEBKIT_DISABLE_COMPOSITING_MODE: '1' };
  await timed('Launch, to the question box', async () => {
    await app.launch({ env });
    await app.find('#question');
  });
  await view('Key terms', '.key-terms, [role=gridcell]');
  await view('Chat', '#question');
  for (const [n, label] of ['Ask, the first time', 'Ask again'].entries()) {
    await app.type('#question', ['Who pays the taxes?', 'Is there a cap on liability?'][n]);
    app.endpoint.reply = () => 'It says so. [#1]';
    await timed(`${label}, to the answer`, async () => {
      await click(label, '.composer button', 'Send', '.live');
      await app.gone('.live');
    });
  }
  await click('Open a citation', '.citation .open', '', '.reader mark.quote');
  await timed('Export to Word, with the dialog', async () => {
    await app.press(KEYS.control, KEYS.shift, 'e');
    await app.click('dialog button', 'Save');
    await app.chooseFile(join(app.home, 'memo.docx'));
    await app.find('.toast', 'memo.docx');
  });
  await click('Clear', '.context button', 'Clear', '.turn', true);
  if (!one) return;

  await click('New session', 'nav button', 'New session', '[data-sample]');
  await timed('Attach a new file, to its brief', async () => {
    await app.open(revised);
    await app.find('.brief');
  });
  await view('Check', '.work button');
  await app.click('button', 'Choose a playbook');
  await app.click('dialog .card', 'Services, customer');
  await app.click('dialog button', 'Use ');
  await timed('Check, to the last finding', async () => {
    await click('Check', '.tools button', 'Check', '.tools progress');
    await app.find('.tools button', 'Check again');
  });
  await app.press(KEYS.control, 'n');
  await app.find('[data-sample]');
  await app.open(one, revised);
  await view('Compare', '.redline');
}
