import { expect, test } from 'vitest';
import { arrange } from './arrange';

const days = (value) => ({ yes: null, figure: { measure: 'days', value } });
const cell = (answer, key, kind = 'found') => ({ answer, sort_key: key, state: { kind } });
const [yes, no] = [true, false].map((yes) => cell(yes ? 'Yes.' : 'No.', { yes, figure: null }));
const corrected = { correction: 'Two weeks', outdated: false, sort_key: days(14) };
const reviewed = { correction: null, outdated: false };
const table = {
  columns: [{ id: 7 }, { id: 8 }],
  rows: [
    ['lease 10.pdf', [cell('**A year**', days(365)), no]],
    ['lease 9.pdf', [null, yes]],
    ['nda.docx', [cell('The notice is 90 days', days(90)), yes]],
    ['supply.pdf', [cell('Not stated', undefined, 'not_found'), no]],
    ['loan.pdf', [cell('Five years', days(1826)), yes], [corrected, reviewed]],
  ].map(([file, cells, marks = []], attachment) => ({ attachment, file, cells, marks })),
};
const files = (arrangement, selected) =>
  arrange(table, { words: '', only: {}, unreviewed: false, sort: null, ...arrangement }, selected)
    .map(({ file }) => file.split('.')[0])
    .join();

test('cells sort by their figure, a correction counts, and empty cells stay last', () => {
  const sorted = (column, descending) => files({ sort: { column, descending } });
  expect(sorted(7, false)).toBe('loan,nda,lease 10,lease 9,supply');
  expect(sorted(7, true)).toBe('lease 10,nda,loan,lease 9,supply');
  expect(sorted(8, false)).toBe('lease 9,nda,loan,lease 10,supply');
  expect(sorted(null, false)).toBe('lease 9,lease 10,loan,nda,supply');
});

test('rows are filtered by their words, by several columns, and by review', () => {
  expect(files({ words: 'LEASE' })).toBe('lease 10,lease 9');
  expect([files({ words: 'two weeks' }), files({ words: 'five' })]).toEqual(['loan', '']);
  expect(files({ only: { 7: 'found', 8: 'yes' } })).toBe('nda,loan');
  expect(files({ unreviewed: true })).not.toContain('loan');
  expect(files({ unreviewed: true }, { attachment: 4, column: 7 })).toContain('loan');
});
