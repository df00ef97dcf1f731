/** A check is the review table's position columns, seen one file at a time. */

import type {
  AttachmentId,
  Cell,
  CellAnswer,
  Judgement,
  Playbook,
  ReviewTable,
  Stance,
} from '../ipc';

export interface Finding {
  cell: Cell;
  position: string;
  stance: Stance;
  answer: CellAnswer | null;
}

export const JUDGEMENTS: Judgement[] = ['conflicts', 'unclear', 'silent', 'meets'];
const WORST_FIRST = ['failed', ...JUDGEMENTS, 'unasked'];

export function judgementOf(answer: CellAnswer | null) {
  return answer?.state.kind === 'judged' ? answer.state.judgement : null;
}

/** Silence that the playbook accepts needs no more thought than a position that is met. */
function rank({ answer, stance }: Finding) {
  const judgement = judgementOf(answer) ?? (answer ? 'failed' : 'unasked');
  return WORST_FIRST.indexOf(judgement === 'silent' && stance.may_be_silent ? 'meets' : judgement);
}

/** The worst first. One that the user has worked on keeps its rank in `ranks`, and so its place. */
export function findingsOf(
  { columns, rows }: ReviewTable,
  attachment: AttachmentId,
  ranks: Map<string, number>,
): Finding[] {
  const cells = rows.find((row) => row.attachment === attachment)?.cells ?? [];
  const findings = columns.flatMap(({ id: column, question: position, stance }, at) =>
    stance ? [{ cell: { attachment, column }, position, stance, answer: cells[at] ?? null }] : [],
  );
  const placed = findings.map((finding) => {
    const key = `${attachment} ${finding.cell.column}`;
    const isOwn = finding.answer?.own_verdict || finding.answer?.answer === '';
    const place = (isOwn ? ranks.get(key) : undefined) ?? rank(finding);
    ranks.set(key, place);
    return { finding, place };
  });
  return placed.sort((a, b) => a.place - b.place).map(({ finding }) => finding);
}

/** The playbook that the table's columns make up, and the party that it is checked for. */
export function inUse({ columns }: ReviewTable): { playbook: Playbook; party: string | null } {
  const positions = columns.flatMap(({ question: text, stance }) =>
    stance ? [{ text, fallback: stance.fallback, may_be_silent: stance.may_be_silent }] : [],
  );
  const { party = null, roles = [] } = columns.find(({ stance }) => stance)?.stance ?? {};
  return { playbook: { name: '', roles, positions }, party };
}
