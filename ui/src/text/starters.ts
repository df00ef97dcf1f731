/** First questions for a contract: those of its kind that one of its clauses can answer. */

import type { ClauseText, DocumentText } from '../ipc';
import { isChinese } from './marks';
import { COMMON, KINDS, LAST_RESORT, type Topic } from './topics';

export interface Starter {
  question: string;
  /** The number of the clause that speaks of it, where that is just one. */
  clause: string | null;
}

/** The kind leaves room for one question that any contract may raise. */
const COMMON_PLACES = 1;
const DEFINING = /definition|interpretation|定义|释义/i;
const VAGUE = /general|miscellaneous|recital|总则|其他|附则/i;

export function starters(
  { text, clauses }: Pick<DocumentText, 'text' | 'clauses'>,
  title: string,
  count: number,
): Starter[] {
  const language = isChinese(text) ? 'zh' : 'en';
  const terms = inForce(clauses);
  // A list's item may open with a few words that only look like a heading.
  const headed = terms
    .filter(({ heading, number }) => heading && number && !/[(（]/.test(number))
    .sort((a, b) => a.depth - b.depth);
  const answered = (topic: Topic): Starter[] => {
    const named = headed.find(({ heading }) => topic.signs.test(heading ?? ''));
    const found = named
      ? [named]
      : terms.filter(({ span }) => topic.signs.test(text.slice(span.start, span.end)));
    const clause = found.length === 1 ? (found[0]?.number ?? null) : null;
    return found.length ? [{ question: topic[language], clause }] : [];
  };
  const ofKind = KINDS.find((kind) => kind.title.test(title))?.topics.flatMap(answered) ?? [];
  const byHeading = headed.flatMap(({ heading, number }): Starter[] => {
    if (!heading || heading.length > 48 || VAGUE.test(heading)) return [];
    const question =
      language === 'zh' ? `关于“${heading}”是如何约定的？` : `What does it say about “${heading}”?`;
    return [{ question, clause: number }];
  });
  const all = [
    ...ofKind.slice(0, count - COMMON_PLACES),
    ...COMMON.flatMap(answered),
    ...ofKind,
    ...byHeading,
    ...LAST_RESORT.map((questions) => ({ question: questions[language], clause: null })),
  ];
  return [...new Map(all.map((starter) => [starter.question, starter])).values()].slice(0, count);
}

/** Without the contents and the definitions, which name everything and settle nothing. */
function inForce(clauses: ClauseText[]): ClauseText[] {
  let skipped = Infinity;
  return clauses.filter(({ kind, heading, depth }) => {
    if (depth <= skipped) skipped = heading && DEFINING.test(heading) ? depth : Infinity;
    return kind !== 'contents' && depth < skipped;
  });
}
