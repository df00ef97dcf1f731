/** Slips. What is wrong with each comes worded from the engine. */

import { number } from './format';
import { table, type Pairs } from './pair';

export default {
  slips: ['Slips', '笔误'],
  readingSlips: ['Proofreading…', '正在校对…'],
  noSlips: ['No slips found', '未发现笔误'],
  noSlipsDetail: [
    'Checked for blanks, references, figures, defined terms and numbering.',
    '已核对空白、引用、大小写数字、术语定义和编号。',
  ],
  slipKinds: table({
    figures_disagree: ['Figures', '数字'],
    dead_reference: ['References', '引用'],
    numbering: ['Numbering', '编号'],
    undefined_term: ['Terms', '术语'],
    blank: ['Blanks', '空白'],
  }),
  moreSlips: [(n: number) => `Show ${number(n)} more`, (n: number) => `再显示 ${number(n)} 处`],
} satisfies Pairs;
