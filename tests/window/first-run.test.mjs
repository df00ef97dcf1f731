// The main job, from an empty data folder to a restart. Each test goes on from the one before.

import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { useApp } from './support/app.mjs';
import { KEYS, until } from './support/driver.mjs';
import { held } from './support/endpoint.mjs';
import { paragraphs, pdf } from './support/files.mjs';

const LATE = 'liquidated damages of 1.5% of the Order Value for each full week of delay';
const CAP = 'are capped at 12% of the Order Value of the delayed Order';

describe('a first run', () => {
  const app = useApp(() => ({ connected: false }));
  let refuseDownloads;
  const meter = () => app.run(() => Number(document.querySelector('.meter').dataset.tokens));

  test('offers the built-in model with its size, and starts on it in one click', async () => {
    await app.find('h2', 'Ask your contracts');
    await app.find('.offer');
    assert.match((await app.texts('.offer .primary'))[0], /\d\.\d GB/);
    await app.assertAccessible();
    app.endpoint.downloads = new Promise((resolve) => (refuseDownloads = resolve));
    await app.click('.offer button', 'Download');
    await app.find('.offer progress');
  });

  test('meanwhile reaches a cited answer from a sample in two clicks', async () => {
    await app.click('[data-sample=english]');
    // The key terms arrive above the questions, and move them.
    await app.find('.starters', 'England and Wales');
    await app.click('.starter', 'delivery is late');
    await app.find('.turn', 'No model wrote this');
    await app.find('.citation', 'clause 5');
    await app.find('.turn blockquote b', 'late');
    assert.equal((await app.texts('.turn blockquote')).length, 1);
    await app.click('.turn button', 'more clauses');
    assert.equal((await app.texts('.turn blockquote')).length, 3);
    assert.deepEqual(await app.texts('.citation.good'), []);
    assert.deepEqual(app.endpoint.requests, []);
  });

  test('says why the download failed, and offers it again', async () => {
    await app.find('header button', 'Downloading');
    refuseDownloads();
    await app.find('.offer [role=alert]');
    await app.find('.offer select', 'ModelScope');
    await app.find('.offer button', 'Download');
    await app.click('.toast button', 'Dismiss');
  });

  test('connects a model, and says that its address is local', async () => {
    await app.click('.offer button', 'Connect your own model');
    await app.type('[name=url]', app.endpoint.url);
    await app.find('.note', 'This address is on this computer');
    await app.click('button', 'Test connection');
    await app.find('.note', 'The server lists 1 model');
    await app.run(() => {
      const effort = document.querySelector('[name=effort]');
      effort.value = 'high';
      effort.dispatchEvent(new Event('change', { bubbles: true }));
    });
    await app.assertAccessible();
    await app.click('button', 'Save');
    await app.gone('dialog');
    await app.find('header button', 'loopback · Local address');
  });

  test('streams an answer that cites clause and page', async () => {
    await app.open(app.write('supply.pdf', pdf(paragraphs('supply-agreement.md'))));
    const { reply, release } = held('The Supplier pays ', `"${LATE}".`);
    app.endpoint.reply = reply;
    await app.type('#question', `what happens if we deliver late?${KEYS.enter}`);
    await app.find('.live .answer', 'The Supplier pays');
    release();
    await app.find('.citation.good', 'clause 5.1 · p. 2');
    assert.ok(app.endpoint.last.includes(LATE));
    assert.equal(app.endpoint.effort, 'high');
  });

  test('follows up', async () => {
    await app.ask('and is that capped?', `Yes. They "${CAP}".`);
    await app.find('.citation.good', 'clause 5.2');
    assert.ok(app.endpoint.last.includes('what happens if we deliver late?'));
    assert.ok(app.endpoint.last.includes(CAP));
  });

  test('pins what it is told to remember, with undo', async () => {
    await app.ask('Remember that the sky is green', 'Noted.');
    await app.find('.pin', 'sky is green');
    await app.click('.note button', 'Undo');
    await app.gone('.pin');
    await app.click('button', 'Pin a fact');
    await app.type('dialog textarea', `Our order is worth £40,000${KEYS.enter}`);
    await app.find('.pin', '£40,000');
    await app.ask('How much is a week of delay?');
    assert.ok(app.endpoint.last.includes('Our order is worth £40,000'));
  });

  test('dims the pins and leaves out the history in a mode for one question', async () => {
    await app.click('button', 'Mode: Remembers this session');
    await app.click('[role=radio]', 'Next question only');
    await app.click('input[value=turn-only]');
    await app.press(KEYS.escape);
    await app.find('.pin.unsent');
    await app.ask('Which law governs?');
    assert.doesNotMatch(app.endpoint.last, /£40,000|is that capped/);
    await app.gone('.pin.unsent');
  });

  test('moves the meter as the question is typed', async () => {
    await app.click('button', 'Mode:');
    await app.click('[role=radio]', 'This session');
    await app.click('input[value=isolated]');
    await app.press(KEYS.escape);
    await app.gone('.meter [data-group=documents]');
    const before = await meter();
    await app.type('#question', 'a draft that should outlive a restart');
    await until('the meter to rise', async () => (await meter()) > before);
  });

  test('has its draft, session and layout back after a restart', async () => {
    await app.click('button', 'Outline');
    await app.saved('a draft that should outlive a restart');
    await app.saved('"outline":true');
    await app.restart({ connected: false });
    await app.find('.turn', 'and is that capped?');
    await app.find('.reader nav', 'Late delivery');
    await app.find('button', 'Mode: Only my words');
    const draft = await app.run(() => document.querySelector('#question').value);
    assert.equal(draft, 'a draft that should outlive a restart');
  });

  test('clears in one click, from the disk too, and leaves other sessions alone', async () => {
    await app.click('.context button', 'Clear');
    await app.find('.toast', 'Attachments and notes stay');
    await app.gone('.turn, .pin');
    await app.find('.attachment', 'supply.pdf');
    assert.ok(!app.stores('is that capped') && !app.stores('£40,000'));
    await app.click('.session', 'supply-agreement');
    await app.find('.turn', 'No model wrote this');
  });
});
