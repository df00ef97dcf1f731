// The benchmark's contracts, cut from a folder of real ones.

import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const SYLLABLES = 'bar cor dal fen gar hol jun kel lor mar nor pel quin ros sol tav'.split(' ');
const WORDS_IN_EACH = 1_000;

const words = (text) => text.split(/(?<=\s)(?=\S)/);

/** A made-up name that no other number has. */
function company(number) {
  const name = [0, 4, 8, 12].map((shift) => SYLLABLES[(number >> shift) & 15]).join('');
  return `${name[0].toUpperCase()}${name.slice(1)} Inc.`;
}

/**
 * Writes the input of this size under `to`: `short` is the folder's median contract, `long` its
 * longest, and a number is that many contracts. `revised` is `one` with a word changed here and there.
 */
export function writeInput(from, size, to) {
  const names = readdirSync(from).filter((name) => name.endsWith('.txt'));
  const all = names.sort().map((name) => words(readFileSync(join(from, name), 'utf8')));
  const byLength = all.toSorted((a, b) => a.length - b.length);
  const text = byLength.at(size === 'long' ? -1 : all.length >> 1);
  const [one, revised, folder] = ['one.txt', 'revised.txt', 'set'].map((name) => join(to, name));
  mkdirSync(folder, { recursive: true });
  writeFileSync(one, text.join(''));
  writeFileSync(revised, text.map((word, n) => (n % 500 === 499 ? 'never ' : word)).join(''));
  if (!Number(size)) return { title: `${text.length.toLocaleString('en')} words`, one, revised };

  for (let n = 0; n < Number(size); n++) {
    const source = all[n % all.length];
    const start = (Math.floor(n / all.length) * 397) % Math.max(1, source.length - WORDS_IN_EACH);
    const parties = `${company(2 * n)} (the "Provider") and ${company(2 * n + 1)} (the "Customer")`;
    const opening = `SERVICES AGREEMENT\n\nThis Agreement is made on March 3, 2025 between ${parties}.`;
    const body = source.slice(start, start + WORDS_IN_EACH).join('');
    writeFileSync(join(folder, `${company(2 * n)}txt`), `${opening}\n\n${body}`);
  }
  return { title: `${Number(size).toLocaleString('en')} contracts`, folder };
}
