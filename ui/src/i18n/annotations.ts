/** The user's highlights and comments, and the memo. */

import { number } from './format';
import { count, table, type Pairs } from './pair';

export default {
  annotations: ['Highlights and comments', '标注与批注'],
  annotationCount: [
    (n: number) => (n ? count(n, 'highlight') : 'No highlights'),
    (n: number) => (n ? `${number(n)} 条标注` : '暂无标注'),
  ],
  highlight: ['Highlight', '标注'],
  addComment: ['Comment', '批注'],
  editComment: ['Edit the comment', '编辑批注'],
  commentPlaceholder: ['Not sent to a model unless you pin it', '除非固定，否则不会发送给模型'],
  pinAnnotation: ['Pin, to send with every question', '固定，随每次提问发送'],
  previousAnnotation: ['Previous highlight', '上一条标注'],
  nextAnnotation: ['Next highlight', '下一条标注'],
  itRead: [(words: string) => `It read: “${words}”`, (words: string) => `原为：“${words}”`],
  noAnnotations: [
    'Select words in the document to highlight them or comment on them. Your comments outlive Clear, and no model sees one until you pin it.',
    '在文档中选择文字，即可标注或批注。清除对话不会删除批注；固定之前，任何模型都看不到它。',
  ],
  selectFirst: [
    'Select words in the document first, or find them.',
    '请先在文档中选择文字，或查找到它。',
  ],
  removeComment: ['Remove this comment and its highlight?', '删除此批注及其标注？'],
  detachNamed: [(name: string) => `Detach “${name}”?`, (name: string) => `移除“${name}”？`],
  keepInMemo: [
    'There is no undo. To keep a copy, write a memo first.',
    '此操作无法撤销。如需留存，请先导出备忘录。',
  ],
  eraseAndDetach: ['Erase and detach', '删除并移除'],

  memo: ['Memo', '备忘录'],
  writeMemo: ['Write a memo…', '撰写备忘录…'],
  memoInWord: ['A memo in Word', 'Word 备忘录'],
  memoFields: table({
    title: ['Title', '标题'],
    to: ['To', '收件人'],
    from: ['From', '发件人'],
    summary: ['Summary, in your own words', '概要（由你撰写）'],
  }),
  memoTicked: [
    (ticked: number, all: number) => `${number(ticked)} of ${number(all)}`,
    (ticked: number, all: number) => `已选 ${number(ticked)} / ${number(all)}`,
  ],
  showMoreEntries: [
    (n: number) => `Show ${number(n)} more`,
    (n: number) => `再显示 ${number(n)} 项`,
  ],
  gatheringMemo: ['Gathering what the session holds…', '正在汇总会话内容…'],
  nothingForMemo: ['Nothing for a memo yet', '暂无可写入的内容'],
  nothingForMemoDetail: [
    'Attach a contract, ask a question or add a comment first.',
    '请先添加合同、提问或添加批注。',
  ],
  memoIsUnmasked: [
    'Nothing is sent. Names and figures in the memo are not masked.',
    '不会发送任何内容。备忘录中的姓名和数字不作脱敏。',
  ],
  saveMemo: ['Save as Word…', '保存为 Word…'],
} satisfies Pairs;
