/** Which of a table's rows are shown, and in what order. */

import { JUDGEMENTS } from '../check/positions';
import type { Cell, CellState, ColumnId, SortKey, Judgement, ReviewRow, ReviewTable } from '../ipc';
import { plainText } from '../text/markdown';

/** What a column can be filtered by. */
export type Facet = Exclude<CellState['kind'], 'judged'> | Judgement | 'yes' | 'no' | 'open';

const stateOf = (state: CellState) => (state.kind === 'judged' ? state.judgement : state.kind);

export interface Arrangement {
  /** In the file's name or in any answer. */
  words: string;
  only: Partial<Record<ColumnId, Facet>>;
  /** Only rows with a cell that is still to be reviewed. */
  unreviewed: boolean;
  /** With no column, by the file's name. */
  sort: { column: ColumnId | null; descending: boolean } | null;
}

/** What a cell says: the user's correction, or else its answer. */
export function shownIn({ cells, marks }: ReviewRow, at: number) {
  const [answer, mark] = [cells[at], marks[at]];
  const [correction, state] = [mark?.correction, answer ? stateOf(answer.state) : 'open'] as const;
  const says =
    correction ?? (['found', 'best_match', ...JUDGEMENTS].includes(state) ? answer?.answer : '');
  const key: SortKey | undefined = correction ? mark?.sort_key : answer?.sort_key;
  const yes = key?.yes ?? null;
  const facet: Facet = yes === null ? (correction ? 'found' : state) : yes ? 'yes' : 'no';
  return { text: correction ?? plainText(says ?? ''), figure: key?.figure, facet };
}

export const isReviewed = ({ marks }: ReviewRow, at: number) => marks[at]?.outdated === false;

const collator = new Intl.Collator('zh', { numeric: true, sensitivity: 'base' });
const KINDS = ['yes or no', 'date', 'days', 'amount', 'words'];

/** Like is compared with like: dates with dates, and 90 days with a year. */
function keyOf(row: ReviewRow, at: number) {
  if (at < 0) return { kind: 0, value: 0, text: row.file };
  const { text, figure, facet } = shownIn(row, at);
  if (facet === 'yes' || facet === 'no') return { kind: 0, value: +(facet === 'no'), text };
  const worst = JUDGEMENTS.findIndex((judgement) => judgement === facet);
  if (worst >= 0) return { kind: 0, value: worst, text };
  return { kind: KINDS.indexOf(figure?.measure ?? 'words'), value: figure?.value ?? 0, text };
}

/** The row of the cell that is being worked on stays, even once it no longer passes. */
export function arrange(
  { columns, rows }: ReviewTable,
  { words, only, unreviewed, sort }: Arrangement,
  selected: Cell | null = null,
) {
  const wanted = words.trim().toLowerCase();
  const holds = (text: string) => text.toLowerCase().includes(wanted);
  const passes = (row: ReviewRow) =>
    columns.every(({ id }, at) => !only[id] || shownIn(row, at).facet === only[id]) &&
    (!unreviewed || columns.some((_, at) => !isReviewed(row, at)));
  const kept = rows.filter(
    (row) =>
      (passes(row) || row.attachment === selected?.attachment) &&
      (!wanted || holds(row.file) || columns.some((_, at) => holds(shownIn(row, at).text))),
  );
  if (!sort) return kept;

  const at = columns.findIndex(({ id }) => id === sort.column);
  // A cell with nothing to say comes last either way.
  return kept
    .map((row) => ({ row, ...keyOf(row, at) }))
    .sort(
      (a, b) =>
        +!a.text - +!b.text ||
        a.kind - b.kind ||
        (a.value - b.value || collator.compare(a.text, b.text)) * (sort.descending ? -1 : 1),
    )
    .map(({ row }) => row);
}
