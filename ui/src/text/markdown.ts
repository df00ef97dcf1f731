/** An answer's Markdown as a tree of harmless nodes, with its citations marked. */

import MarkdownIt, { type Token } from 'markdown-it';
import cjkFriendly from 'markdown-it-cjk-friendly';
import type { Reference, Span } from '../ipc';

export type Node =
  | {
      kind: 'text';
      text: string;
      citation: number | null;
      unsupported: boolean;
      clause: number | null;
    }
  | { kind: 'citation'; citation: number }
  | { kind: 'link'; url: string; children: Node[] }
  | { kind: 'proposal'; children: Node[] }
  | { kind: 'element'; tag: string; start?: number; align?: string; children: Node[] };

/** What the engine found in an answer, as ranges of its source. */
export interface Checks {
  /** An empty one is the point that a quote from the document backs. */
  citations?: (Span & { clause?: string | null })[];
  unsupported?: Span[];
  proposals?: Span[];
  references?: Reference[];
}

const parser = new MarkdownIt({ html: false, breaks: true }).use(cjkFriendly).disable('reference');

// Rare characters carry the ranges through the parser. As punctuation, they leave emphasis intact.
const [CITE, REFER, NUMBERED] = ['⸀', '⸋', '⸁'];
const [CITE_END, REFER_END, DOUBT, DOUBT_END] = ['⸆', '⸎', '⸇', '⸈'];
const RESERVED = /[⸀⸋⸁⸆⸎⸇⸈]/g;
const PIECES = /([⸀⸋]\d+⸁|[⸆⸎⸇⸈])/;
const BLOCK_MARKS = /^(?:\s*>)+\s*(?:[-*+]\s+|\d+[.)]\s+)?/;
const ENDS_FENCE = /(?:```|~~~)$/;
const CLAUSE_IN_BRACKETS = /^\s*[(（](?:clause|section|article|§|第)\s*(\S+?)条?[)）](?![)）(（])/i;

function withMarkers(source: string, checks: Checks): string {
  const { citations = [], unsupported = [], references = [] } = checks;
  const text = source.replace(RESERVED, '\uFFFD');
  const edits: { at: number; marker: string; skip?: number }[] = unsupported.flatMap((span) => [
    { at: span.start, marker: DOUBT },
    { at: span.end, marker: DOUBT_END },
  ]);
  for (const { span, clause } of references) {
    edits.push(
      { at: span.start, marker: REFER + clause + NUMBERED },
      { at: span.end, marker: REFER_END },
    );
  }
  citations.forEach(({ clause, ...span }, index) => {
    const cited = text.slice(span.start, span.end);
    const start = span.start + (BLOCK_MARKS.exec(cited)?.[0].length ?? 0);
    const end = Math.max(start, span.start + cited.trimEnd().length);
    if (!cited && ENDS_FENCE.test(text.slice(0, end))) return;
    // The citation's own label says the same.
    const echo = CLAUSE_IN_BRACKETS.exec(text.slice(end));
    const repeats = !!echo && [echo[1], `第${echo[1]}条`].includes(clause ?? '');
    edits.push(
      { at: start, marker: CITE + index + NUMBERED },
      { at: end, marker: CITE_END, skip: repeats ? echo[0].length : 0 },
    );
  });
  let [marked, done] = ['', 0];
  for (const { at, marker, skip = 0 } of edits.sort((a, b) => a.at - b.at)) {
    marked += text.slice(done, Math.max(done, at)) + marker;
    done = Math.max(done, at + skip);
  }
  return marked + text.slice(done);
}

export function parseMarkdown(source: string, checks: Checks = {}): Node[] {
  const unplaced = new Set(checks.citations?.keys());
  const proposed = checks.proposals?.map(
    ({ start }) => source.slice(0, start).split('\n').length - 1,
  );
  let citation: number | null = null;
  let clause: number | null = null;
  let unsupported = false;

  function words(content: string): Node[] {
    return content.split(PIECES).flatMap((text): Node[] => {
      if (text === CITE_END) {
        const closed = citation;
        citation = null;
        if (closed !== null && unplaced.delete(closed))
          return [{ kind: 'citation', citation: closed }];
      } else if (text.startsWith(CITE)) citation = Number(text.slice(1, -1));
      else if (text.startsWith(REFER)) clause = Number(text.slice(1, -1));
      else if (text === REFER_END) clause = null;
      else if (text === DOUBT || text === DOUBT_END) unsupported = text === DOUBT;
      else if (text) return [{ kind: 'text', text, citation, unsupported, clause }];
      return [];
    });
  }

  function leaf(token: Token): Node[] {
    switch (token.type) {
      case 'inline':
        return tree(token.children ?? []);
      case 'code_inline':
        return [element('code', words(token.content))];
      case 'fence':
      case 'code_block': {
        const children = words(token.content.trimEnd());
        const isProposal = token.map && proposed?.includes(token.map[0]);
        return [isProposal ? { kind: 'proposal', children } : element('pre', children)];
      }
      case 'softbreak':
      case 'hardbreak':
      case 'hr':
        return [element(token.tag, [])];
      case 'image': {
        // Loading it would tell its host what was asked, so it is only a link.
        const url = String(token.attrGet('src'));
        return [{ kind: 'link', url, children: words(token.content || url) }];
      }
      default:
        // Models write <br> to break a line in a table's cell.
        return token.content
          .split(/<br\s*\/?>/i)
          .flatMap((line, index) => (index ? [element('br', []), ...words(line)] : words(line)));
    }
  }

  function tree(tokens: Token[]): Node[] {
    const root: Node[] = [];
    const open = [root];
    for (const token of tokens.filter((token) => !token.hidden)) {
      if (token.nesting === -1) open.pop();
      else if (token.nesting === 0) open.at(-1)?.push(...leaf(token));
      else {
        const children: Node[] = [];
        open.at(-1)?.push(container(token, children));
        open.push(children);
      }
    }
    return root;
  }

  const nodes = tree(parser.parse(withMarkers(source, checks), {}));
  // A quote that the parser swallowed, as in a link's title, must still show its verdict.
  return [...nodes, ...[...unplaced].map((citation): Node => ({ kind: 'citation', citation }))];
}

function element(tag: string, children: Node[]): Node {
  return { kind: 'element', tag, children };
}

function container(token: Token, children: Node[]): Node {
  if (token.tag === 'a') return { kind: 'link', url: String(token.attrGet('href')), children };
  return {
    kind: 'element',
    // An answer's headings sit below the window's own.
    tag: /^h\d$/.test(token.tag) ? 'h3' : token.tag,
    start: Number(token.attrGet('start')) || undefined,
    align: String(token.attrGet('style')).split(':')[1],
    children,
  };
}

export function wordsOf(node: Node): string {
  if (node.kind === 'text') return node.text;
  if (node.kind === 'citation') return '';
  const isBlock =
    node.kind === 'proposal' ||
    (node.kind === 'element' && !['strong', 'em', 'code', 's'].includes(node.tag));
  return node.children.map(wordsOf).join('') + (isBlock ? ' ' : '');
}

/** The words alone, for where there is no room to set them. */
export const plainText = (source: string) => parseMarkdown(source).map(wordsOf).join('').trim();
