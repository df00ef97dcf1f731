/** The review table. */

import type { RowState } from '../ipc';
import { number } from './format';
import { count, table, type Pairs } from './pair';

export default {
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
  sortBy: [(name: string) => `Sort by: ${name}`, (name: string) => `排序：${name}`],
  onlyState: [
    (state: string, n: number) => `Only: ${state} (${number(n)})`,
    (state: string, n: number) => `仅显示：${state}（${number(n)}）`,
  ],
  toReview: ['To review', '待审核'],
  cellsAnswered: [
    (n: number, total: number) => `${number(n)} of ${number(total)} answered`,
    (n: number, total: number) => `已回答 ${number(n)} / ${number(total)}`,
  ],
  cellsReviewed: [
    (n: number, total: number) => `${number(n)} of ${number(total)} reviewed`,
    (n: number, total: number) => `已审核 ${number(n)} / ${number(total)}`,
  ],
  markReviewed: ['Mark as reviewed', '标为已审核'],
  withKey: [
    (action: string, key: string) => `${action} (${key} in the table)`,
    (action: string, key: string) => `${action}（在表格中按 ${key}）`,
  ],
  yourAnswer: ['Your answer', '你的回答'],
  fileChanged: ['File changed', '文件已更改'],
  marks: table({
    reviewed: ['Reviewed', '已审核'],
    corrected: ['Corrected', '已更正'],
    reviewed_before: ['The file has changed since you reviewed this.', '你审核之后，文件已更改。'],
    corrected_before: [
      'The file has changed since you corrected this.',
      '你更正之后，文件已更改。',
    ],
  }),
  removeColumns: ['Delete your work with it?', '是否连同你的内容一并删除？'],
  removeColumn: ['Remove this column', '删除此列'],
  selectedCell: ['Selected cell', '所选单元格'],
  hasUnverified: ['A quote did not check out', '有引文未通过核对'],
  cellWaits: table({
    queued: ['Waiting', '排队中'],
    asking: ['Asking…', '提问中…'],
  }),
  cellStates: table({
    conflicts: ['Conflicts', '冲突'],
    unclear: ['Unclear', '不明确'],
    silent: ['Silent', '未约定'],
    meets: ['Meets', '符合'],
    yes: ['Yes', '是'],
    no: ['No', '否'],
    found: ['Found', '已找到'],
    best_match: ['Best match', '最相关条款'],
    not_found: ['Not in the passages read', '已读片段中没有'],
    absent: ['Absent after a whole read', '通读后确认没有'],
    failed: ['Failed', '失败'],
    open: ['Not asked yet', '尚未提问'],
  }),

  rowForEach: ['A row for each file', '每个文件一行'],
  rowStates: table<Exclude<RowState, 'found'>>({
    yes: ['Yes', '是'],
    no: ['No', '否'],
    best_match: ['Best match', '最相关条款'],
    not_found: ['Not found in what was read', '已读内容中未找到'],
    absent: ['Absent after a whole read', '通读后确认没有'],
    failed: ['Not answered', '未能回答'],
    not_asked: ['Not asked yet', '尚未提问'],
  }),
  moreRows: [(n: number) => `Show ${number(n)} more`, (n: number) => `再显示 ${number(n)} 行`],
  filesAnswered: [
    (n: number, total: number) => `${number(n)} of ${count(total, 'file')}`,
    (n: number, total: number) => `${number(n)} / ${number(total)} 个文件`,
  ],
  openTable: ['Open the table', '打开表格'],
  fillTerms: ['Fill in with a model…', '用模型补全…'],
  fillTermsTitle: ['Fill in the missing key terms', '补全缺少的关键条款'],
  fillTermsDetail: [
    'A model is asked for each term that a contract in this session lacks. A value counts only if its quote holds it.',
    '将就本会话中各合同缺少的每项条款向模型提问。只有引文中确有该值时才会采用。',
  ],
  nothingToFill: ['Every missing term has been asked for already.', '缺少的条款均已问过模型。'],

  export: ['Export', '导出'],
  exportExcel: ['Excel workbook…', 'Excel 工作簿…'],
  exportCsv: ['CSV…', 'CSV 文件…'],
} satisfies Pairs;
