/** Finding things in a document's text, and cutting it into pieces by what marks them. */

import type { Span } from '../ipc';

export interface Mark extends Span {
  kind:
    | 'quote'
    | 'match'
    | 'current'
    | 'term'
    | 'heading'
    | 'reference'
    | 'struck'
    | 'aside'
    | 'highlight'
    | 'commented'
    | 'chosen';
  /** The clause that a reference leads to. */
  clause?: number;
  /** The user's highlight that it shows. */
  annotation?: number;
}

export interface Piece {
  text: string;
  /** The kinds of the marks over it, as a class list. */
  kinds: string;
  /** The whole defined term that it is part of. */
  term?: string;
  clause?: number;
  annotation?: number;
}

export const MOST_MATCHES = 5000;

/** Whether a document is, by its opening. An English one may still name a Chinese party. */
export function isChinese(text: string): boolean {
  const opening = text.slice(0, 4000);
  const count = (letters: RegExp) => opening.match(letters)?.length ?? 0;
  return count(/\p{Script=Han}/gu) > count(/[a-z]+/gi);
}

export const overlaps = (a: Span, b: Span) => a.start < b.end && b.start < a.end;

export function pieces(text: string, span: Span, marks: Mark[]): Piece[] {
  const near = marks.filter((mark) => overlaps(mark, span));
  const inside = near
    .flatMap((m) => [m.start, m.end])
    .filter((n) => n > span.start && n < span.end);
  const cuts = [...new Set([span.start, ...inside])].sort((a, b) => a - b);
  return cuts.map((start, index) => {
    const end = cuts[index + 1] ?? span.end;
    const over = near.filter((mark) => overlaps(mark, { start, end }));
    const term = over.find((mark) => mark.kind === 'term');
    return {
      text: text.slice(start, end),
      kinds: over.map((mark) => mark.kind).join(' '),
      clause: over.find((mark) => mark.kind === 'reference')?.clause,
      annotation: over.findLast((mark) => mark.annotation)?.annotation,
      term: term && text.slice(term.start, term.end).replace(/\s+/g, ' '),
    };
  });
}

/** A pattern for these words, however they are spaced and whichever quotation marks they use. */
function literal(words: string): string {
  return words
    .replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')
    .replace(/['‘’]/g, "['‘’]")
    .replace(/["“”]/g, '["“”]')
    .replace(/\s+/g, '\\s+');
}

function spans(text: string, pattern: RegExp, offset = 0): Span[] {
  const found: Span[] = [];
  for (const match of text.matchAll(pattern)) {
    const start = offset + match.index;
    if (found.push({ start, end: start + match[0].length }) === MOST_MATCHES) break;
  }
  return found;
}

export function findAll(text: string, query: string): Span[] {
  return query.trim() ? spans(text, new RegExp(literal(query.trim()), 'gi')) : [];
}

/** Gives a function that marks these terms in a stretch of text, the longest first. */
export function termMarker(names: string[]): (text: string, offset?: number) => Mark[] {
  const choices = names
    .filter((name) => name.length > 1)
    .sort((a, b) => b.length - a.length)
    .map((name) => (/^\w.*\w$/.test(name) ? `\\b${literal(name)}(?=s?\\b)` : literal(name)));
  if (!choices.length) return () => [];
  const pattern = new RegExp(choices.join('|'), 'g');
  return (text, offset) => spans(text, pattern, offset).map((span) => ({ ...span, kind: 'term' }));
}

const STRUCK = /\[struck out: [^\]]*\]/g;
const ASIDE =
  /^\[(?:(?:header|footer|comment|stamp|signature|attachment): .*|(?:start|end) of scanned text\])$/gm;

/** What the engine's text sets apart, in square brackets, as not a term in force. */
export function setApart(text: string, offset: number): Mark[] {
  return [
    ...spans(text, STRUCK, offset).map((span): Mark => ({ ...span, kind: 'struck' })),
    ...spans(text, ASIDE, offset).map((span): Mark => ({ ...span, kind: 'aside' })),
  ];
}

/** The index of the last of these rising numbers that is at most `offset`. */
export function indexAt(starts: number[], offset: number): number {
  let [low, high] = [0, starts.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((starts[middle] ?? 0) <= offset) low = middle + 1;
    else high = middle;
  }
  return Math.max(0, low - 1);
}

/** Selected text as one line. A PDF breaks lines anywhere, even between Chinese characters. */
export function unwrap(text: string): string {
  return text
    .replace(/(?<=[\u3001-\u9fff\uff00-\uffef])\s*\n\s*(?=[\u3001-\u9fff\uff00-\uffef])/g, '')
    .replace(/\s+/g, ' ')
    .trim();
}
