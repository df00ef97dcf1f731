/** An answer's Markdown as a tree of harmless nodes, with its citations marked. */

import MarkdownIt, { type Token } from 'markdown-it';
import cjkFriendly from 'markdown-it-cjk-friendly';
import type { Span } from '../ipc';

export type Node =
  | { kind: 'text'; text: string; citation: number | null }
  | { kind: 'citation'; citation: number }
  | { kind: 'link'; url: string; children: Node[] }
  | { kind: 'element'; tag: string; start?: number; align?: string; children: Node[] };

const parser = new MarkdownIt({ html: false, breaks: true }).use(cjkFriendly).disable('reference');

// Citations are ranges of the source, so private-use characters carry them through the parser.
const RESERVED = /[\uE000-\uE002]/g;
const PIECES = /(\uE000\d+\uE001|\uE002)/;
const BLOCK_MARKS = /^(?:\s*>)+\s*(?:[-*+]\s+|\d+[.)]\s+)?/;

function withMarkers(source: string, citations: Span[]): string {
  const text = source.replace(RESERVED, '\uFFFD');
  let marked = '';
  let done = 0;
  citations.forEach((span, index) => {
    const cited = text.slice(span.start, span.end);
    const start = Math.max(done, span.start + (BLOCK_MARKS.exec(cited)?.[0].length ?? 0));
    const end = Math.max(start, span.start + cited.trimEnd().length);
    marked += `${text.slice(done, start)}\uE000${index}\uE001${text.slice(start, end)}\uE002`;
    done = end;
  });
  return marked + text.slice(done);
}

export function parseMarkdown(source: string, citations: Span[] = []): Node[] {
  const unplaced = new Set(citations.keys());
  let citation: number | null = null;

  function words(content: string): Node[] {
    return content.split(PIECES).flatMap((text): Node[] => {
      if (text.startsWith('\uE000')) {
        citation = Number(text.slice(1, -1));
        return [];
      }
      if (text !== '\uE002') return text ? [{ kind: 'text', text, citation }] : [];
      const closed = citation;
      citation = null;
      return closed !== null && unplaced.delete(closed)
        ? [{ kind: 'citation', citation: closed }]
        : [];
    });
  }

  function leaf(token: Token): Node[] {
    switch (token.type) {
      case 'inline':
        return tree(token.children ?? []);
      case 'code_inline':
        return [element('code', words(token.content))];
      case 'fence':
      case 'code_block':
        return [element('pre', words(token.content.trimEnd()))];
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

  const nodes = tree(parser.parse(withMarkers(source, citations), {}));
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

/** The words alone, for where there is no room to set them. */
export function plainText(source: string): string {
  const words = (node: Node): string => {
    if (node.kind === 'text') return node.text;
    if (node.kind === 'citation') return '';
    const inline = node.kind === 'link' || ['strong', 'em', 'code', 's'].includes(node.tag);
    return node.children.map(words).join('') + (inline ? '' : ' ');
  };
  return parseMarkdown(source).map(words).join('').trim();
}
