import { expect, test } from 'vitest';
import { findAll, pieces, termMarker, unwrap } from './marks';

const words = (text, spans) => spans.map(({ start, end }) => text.slice(start, end));

test('pieces lose no text, however the marks overlap', () => {
  let seed = 1;
  const random = (below) => (seed = (seed * 48271) % 2147483647) % below;
  const text = 'abcdefghijklmnopqrstuvwxyz';
  for (let round = 0; round < 200; round++) {
    const marks = Array.from({ length: random(5) }, () => {
      const start = random(26);
      return { start, end: start + 1 + random(10), kind: 'match' };
    });
    expect(
      pieces(text, { start: 4, end: 20 }, marks)
        .map((piece) => piece.text)
        .join(''),
    ).toBe(text.slice(4, 20));
  }
});

test('find takes its query literally, in any case, spacing or style of quotation mark', () => {
  const text = 'See 5.3(b): the Buyer’s\nchoice, not 5x3b.';
  expect(words(text, findAll(text, '5.3(B)'))).toEqual(['5.3(b)']);
  expect(words(text, findAll(text, "buyer's choice"))).toEqual(['Buyer’s\nchoice']);
  expect(findAll(text, ' ')).toEqual([]);
});

test('the longest defined term wins, as a whole word or its plural', () => {
  const text = 'Orders, the Order Value, Ordering and 合同总价的';
  expect(words(text, termMarker(['Order', 'Order Value', '合同总价'])(text))).toEqual([
    'Order',
    'Order Value',
    '合同总价',
  ]);
});

test('a selection loses its line breaks, with no space left inside Chinese', () => {
  expect(unwrap(' shall\npay 违约\n金 ')).toBe('shall pay 违约金');
});
