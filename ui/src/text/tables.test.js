import { expect, test } from 'vitest';
import { cellsOf, placesIn } from './tables';

/** Each row is its line, and a letter a column: `<` merges left and `^` above. */
function shown(...rows) {
  const text = rows.map(([line]) => line).join('\n');
  let start = 0;
  const places = rows.map(([line, merges]) => {
    const found = placesIn(text, { start, end: (start += line.length + 1) - 1 });
    return found.map((it, n) => ({ ...it, merge: { '<': 'left', '^': 'above' }[merges[n]] }));
  });
  return cellsOf(text, places).map((cells) =>
    cells.map((it) => `${text.slice(it.start, it.end)}:${it.rows}x${it.columns}`).join(' '),
  );
}

test('blank cells keep their places', () => {
  expect(shown(['| a | | |', ''])).toEqual([':1x1 a:1x1 :1x1 :1x1 :1x1']);
});

test('a cell spans rows and columns at once', () => {
  expect(shown(['a | | b', '.<.'], ['a | | c', '^<.'], ['a | | d', '^^.'])).toEqual([
    'a:3x2 b:1x1',
    'c:1x1',
    'd:1x1',
  ]);
});

test('words are shown even where a bar in them has shifted the merges', () => {
  expect(shown(['yes | no | | 40', '.<.'])).toEqual(['yes:1x1 no:1x1 :1x1 40:1x1']);
});
