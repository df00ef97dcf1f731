// What stands around a model's words: cut quotes, marked figures, proposals, the plan and the scope.

import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { useApp } from './support/app.mjs';
import { KEYS, until } from './support/driver.mjs';
import { held } from './support/endpoint.mjs';
import { sample } from './support/files.mjs';

describe('an answer', () => {
  const app = useApp((app) => ({
    files: [
      app.write('supply.md', sample('supply-agreement.md')),
      app.write('lease.txt', '1. Rent\n\nThe Tenant shall pay a rent of 900 guineas a year.'),
    ],
    env: { PROVISO_CONTEXT_WINDOW: '2600' },
  }));
  const tick = (file) => app.click('input', `Ask of ${file}`);
  /** The label that a request gives the passage with these words. */
  const labelOf = (message, words) =>
    message
      .split(words)[0]
      .match(/\[#\d+\]/g)
      .at(-1);

  test('draws only on the files that are ticked', async () => {
    await until('both files', async () => (await app.texts('[data-state=ready]')).length === 2);
    await tick('lease.txt');
    await app.find('.sources', '1 of 2 files ticked');
    await app.ask('What is the rent?', 'NOT_FOUND');
    assert.doesNotMatch(app.endpoint.last, /guineas/);
    await app.find('.turn .note', 'does not answer this');
  });

  test('is asked again as it was, whatever is ticked now', async () => {
    await tick('lease.txt');
    app.endpoint.requests = [];
    await app.click('button', 'Ask again');
    await app.find('.replaced');
    assert.doesNotMatch(app.endpoint.last, /guineas/);
  });

  test('shows the quote that Proviso cut, and marks a figure that it does not hold', async () => {
    app.endpoint.reply = () =>
      `The rent is 900 guineas a year, due within 77 days. ${labelOf(app.endpoint.last, '900 guineas')}`;
    await app.ask('How much rent does the Tenant pay?');
    await app.find('blockquote.cut', 'a rent of 900 guineas');
    assert.match((await app.texts('mark.unsupported')).join(), /^77/);
    assert.deepEqual(await app.texts('.citation.good'), []);
    await app.click('.citation.warn .open', 'lease.txt');
    await app.find('.reader mark.quote');
    await app.assertAccessible();
  });

  test('sets proposed wording apart', async () => {
    await app.ask(
      'Redraft the rent clause',
      'Try:\n\n```\n"The rent is payable monthly in advance."\n```',
    );
    await app.find('.proposal', 'payable monthly');
    assert.deepEqual(await app.texts('.citation.missing'), []);
  });

  test('of several requests shows their count before it is sent', async () => {
    await app.click('button', 'Read everything for this question');
    await app.type('#question', 'Is there an audit right?');
    await app.find('.plan', 'requests, about');
  });

  test('gives no tick to struck words, and the file says that it hides some', async () => {
    const page = `<h2>1. Fee</h2><p>The fee is 400 pounds. <s>The Client may cancel at any time.</s></p>
      <p style="display:none">The fee is waived.</p>`;
    await app.open(app.write('fees.html', page));
    await app.find('.attachment .badge', 'Hidden text');
    await app.find('.reader .banner');
    await app.find('.reader mark.struck', 'may cancel');
    await app.ask('May the Client cancel?', 'Yes: "The Client may cancel at any time".');
    await app.find('.citation.bad', 'struck');
    await app.assertAccessible();
  });

  test('says what it is reading while it waits, and leaves other questions to ask', async () => {
    const { reply, release } = held('', 'Damages.');
    app.endpoint.reply = reply;
    await app.open(app.write('parts.md', sample('supply-agreement.md')));
    await app.click('.starter', 'What is owed if delivery is late?');
    await app.find('.live', 'Reading the likeliest clauses of parts.md');
    await app.find('.strip button');
    release();
    await app.find('.turn', 'Only part of the text was read');
    await app.find('.starter', 'How long does the warranty last?');
    await app.gone('.starter', 'delivery is late');
  });

  test('has its notices in Chinese', async () => {
    await app.press(KEYS.control, ',');
    await app.click('[role=radio]', 'General');
    await app.click('[role=radio]', '简体中文');
    await app.click('dialog button', '关闭');
    await app.click('.session', 'What is the rent?');
    await app.find('.turn .note', '已读内容未能回答');
  });
});
