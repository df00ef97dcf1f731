// The conversation keeps a streamed answer in view, unless its reader has scrolled away.

import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { setTimeout as pause } from 'node:timers/promises';
import { useApp } from './support/app.mjs';
import { KEYS, until } from './support/driver.mjs';
import { held } from './support/endpoint.mjs';
import { sample } from './support/files.mjs';

const LINE = 'The Supplier shall deliver the Products on the Delivery Date.\n\n';
const SCROLLER = 'section[aria-label=Conversation]';

describe('a long conversation', () => {
  const app = useApp((app) => ({ files: [app.write('supply.md', sample('supply-agreement.md'))] }));
  const fromEnd = () =>
    app.run((css) => {
      const { scrollHeight, scrollTop, clientHeight } = document.querySelector(css);
      return scrollHeight - scrollTop - clientHeight;
    }, SCROLLER);
  const atEnd = () => until('the end to be in view', async () => (await fromEnd()) < 2);

  test('follows each streamed answer', async () => {
    await app.find('.attachment[data-state=ready]');
    app.endpoint.reply = async function* () {
      for (let line = 0; line < 8; line++) yield await pause(30, LINE);
    };
    for (let turn = 1; turn <= 6; turn++) {
      await app.ask(`${'Who delivers, and when? '.repeat(turn)}(${turn})`);
      await atEnd();
    }
    assert.deepEqual(await app.texts('.way-back'), []);
  });

  test('stays where its reader scrolled to, and offers the way back', async () => {
    const { reply, release } = held(LINE, LINE.repeat(8));
    app.endpoint.reply = reply;
    await app.type('#question', `And the packing?${KEYS.enter}`);
    await app.find('.live .answer');
    await atEnd();
    await app.run((css) => (document.querySelector(css).scrollTop = 100), SCROLLER);
    await app.find('.way-back');
    release();
    await app.find('.turn', 'And the packing?');
    assert.equal(await app.run((css) => document.querySelector(css).scrollTop, SCROLLER), 100);
    await app.click('button', 'Latest answer');
    await atEnd();
    await app.gone('.way-back');
  });

  test('is left by keyboard too, and a new question comes back to the end', async () => {
    await app.run((css) => document.querySelector(css).focus(), SCROLLER);
    await app.press(KEYS.pageUp);
    await app.find('.way-back');
    await app.ask('And the price?', LINE);
    await atEnd();
  });
});
