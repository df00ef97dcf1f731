/** Which of a document's headings make the best first questions. */

import type { ClauseText } from '../ipc';

/** What readers look for first, in order. */
const WANTED = [
  /\blate\b|delay|breach|default|逾期|违约/i,
  /liabilit|indemn|责任|赔偿/i,
  /terminat|解除|终止/i,
  /payment|price|fees|rent|付款|价款|租金|报酬/i,
  /confidential|保密/i,
  /governing|dispute|争议/i,
];
const DULL = /definition|interpretation|general|miscellaneous|recital|定义|总则|其他|附则/i;

export function starterTopics(clauses: ClauseText[], count: number): string[] {
  const headings = clauses
    .filter((clause) => clause.kind === 'clause' && clause.number)
    .sort((a, b) => a.depth - b.depth)
    .flatMap((clause) => clause.heading ?? [])
    .filter((heading) => heading.length <= 48 && !DULL.test(heading));
  const wanted = WANTED.flatMap((topic) => headings.find((heading) => topic.test(heading)) ?? []);
  return [...new Set([...wanted, ...headings])].slice(0, count);
}
