/** The text selected in a document or an answer. */

import type { Selection } from '../ipc';
import { unwrap } from '../text/marks';

export interface Selected {
  selection: Selection;
  range: Range;
}

export function readSelection(): Selected | null {
  const selected = getSelection();
  if (!selected?.rangeCount) return null;
  const range = selected.getRangeAt(0);
  const { startContainer: node } = range;
  const start = node instanceof Element ? node : node.parentElement;
  const area = start?.closest<HTMLElement>('[data-selectable]');
  const text = unwrap(selected.toString());
  if (!area?.contains(range.endContainer) || !text) return null;
  const page = start?.closest<HTMLElement>('[data-page-number]')?.dataset.pageNumber;
  const attachment = Number(area.dataset.attachment) || null;
  return { selection: { text, attachment, page: Number(page) || null }, range };
}

/** Selects the paragraph that a clause number starts, which also serves those with no mouse. */
export function selectClause(number: HTMLElement) {
  if (number.parentElement) getSelection()?.selectAllChildren(number.parentElement);
  dispatchEvent(new Event('clauseselect'));
}
