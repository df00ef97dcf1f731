// The other side's tracked changes, and a redline to send back.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { useApp } from './support/app.mjs';
import { docx, paragraphs } from './support/files.mjs';

const OURS = paragraphs('supply-agreement.md');
const BY = 'w:author="Sales" w:date="2031-05-04T09:00:00Z"';
const run = (text, tag = 't') => `<w:r><w:${tag} xml:space="preserve">${text}</w:${tag}></w:r>`;
const COMMENTS = [
  ['Partner', 'We can go higher.'],
  ['Sales', 'Please confirm.'],
];
const THEIRS = OURS.map((line) => {
  const [before, after] = line.split('12%');
  if (after === undefined) return line.replace('England and Wales', 'Texas');
  const change = `<w:del ${BY}>${run('12%', 'delText')}</w:del><w:ins ${BY}>${run('20%')}</w:ins>`;
  return { xml: `<w:p>${run(before)}${change}${run(after)}</w:p>` };
});

describe('their draft', () => {
  const app = useApp((app) => ({ files: [app.write('theirs.docx', docx(THEIRS))] }));

  test('its tracked changes are listed beside it, each a click from its clause', async () => {
    await app.click('.reader button', 'Tracked changes and comments');
    await app.find('.tracked', 'Sales · 4 May 2031');
    await app.click('.tracked del', '12');
    await app.find('.reader mark.quote', 'capped at 20%');
    await app.assertAccessible();
    await app.click('.tracked button', 'Ask about the changes');
    await app.ask('Is it worse?', 'Yes.');
    assert.match(app.endpoint.last, /capped at 12%.*capped at 20%/s);
  });

  test('beside our last version, what they did not track stands out', async () => {
    await app.open(
      app.write('ours.docx', docx(OURS, COMMENTS)),
      app.write('theirs.docx', docx(THEIRS)),
    );
    await app.click('[role=radio]', 'Compare');
    await app.click('.comparison button', 'Show only these');
    await app.find('.redline ins', 'Texas');
    await app.gone('.redline ins', '20');
    await app.assertAccessible();
  });

  test('the comparison is saved as a Word file, with only the comments that were ticked', async () => {
    const path = join(app.home, 'redline.docx');
    await app.click('button', 'Save a Word redline');
    await app.type('dialog input.input', 'Legal team');
    await app.click('dialog label', 'Sales');
    await app.assertAccessible();
    await app.click('dialog button', 'Save');
    await app.chooseFile(path);
    await app.find('dialog', 'redline.docx');
    await app.find('dialog', 'Left out: 1 comment by “Partner”.');
    await app.click('dialog button', 'Close');
    await app.open(app.write('saved.docx', readFileSync(path)));
    await app.find('.reader button', 'Tracked changes and comments');
  });
});
