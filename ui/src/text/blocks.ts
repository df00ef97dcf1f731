/** A document's text as the blocks that the reading pane sets: headings, paragraphs and tables. */

import type { ClauseText, DocumentText, Span } from '../ipc';
import { indexAt } from './marks';
import { cellsOf, placesIn, type Cell, type Row } from './tables';

export interface Paragraph extends Span {
  kind: 'title' | 'heading' | 'paragraph';
  /** Where the words begin, after the printed number. */
  body: number;
  /** A heading that runs into the text. */
  lead: Span | null;
  depth: number;
}

export interface Table extends Span {
  kind: 'table';
  rows: Cell[][];
}

export type Block = Paragraph | Table;

/** A long table is cut up, so that only the part in view is drawn. */
const MOST_ROWS = 40;

function linesOf(text: string): Span[] {
  return Array.from(text.matchAll(/[^\n]+/g), ({ index: start, 0: line }) => ({
    start,
    end: start + line.length,
  }));
}

/** How many numbered clauses each lies in. A title or a bare heading indents nothing. */
function depthsOf(clauses: ClauseText[]): number[] {
  const above: ClauseText[] = [];
  return clauses.map((clause) => {
    above.splice(clause.depth, Infinity, clause);
    return above.slice(0, -1).filter(({ number }) => number).length;
  });
}

export function blocksOf(document: DocumentText, title: string | null): Block[] {
  const { text, clauses, merged_cells } = document;
  const starts = clauses.map((clause) => clause.span.start);
  const merges = new Map(merged_cells.map((place) => [`${place.row} ${place.column}`, place.with]));
  const depths = depthsOf(clauses);
  const blocks: (Paragraph | (Span & { kind: 'table'; rows: Row[] }))[] = [];
  for (const line of linesOf(text)) {
    const words = text.slice(line.start, line.end);
    if (!words.trim()) continue;
    const row = placesIn(text, line)?.map((place, column) => ({
      ...place,
      merge: merges.get(`${line.start} ${column}`),
    }));
    if (row) {
      const last = blocks.at(-1);
      if (last?.kind === 'table' && last.rows.length < MOST_ROWS) {
        last.rows.push(row);
        last.end = line.end;
      } else blocks.push({ kind: 'table', ...line, rows: [row] });
      continue;
    }
    const index = indexAt(starts, line.start);
    const within = clauses[index];
    const clause = within?.span.start === line.start ? within : null;
    const body = Math.min(clause?.body ?? line.start, line.end);
    const [rest, heading] = [text.slice(body, line.end), clause?.heading];
    const runsIn = !!heading && rest.startsWith(heading);
    const isHeading = runsIn && rest.length <= heading.length + 2;
    const isTitle = blocks.length < 5 && words.trim() === title;
    blocks.push({
      ...line,
      kind: isTitle ? 'title' : isHeading ? 'heading' : 'paragraph',
      body,
      lead: runsIn ? { start: body, end: body + heading.length } : null,
      depth: depths[index] ?? 0,
    });
  }
  return blocks.map((block) =>
    block.kind === 'table' ? { ...block, rows: cellsOf(text, block.rows) } : block,
  );
}

/** A clause with all that is nested in it. */
export function wholeClause({ clauses }: DocumentText, clause: ClauseText): Span {
  let end = clause.span.end;
  for (const next of clauses.slice(clauses.indexOf(clause) + 1)) {
    if (next.depth <= clause.depth) break;
    end = next.span.end;
  }
  return { start: clause.span.start, end };
}
