import { expect, test } from 'vitest';
import { starters } from './starters';

/** Each clause is its number, its heading and its words. */
function questions(title, rows, count = 4) {
  let text = '';
  const clauses = rows.map(([number, heading, words]) => {
    const start = text.length;
    text += `${number} ${heading ?? ''} ${words}\n`;
    const depth = number.split('.').length - 1;
    return { number, heading, kind: 'clause', depth, span: { start, end: text.length } };
  });
  return starters({ text, clauses }, title, count).map((it) => `${it.clause} ${it.question}`);
}

const TERMS = [
  ['1', 'Definitions', ''],
  ['1.1', null, '"Sublet" includes any parting with possession.'],
  ['2', 'Security', 'The Tenant lodges a deposit of two months.'],
  ['3', 'Upkeep', 'The Landlord shall repair the roof.'],
  ['4', null, 'Disputes go to arbitration.'],
];

test('a contract is asked what its kind raises and its clauses answer', () => {
  expect(questions('Office Lease', TERMS, 3)).toEqual([
    '2 When is the deposit returned?',
    '3 Who is responsible for repairs?',
    '4 Where are disputes decided?',
  ]);
});

test('one of no known kind gets common questions, then its own headings', () => {
  expect(questions('Memorandum', TERMS, 3)).toEqual([
    '4 Where are disputes decided?',
    '2 What does it say about “Security”?',
    '3 What does it say about “Upkeep”?',
  ]);
});

test('a Chinese contract is asked in Chinese', () => {
  const rows = [['第一条', null, '未经出租人同意，承租人不得转租。']];
  expect(questions('房屋租赁合同', rows, 2)).toEqual([
    '第一条 可以转租吗？',
    'null 各方有哪些义务？',
  ]);
});
