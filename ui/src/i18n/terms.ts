/** Key terms and the register. The terms themselves come worded from the engine. */

import { number } from './format';
import { count, table, type Pairs } from './pair';

export default {
  keyTerms: ['Key terms', '关键条款'],
  register: ['Register', '合同台账'],
  registerDetail: [
    'Attach contracts to see what ends or renews when, and the last day to give notice. No model is asked.',
    '添加合同后，即可查看各合同何时到期或续期，以及发出通知的最后期限。无需模型。',
  ],
  readingTerms: ['Reading the key terms…', '正在读取关键条款…'],
  registerScopes: table({
    session: ['This session', '本会话'],
    project: ['Whole project', '整个项目'],
  }),
  contract: ['Contract', '合同'],
  party: ['Party', '当事人'],
  nextDeadline: ['Next deadline', '最近期限'],
  noDeadline: ['None found', '未找到'],
  daysLeft: [
    (days: number) => `${days ? `in ${count(days, 'day')}` : 'today'}`,
    (days: number) => `${days ? `还有 ${number(days)} 天` : '今天'}`,
  ],
  termStated: ['Stated in the contract', '合同已写明'],
  termShown: ['Read the clause', '请看条款'],
  termShownDetail: [
    'This clause seems to deal with it, but Proviso cannot be sure of the value.',
    '该条款似乎与此有关，但 Proviso 无法确定其内容。',
  ],
  pickFigure: [
    'Proviso cannot be sure of the value. Click a figure to make it the value.',
    'Proviso 无法确定其内容。点击其中的数字即可采用。',
  ],
  useFigure: [(value: string) => `Use ${value}`, (value: string) => `采用 ${value}`],
  termNotFound: ['Not found', '未找到'],
  termStruck: ['Marked as none', '已标为没有'],
  termNotFoundDetail: [
    'Proviso found no clause that seems to deal with this. That does not show that there is none.',
    'Proviso 未找到相关条款，但这并不说明合同中没有约定。',
  ],
  termOrigins: table({
    computed: ['Worked out', '推算'],
    corrected: ['Corrected', '已更正'],
    suggested: ['From a model', '模型提取'],
  }),
  working: ['Working', '推算过程'],
  replaces: ['In place of', '取代了'],
  amends: [(file: string) => `Amends ${file}`, (file: string) => `修订了 ${file}`],
  amendedBy: [(files: string) => `As amended by ${files}`, (files: string) => `已按 ${files} 修订`],
  correct: ['Correct', '更正'],
  correctTo: [(term: string) => `Correct value: ${term}`, (term: string) => `更正：${term}`],
  termExamples: ['Such as 1 March 2026, or 90 days', '例如 2026年3月1日、90天'],
  noSuchTerm: ['There is none', '没有此项约定'],
  undoCorrection: ['Undo the correction', '撤销更正'],
  needsStart: ['Needs its start date', '需补充起始日期'],
  toCheck: ['To check', '需留意'],
  startDate: ['Start date', '起始日期'],
  withoutRow: [
    (n: number) =>
      `${count(n, 'file')} could not be read, and ${n === 1 ? 'is' : 'are'} not listed`,
    (n: number) => `${number(n)} 个文件无法读取，未列入`,
  ],
  exportCalendar: ['Calendar with reminders…', '带提醒的日历…'],
} satisfies Pairs;
