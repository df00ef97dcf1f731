import { expect, test } from 'vitest';
import { parseMarkdown, plainText } from './markdown';

/** The tree as a string: `«»` around cited text, and `[n]` for a citation's chip. */
const show = (nodes) =>
  nodes
    .map((node) => {
      if (node.unsupported) return `?${node.text}?`;
      if (node.kind === 'proposal') return `proposal(${show(node.children)})`;
      if (node.kind === 'text') return node.citation === null ? node.text : `«${node.text}»`;
      if (node.kind === 'citation') return `[${node.citation}]`;
      return `${node.tag ?? `link:${node.url}`}(${show(node.children)})`;
    })
    .join('');

const cite = (source, ...quotes) => {
  const spans = quotes.map((quote) => ({
    start: source.indexOf(quote),
    end: source.indexOf(quote) + quote.length,
  }));
  return show(parseMarkdown(source, { citations: spans }));
};

test('HTML stays text, a script address is no link, and an image is only a link', () => {
  expect(cite('<b onclick=x>hi</b>')).toBe('p(<b onclick=x>hi</b>)');
  expect(cite('[a](javascript:alert(1))')).toBe('p([a](javascript:alert(1)))');
  expect(cite('![a](https://example.com/a.png)')).toBe('p(link:https://example.com/a.png(a))');
});

test('a citation is followed through emphasis, block quotes and table cells', () => {
  expect(cite('😀 "pay **ten** pounds" now', '"pay **ten** pounds"')).toBe(
    'p(😀 «"pay »strong(«ten»)« pounds"»[0] now)',
  );
  expect(cite('> one\n> two\n', '> one\n> two\n')).toBe('blockquote(p(«one»br()«two»[0]))');
  expect(cite('| a |\n|---|\n| “甲方” |', '“甲方”')).toContain('td(«“甲方”»[0])');
});

test('a quote that the parser hides still gets its chip', () => {
  expect(cite('[a](https://example.com "made up")', 'made up')).toMatch(/\[0\]$/);
});

test('an answer cannot forge a citation', () => {
  expect(cite('"real" ⸀0⸁fake⸆', '"real"')).not.toContain('«fake');
});

test('a quote that was cut from the document gets its chip at the point that it backs', () => {
  const checks = { citations: [{ start: 16, end: 16 }], unsupported: [{ start: 6, end: 8 }] };
  expect(show(parseMarkdown('**Pay 45 days.** Then', checks))).toBe(
    'p(strong(Pay ?45? days.)[0] Then)',
  );
});

test('only the blocks named are proposals', () => {
  const source = '```\nold\n```\n\n```\nnew\n```';
  const proposals = [{ start: 13, end: source.length }];
  expect(show(parseMarkdown(source, { proposals }))).toBe('pre(old)proposal(new)');
});

test('a clause number that repeats the chip is dropped, and any other stays', () => {
  const after = (words, clause) =>
    show(parseMarkdown(`"a"${words}.`, { citations: [{ start: 0, end: 3, clause }] }));
  expect(after(' (clause 5.3(a))', '5.3(a)')).toBe('p(«"a"»[0].)');
  expect(after('（第八条）', '第八条')).toBe('p(«"a"»[0].)');
  expect(after(' (clause 5.4)', '5.3')).toBe('p(«"a"»[0] (clause 5.4).)');
});

test('Chinese emphasis closes before a letter, and a range is not struck out', () => {
  expect(cite('**违约金：**按10~20日、30~40日计')).toBe('p(strong(违约金：)按10~20日、30~40日计)');
});

test('every prefix of a streamed answer parses', () => {
  const answer =
    '# T\n\n1. **a** `b`\n\n| x | y |\n|---|--:|\n| [l](https://example.com) | 2<br>3 |';
  for (let end = 3; end <= answer.length; end++)
    expect(plainText(answer.slice(0, end))).toMatch(/^T/);
});
