/** Which of a table's rows are shown, and in what order. */

import type { CellState, ColumnId, ReviewRow, ReviewTable } from '../ipc';
import { plainText } from '../text/markdown';

export interface Arrangement {
  /** In the file's name or in any answer. */
  words: string;
  only: { column: ColumnId; state: CellState['kind'] } | null;
  /** With no column, by the file's name. */
  sort: { column: ColumnId | null; descending: boolean } | null;
}

const collator = new Intl.Collator('zh', { numeric: true, sensitivity: 'base' });

export function arrange({ columns, rows }: ReviewTable, { words, only, sort }: Arrangement) {
  const cell = (row: ReviewRow, column: ColumnId) =>
    row.cells[columns.findIndex(({ id }) => id === column)];
  const wanted = words.trim().toLowerCase();
  const holds = (text = '') => text.toLowerCase().includes(wanted);
  const kept = rows.filter(
    (row) =>
      (!only || cell(row, only.column)?.state.kind === only.state) &&
      (!wanted || holds(row.file) || row.cells.some((answer) => holds(answer?.answer))),
  );
  if (!sort) return kept;

  const { column, descending } = sort;
  const textOf = (row: ReviewRow) =>
    column === null ? row.file : plainText(cell(row, column)?.answer ?? '');
  // Without its commas, 1,200,000 is one number to the collator. Empty cells come last either way.
  return kept
    .map((row) => ({ row, key: textOf(row).replace(/(?<=\d),(?=\d{3})/g, '') }))
    .sort((a, b) => +!a.key - +!b.key || collator.compare(a.key, b.key) * (descending ? -1 : 1))
    .map(({ row }) => row);
}
