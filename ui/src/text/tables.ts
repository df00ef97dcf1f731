/** A table's rows, as the text gives them, back as cells that may span rows and columns. */

import type { Merge, Span } from '../ipc';

export interface Cell extends Span {
  rows: number;
  columns: number;
  /** Where the text says it again, for each further row that it spans. */
  repeats: Span[];
}

/** Each place in a row, and what it is merged with. */
export type Row = (Span & { merge?: Merge })[];

const BAR = /(?<=^| )\|(?= |$)/;

/** The places in a line of `text`, or `null` if it is no row. */
export function placesIn(text: string, line: Span): Span[] | null {
  const parts = text.slice(line.start, line.end).split(BAR);
  if (parts.length < 2) return null;
  let next = line.start;
  return parts.map((part) => {
    const start = next + part.length - part.trimStart().length;
    next += part.length + 1;
    return { start, end: start + part.trim().length };
  });
}

export function cellsOf(text: string, rows: Row[]): Cell[][] {
  const wordsOf = ({ start, end }: Span) => text.slice(start, end);
  let above: Owner[] = [];
  return rows.map((places, row) => {
    const [owners, cells]: [Owner[], Cell[]] = [[], []];
    for (const [column, { merge, start, end }] of places.entries()) {
      const words = wordsOf({ start, end });
      let owner = merge && (merge === 'left' ? owners[column - 1] : above[column]);
      // A bar in a cell's own words shifts the columns. Words are never hidden for that.
      if (!owner || (words && words !== wordsOf(owner.cell))) {
        owner = { row, column, cell: { start, end, rows: 1, columns: 1, repeats: [] } };
        cells.push(owner.cell);
      } else {
        owner.cell.rows = row - owner.row + 1;
        owner.cell.columns = Math.max(owner.cell.columns, column - owner.column + 1);
        if (words) owner.cell.repeats.push({ start, end });
      }
      owners.push(owner);
    }
    above = owners;
    return cells;
  });
}

/** The cell that covers a place, and its top left corner. */
interface Owner {
  row: number;
  column: number;
  cell: Cell;
}

/** `marks`, and those on a cell's repeats moved onto the cell, where they can be seen. */
export function marksOnCell<Mark extends Span>(cell: Cell, marks: Mark[]): Mark[] {
  const moved = cell.repeats.flatMap((repeat) => {
    const by = cell.start - repeat.start;
    return marks.map((mark) => ({ ...mark, start: mark.start + by, end: mark.end + by }));
  });
  return [...marks, ...moved];
}
