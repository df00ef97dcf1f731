/** A key term is stated, shown or not found. */

import type { KeyTerm } from '../ipc';

export const statedIn = ({ certainty }: KeyTerm) =>
  certainty.kind === 'stated' ? certainty.value : null;

export const shownIn = ({ certainty }: KeyTerm) =>
  certainty.kind === 'shown' ? certainty.value : null;

/** The words that it is read from, or that the user should read. */
export const sourceOf = (term: KeyTerm) => (statedIn(term) ?? shownIn(term))?.source ?? null;
