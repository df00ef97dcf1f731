/** Naming where words come from, and copying them with that. */

import { t } from '../i18n';
import type { Found, Turn } from '../ipc';
import { toasts } from '../state/toasts.svelte';

export type Place = Pick<Found, 'file' | 'clause' | 'page'>;

/** `5.1` needs the word "clause" before it. `Article IV` and `第五条` carry their own. */
const clauseName = (number: string) =>
  /^[\d(]|^[IVX]+\b/.test(number) ? t.clause(number) : number;

export function placeOf({ file, clause, page }: Partial<Place>): string[] {
  return [file, clause && clauseName(clause), page && t.page(page)].filter(
    (part) => typeof part === 'string',
  );
}

export const isOnlyQuotes = (
  of: Pick<Turn, 'destination' | 'citations'> & Partial<Pick<Turn, 'kind'>>,
) =>
  of.kind !== 'brief' &&
  of.citations.some(({ support }) => !of.destination || support.kind === 'shown');

export async function copy(text: string) {
  await navigator.clipboard.writeText(text);
  toasts.show({ tone: 'good', text: t.copied });
}

/** A pasted quote must not lose what qualifies it. */
export const withCitation = (quote: string, place: Partial<Place>, caveat = '') =>
  t.cited(quote, [...placeOf(place), caveat].filter(Boolean));
