// What holds across the window: nothing is hidden or said twice, and every view can be used by all.

import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { useApp } from './support/app.mjs';
import { KEYS, until } from './support/driver.mjs';
import { sample } from './support/files.mjs';

const LONG_NAME = `${'Halden and Marlow supply agreement, final signed copy '.repeat(2)}v12.md`;
const CONTRACT = sample('supply-agreement.md');

describe('the window', () => {
  const app = useApp((app) => ({
    files: [
      app.write(LONG_NAME, CONTRACT),
      app.write('reply.md', CONTRACT.replace('cancel the Order without charge', 'wait')),
    ],
  }));

  /** Whether a click at either end of the element would reach it. */
  const isUncovered = async (selector, words) =>
    app.run(
      (element) => {
        const { left, right, top, height } = element.getBoundingClientRect();
        const reaches = (x) => element.contains(document.elementFromPoint(x, top + height / 2));
        return reaches(left + 2) && reaches(right - 2);
      },
      await app.find(selector, words),
    );

  async function choose(...options) {
    await app.press(KEYS.control, ',');
    for (const option of ['General', ...options]) await app.click('[role=radio]', option);
    await app.press(KEYS.escape);
    await app.gone('dialog');
  }

  test('names a clause once, and a long file name does not push it out', async () => {
    await until('both files', async () => (await app.texts('[data-state=ready]')).length === 2);
    await app.ask(
      'When may it cancel?',
      'It may "cancel the Order without charge" (clause 5.3(a)).',
    );
    const [answer] = await app.texts('.answer');
    assert.equal(answer.match(/5\.3\(a\)/g).length, 1);
    assert.ok(await isUncovered('.citation span', 'clause 5.3(a)'));
  });

  test('keeps a toast clear of Send, and takes it away', async () => {
    await app.type('#question', 'And then?');
    await app.click('button', 'Pin this answer');
    await app.click('.pin button', 'Unpin');
    await app.find('.toast');
    assert.ok(await isUncovered('.composer button', 'Send'));
    await app.gone('.toast');
  });

  test('gives a dropdown no grip to resize it by', async () => {
    await app.click('nav button', 'Actions for My contracts');
    await app.click('[role=menuitem]', 'Notes');
    assert.equal(
      await app.run((it) => getComputedStyle(it).resize, await app.find('select')),
      'none',
    );
    await app.press(KEYS.escape);
  });

  for (const theme of ['Light', 'Dark']) {
    test(`passes axe-core in each view, in the ${theme} theme`, async () => {
      await choose(theme);
      for (const [view, selector] of [
        ['Read', '.reader nav .line'],
        ['Key terms', '[role=gridcell]'],
        ['Table', '.work button'],
        ['Compare', '.redline'],
        ['Check', '.work button'],
        ['Chat', '.citation'],
      ]) {
        await app.click('header [role=radio]', view);
        await app.find(selector);
        await app.assertAccessible();
      }
    });
  }

  test('words its errors wholly in Chinese', async () => {
    await choose('简体中文');
    app.endpoint.stop();
    await app.ask('何时付款？');
    await app.find('.turn [role=alert]');
    const [failure] = await app.texts('.turn [role=alert]');
    assert.doesNotMatch(failure.replace(/http\S+/, ''), /[a-z]{2}/i);

    await app.click('.composer button', '添加文件');
    await app.chooseFile(app.write('broken.pdf', '%PDF-1.4 and nothing more'));
    await app.find('.toast', 'broken.pdf');
    const [toast] = await app.texts('.toast');
    assert.doesNotMatch(toast.replace(/\S*broken\.pdf|PDF/g, ''), /[a-z]{2}/i);
  });
});
