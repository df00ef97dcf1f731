/**
 * Carries a range from the engine's reading of a PDF page to pdf.js's. The two differ in spacing,
 * hyphens, running headers and sometimes in order, so only letters and digits are compared.
 */

import type { Span } from '../ipc';
import { indexAt } from './marks';

interface Folded {
  text: string;
  /** For each unit of `text`, where its character is in the original. */
  starts: number[];
  ends: number[];
}

/** Enough letters that a run found on its own is no accident. */
const LEAST_RUN = 8;
/** How much of what surrounds a range is compared, to tell its repeats apart. */
const SURROUNDINGS = 200;
const OPENING = /[("“‘（《£$€¥]*$/;
const CLOSING = /^[.,;:%)"”’。，；：）》]*/;

function fold(original: string): Folded {
  const folded: Folded = { text: '', starts: [], ends: [] };
  let at = 0;
  for (const character of original) {
    const kept = character
      .normalize('NFKD')
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]/gu, '');
    folded.text += kept;
    for (let unit = 0; unit < kept.length; unit++) {
      folded.starts.push(at);
      folded.ends.push(at + character.length);
    }
    at += character.length;
  }
  return folded;
}

/** Where `from[start..end]` stands in `to` with the most alike surroundings, or -1. */
function bestPlace(from: string, start: number, end: number, to: string): number {
  const run = from.slice(start, end);
  const alike = (a: number, b: number, step: number) => {
    let n = 0;
    while (n < SURROUNDINGS && from[a + n * step] && from[a + n * step] === to[b + n * step]) n++;
    return n;
  };
  let best = { at: -1, score: -1 };
  for (let at = to.indexOf(run); at >= 0; at = to.indexOf(run, at + 1)) {
    const score = alike(start - 1, at - 1, -1) + alike(end, at + run.length, 1);
    if (score > best.score) best = { at, score };
  }
  return best.at;
}

/** Gives a function from a range of `source` to the ranges of `target` that say the same. */
export function aligner(source: string, target: string): (span: Span) => Span[] {
  const [from, to] = [fold(source), fold(target)];
  const folded = (offset: number) =>
    (from.starts[0] ?? offset) >= offset ? 0 : indexAt(from.starts, offset - 1) + 1;

  return (span) => {
    const [first, end] = [folded(span.start), folded(span.end)];
    const least = Math.min(LEAST_RUN, end - first);
    const runs: Span[] = [];
    for (let start = first; least > 0 && start + least <= end;) {
      const at = bestPlace(from.text, start, start + least, to.text);
      let length = 0;
      while (at >= 0 && start + length < end && from.text[start + length] === to.text[at + length])
        length++;
      if (length) runs.push({ start: to.starts[at] ?? 0, end: to.ends[at + length - 1] ?? 0 });
      start += Math.max(1, length);
    }

    // Folding dropped the punctuation at either end, such as the % of "12%".
    const [head, tail] = [runs[0], runs.at(-1)];
    const before = source.slice(span.start, from.starts[first]);
    const after = source.slice(from.ends[end - 1], span.end);
    if (head) {
      const marks = OPENING.exec(target.slice(Math.max(0, head.start - before.length), head.start));
      head.start -= marks?.[0].length ?? 0;
    }
    if (tail)
      tail.end += CLOSING.exec(target.slice(tail.end, tail.end + after.length))?.[0].length ?? 0;
    return runs;
  };
}
