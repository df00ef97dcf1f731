/** Comparing versions, and the review table. */

import type { ChangeFlag, ChangeKind } from '../ipc';
import { number } from './format';
import { count, table, type Pairs } from './pair';

export default {
  compareVersions: ['Compare versions', '比较版本'],
  whatChanged: ['What changed?', '改了什么？'],
  comparing: ['Comparing…', '正在比较…'],
  closeComparison: ['Close the comparison', '关闭比较'],
  oldVersion: ['Old version', '旧版本'],
  newVersion: ['New version', '新版本'],
  swapVersions: ['Swap old and new', '对调新旧版本'],
  asItWas: [(file: string) => `${file}, before`, (file: string) => `${file}（修改前）`],
  changeCount: [(n: number) => `${count(n, 'change')}`, (n: number) => `${n} 处改动`],
  changeOf: [
    (n: number, total: number) => `Change ${n} of ${total}`,
    (n: number, total: number) => `第 ${n} / ${total} 处改动`,
  ],
  previousChange: ['Previous change', '上一处改动'],
  nextChange: ['Next change', '下一处改动'],
  filter: ['Filter', '筛选'],
  filterChanges: ['Filter the changes', '筛选改动'],
  everyChange: ['Every change', '全部改动'],
  noChanges: ['No changes', '没有改动'],
  noChangesDetail: [
    'The wording is the same. Numbering and layout are not counted.',
    '两个版本的措辞相同，编号和排版差异不计。',
  ],
  compareScopes: table({
    changes: ['Changes', '仅改动'],
    all: ['All', '全文'],
  }),
  askAboutChanges: ['Ask about the changes', '就改动提问'],
  changeKinds: table<ChangeKind>({
    same: ['Same', '相同'],
    changed: ['Changed', '修改'],
    added: ['Added', '新增'],
    removed: ['Removed', '删除'],
    moved: ['Moved', '移动'],
  }),
  changeFlags: table<ChangeFlag>({
    negation: ['Negation', '否定'],
    date: ['Date', '日期'],
    period: ['Period', '期限'],
    amount: ['Amount', '金额'],
    obligation: ['Shall or may', '应与可'],
    party: ['Party', '当事人'],
    reference: ['Reference', '条款引用'],
  }),

  reviewTable: ['Review table', '审查表'],
  reviewTableDetail: [
    'Ask the same questions of every attached document, and get a cited answer in each cell.',
    '就每份附件提出同一组问题，每个单元格都给出带出处的回答。',
  ],
  addDocuments: ['Add documents', '添加文档'],
  questions: ['Questions', '问题'],
  chooseQuestions: ['Choose questions…', '选择问题…'],
  oneALine: ['One question a line', '每行一个问题'],
  useQuestions: [(n: number) => `Use ${count(n, 'question')}`, (n: number) => `使用这 ${n} 个问题`],
  checklist: ['Checklist', '审查清单'],
  startFromChecklist: ['Start from a checklist…', '从审查清单开始…'],
  saveChecklist: ['Save as a checklist', '保存为清单'],
  restoreChecklist: ['Restore', '恢复默认'],
  restoreNamed: [
    (name: string) => `Discard your edits to “${name}”?`,
    (name: string) => `放弃对“${name}”的修改？`,
  ],
  fillTable: ['Fill the table', '填写表格'],
  askEachFile: ['Ask this of each file', '逐个文件提问'],
  resumeTable: ['Resume', '继续'],
  askAllAgain: ['Ask again', '全部重问'],
  start: ['Start', '开始'],
  stopReview: ['Stop', '停止'],
  reviewPlan: [
    (requests: number, tokens: number) =>
      `At most ${count(requests, 'request')} and about ${number(tokens)} tokens. You can stop at any time, and finished cells are kept.`,
    (requests: number, tokens: number) =>
      `最多 ${requests} 次请求，约 ${number(tokens)} 词元。可随时停止，已完成的单元格会保留。`,
  ],
  cellsDone: [
    (done: number, total: number) => `${done} of ${total}`,
    (done: number, total: number) => `${done} / ${total}`,
  ],
  filterRows: ['Filter the rows', '筛选行'],
  rowsShown: [
    (n: number, total: number) => `${number(n)} of ${count(total, 'row')}`,
    (n: number, total: number) => `${number(n)} / ${number(total)} 行`,
  ],
  showEveryRow: ['Show every row', '显示所有行'],
  sortAscending: ['Sort A to Z', '升序排列'],
  sortDescending: ['Sort Z to A', '降序排列'],
  onlyState: [(state: string) => `Only: ${state}`, (state: string) => `仅显示：${state}`],
  removeColumn: ['Remove this column', '删除此列'],
  selectedCell: ['Selected cell', '所选单元格'],
  hasUnverified: ['A quote did not check out', '有引文未通过核对'],
  cellStates: table({
    open: ['Not asked yet', '尚未提问'],
    queued: ['Waiting', '排队中'],
    asking: ['Asking…', '提问中…'],
    found: ['Found', '已找到'],
    best_match: ['Best match', '最相关条款'],
    not_found: ['Not in the passages read', '已读片段中没有'],
    absent: ['Absent after a whole read', '通读后确认没有'],
    failed: ['Failed', '失败'],
  }),
  export: ['Export', '导出'],
  exportExcel: ['Excel workbook…', 'Excel 工作簿…'],
  exportCsv: ['CSV…', 'CSV 文件…'],
} satisfies Pairs;
