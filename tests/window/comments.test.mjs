// The user's highlights and comments, by mouse and by keyboard, and the memo that they go into.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { TARGET, useApp } from './support/app.mjs';
import { KEYS, until } from './support/driver.mjs';
import { pdf } from './support/files.mjs';

const lease = (repairs) =>
  pdf([
    'LEASE',
    '1. The Tenant shall pay the rent within 30 days of each invoice, by bank transfer.',
    `2. The Landlord shall mend any defect within ${repairs} of a written request.`,
    '3. No animal may be kept on the premises without consent, save one goldfish.',
  ]);

describe('highlights and comments', () => {
  const app = useApp((app) => ({ files: [app.write('lease.pdf', lease('30 days'))] }));
  const highlighted = (words) =>
    until(`highlights on “${words}”`, async () => {
      assert.equal((await app.texts('.reader mark.highlight')).join(''), words);
      return true;
    });

  async function drag(line, words) {
    const ends = (element, words) => {
      const range = new Range();
      const at = element.textContent.indexOf(words);
      range.setStart(element.firstChild, at);
      range.setEnd(element.firstChild, at + words.length);
      const { left, right, top, bottom } = range.getBoundingClientRect();
      return [left + 1, right - 1].map((x) => ({ x, y: (top + bottom) / 2 }));
    };
    await app.point(...(await app.run(ends, await app.find('.textLayer span', line), words)));
  }

  test('words selected in a PDF take a comment, where they stand and not where they first do', async () => {
    await drag('mend any defect', '30 days');
    await app.click('.selection button', 'Comment');
    await app.type('.annotation textarea', `Too <b>slow</b>${KEYS.enter}`);
    await app.find('.annotation .comment', 'Too <b>slow</b>');
    await app.find('.annotation', 'clause 2, p. 1');
    await highlighted('30 days');
    await app.assertAccessible();
  });

  test('the keyboard highlights what it finds, and steps through the list', async () => {
    await app.press(KEYS.control, 'f');
    await app.keys('one goldfish');
    await app.find('mark.current', 'one goldfish');
    await app.press(KEYS.control, KEYS.shift, 'h');
    await highlighted('30 daysone goldfish');
    await app.press(KEYS.escape);
    await app.click('.annotation .words', '30 days');
    await app.press(KEYS.down);
    await app.find('.annotation.chosen', 'clause 3');
    await app.find('mark.chosen', 'one goldfish');
  });

  test('they show in the text too, where a click leads to the comment', async () => {
    await app.click('.reader button', 'Highlights and comments');
    await app.gone('.annotation');
    await app.click('.reader button', 'Show the text');
    await app.click('.text mark.commented', '30 days');
    await app.find('.annotation.chosen', 'Too <b>slow</b>');
    await app.run(() => (document.documentElement.dataset.theme = 'dark'));
    await app.assertAccessible();
  });

  test('a comment is sent once it is pinned, and outlives Clear unpinned', async () => {
    await app.ask('Who mends defects?', 'The Landlord.');
    assert.doesNotMatch(app.endpoint.last, /slow/);
    await app.click('.annotation.chosen button', 'Pin');
    await app.find('.pin', 'slow');
    await app.ask('How soon?');
    assert.match(app.endpoint.last, /slow.* \(my comment on “30 days”, lease.pdf, 2, p. 1\)/);
    await app.click('button', 'Clear');
    await app.gone('.annotation [aria-pressed=true]');
    await app.find('.annotation .comment', 'slow');
  });

  test('a changed file says what became of the words', async () => {
    app.write('lease.pdf', lease('two weeks'));
    await app.find('.annotation', 'It read: “30 days”');
    await highlighted('two weeksone goldfish');
  });

  test('a memo holds what is ticked', async () => {
    await app.click('.annotations button', 'Write a memo');
    await app.click('dialog .entry', 'goldfish');
    await app.type('dialog [data-autofocus]', 'Repairs');
    await app.assertAccessible();
    await app.click('dialog button', 'Save as Word');
    const path = join(app.home, 'memo.docx');
    await app.chooseFile(path);
    await app.find('.toast', 'memo.docx');
    const memo = execFileSync(join(TARGET, 'debug/proviso'), ['read', path], { encoding: 'utf8' });
    assert.match(memo, /Repairs[^]*two weeks[^]*Too <b>slow/);
    assert.doesNotMatch(memo, /goldfish/);
  });

  test('detaching asks first, and then leaves nothing of them', async () => {
    const detach = async (choice) => {
      await app.click('.attachment button', 'Actions for');
      await app.click('[role=menuitem]', 'Detach');
      await app.find('dialog', 'your own work: 2 highlights and comments');
      await app.click('dialog button', choice);
    };
    await detach('Cancel');
    await app.find('.annotation .comment', 'slow');
    await detach('Erase and detach');
    await app.gone('.attachment');
    assert.ok(!app.stores('slow') && !app.stores('goldfish'));
  });
});
