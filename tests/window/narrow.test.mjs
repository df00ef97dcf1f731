// The window in half of a 1,440-pixel screen, beside Word.

import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { useApp } from './support/app.mjs';
import { docx, paragraphs } from './support/files.mjs';

const OURS = paragraphs('supply-agreement.md');
const THEIRS = OURS.map((line) => line.replace('shall', 'may'));

describe('half of a screen', () => {
  const app = useApp((app) => ({
    files: [app.write('ours.docx', docx(OURS)), app.write('theirs.docx', docx(THEIRS))],
  }));

  test('no view is wider than the window', async () => {
    await app.resize(720, 860);
    await app.find('header [role=radio]', 'Compare');
    const views = await app.run(() => document.querySelectorAll('header [role=radio]').length);
    for (let nth = 1; nth <= views; nth++) {
      await app.click(`header [role=radio]:nth-of-type(${nth})`);
      await app.find(`header [role=radio]:nth-of-type(${nth})[aria-checked=true]`);
      const overflowing = await app.run(() =>
        [...document.querySelectorAll('.workbench, header, .panes, .bar, .dock, .tools')]
          .filter((element) => element.scrollWidth > element.clientWidth + 1)
          .map((element) => element.className),
      );
      assert.deepEqual(overflowing, [], `view ${nth}`);
    }
  });
});
