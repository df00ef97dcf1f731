import { expect, test } from 'vitest';
import { arrange } from './arrange';

const row = (file, answer, kind = 'found') => ({
  file,
  cells: [answer === null ? null : { answer, state: { kind } }],
});
const table = {
  columns: [{ id: 7 }],
  rows: [
    row('lease 10.pdf', '**£1,200,000**'),
    row('lease 9.pdf', null),
    row('nda.docx', '£90,000'),
    row('supply.pdf', 'Not stated', 'not_found'),
  ],
};
const files = (arrangement) =>
  arrange(table, { words: '', only: null, sort: null, ...arrangement }).map(({ file }) => file);

test('figures sort by their value, and empty cells stay last', () => {
  const sorted = (descending) => files({ sort: { column: 7, descending } });
  expect(sorted(false)).toEqual(['nda.docx', 'lease 10.pdf', 'supply.pdf', 'lease 9.pdf']);
  expect(sorted(true)).toEqual(['supply.pdf', 'lease 10.pdf', 'nda.docx', 'lease 9.pdf']);
  expect(files({ sort: { column: null, descending: false } })[0]).toBe('lease 9.pdf');
});

test('rows are filtered by name, answer or state', () => {
  expect(files({ words: 'LEASE' })).toHaveLength(2);
  expect(files({ words: '90,000' })).toEqual(['nda.docx']);
  expect(files({ only: { column: 7, state: 'not_found' } })).toEqual(['supply.pdf']);
});
