/** Slips. What is wrong with each comes worded from the engine. */

import { number } from './format';
import { table, type Pairs } from './pair';

export default {
  slips: ['Slips', '笔误'],
  readingSlips: ['Proofreading…', '正在校对…'],
  noSlips: ['No slips found', '未发现笔误'],
  noSlipsDetail: [
    'Checked for blanks, references, figures and numbering.',
    '已核对空白、引用、大小写数字和编号。',
  ],
  slipKinds: table({
    figures_disagree: ['Figures', '数字'],
    dead_reference: ['References', '引用'],
    numbering: ['Numbering', '编号'],
    blank: ['Blanks', '空白'],
  }),
  dismissSlip: ['Dismiss: this is no slip', '忽略：这不是笔误'],
  restoreSlips: [
    (n: number) => `Restore ${number(n)} dismissed`,
    (n: number) => `恢复已忽略的 ${number(n)} 处`,
  ],
  moreSlips: [(n: number) => `Show ${number(n)} more`, (n: number) => `再显示 ${number(n)} 处`],
} satisfies Pairs;
