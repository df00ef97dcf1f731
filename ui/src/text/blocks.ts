/** A document's text as the blocks that the reading pane sets: headings, paragraphs and tables. */

import type { ClauseText, DocumentText, Span } from '../ipc';
import { indexAt } from './marks';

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
  rows: Span[][];
}

export type Block = Paragraph | Table;

const CELL_BREAK = ' | ';
/** A long table is cut up, so that only the part in view is drawn. */
const MOST_ROWS = 40;

function split(text: string, offset: number, separator: string): Span[] {
  let start = offset;
  return text.split(separator).map((part) => {
    const span = { start, end: start + part.length };
    start = span.end + separator.length;
    return span;
  });
}

export function blocksOf({ text, clauses }: DocumentText, title: string | null): Block[] {
  const starts = clauses.map((clause) => clause.span.start);
  const blocks: Block[] = [];
  for (const line of split(text, 0, '\n')) {
    const words = text.slice(line.start, line.end);
    if (!words.trim()) continue;
    const last = blocks.at(-1);
    // The padding brings back the spaces around a blank first or last cell.
    const padded = words.replace(/^\|/, ' |').replace(/\|$/, '| ');
    if (padded.includes(CELL_BREAK)) {
      const cells = split(padded, line.start - Number(words.startsWith('|')), CELL_BREAK);
      if (last?.kind === 'table' && last.rows.length < MOST_ROWS) {
        last.rows.push(cells);
        last.end = line.end;
      } else blocks.push({ kind: 'table', ...line, rows: [cells] });
      continue;
    }
    const within = clauses[indexAt(starts, line.start)];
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
      depth: within?.depth ?? 0,
    });
  }
  return blocks;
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
