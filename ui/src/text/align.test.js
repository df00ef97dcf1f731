import { expect, test } from 'vitest';
import { aligner } from './align';

function carry(source, target, quote, start = source.indexOf(quote)) {
  const spans = aligner(source, target)({ start, end: start + quote.length });
  return spans.map((span) => target.slice(span.start, span.end));
}

test('spacing, hyphenation and ligatures do not matter, and the end marks are kept', () => {
  const source = '5.2 The final liability is capped at (12%).';
  const target = 'Header\n5.2 The \uFB01nal lia-\nbility is  capped at (12%). Next';
  expect(carry(source, target, 'final liability is capped at (12%)')).toEqual([
    '\uFB01nal lia-\nbility is  capped at (12%)',
  ]);
});

test('Chinese is found across spaces, line breaks and full-width digits', () => {
  expect(carry('乙方应在30日内付款。', '乙 方应在３０\n日内付款。', '在30日内付款')).toEqual([
    '在３０\n日内付款',
  ]);
});

test('a repeated phrase is told apart by what surrounds it', () => {
  const source = 'First, the Buyer shall pay rent. Second, the Buyer shall pay tax.';
  const target = `the Buyer shall pay (running header)\n${source}`;
  const start = source.lastIndexOf('the Buyer');
  const [span] = aligner(source, target)({ start, end: start + 'the Buyer shall pay'.length });
  expect(span.start).toBe(target.lastIndexOf('the Buyer'));
});

test('a quote that something interrupts is marked on both sides of it', () => {
  const quote = 'shall deliver the goods within thirty days';
  expect(carry(quote, 'shall deliver the goods MARGIN NOTE within thirty days', quote)).toEqual([
    'shall deliver the goods',
    'within thirty days',
  ]);
});

test('a page with no text layer has nothing to mark', () => {
  expect(carry('Recognised from a scan.', '', 'from a scan')).toEqual([]);
});
