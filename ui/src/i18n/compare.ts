/** Comparing versions, and a Word file's own tracked changes. */

import type { ChangeFlag, ChangeKind } from '../ipc';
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
    'The wording and the numbering are the same. Fonts and layout are not counted.',
    '两个版本的措辞和编号相同，字体和排版差异不计。',
  ],
  noChangesCompared: ['No changes in what could be compared', '已比较的部分没有改动'],
  linkTo: [(address: string) => `Link: ${address}`, (address: string) => `链接：${address}`],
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
    law: ['Law or courts', '适用法律或管辖'],
    level: ['Level', '层级'],
    number: ['Number', '编号'],
    link: ['Link', '链接'],
    picture: ['Picture', '图片'],
  }),

  beforeTracked: ['Before its tracked changes', '修订前的文本'],
  untracked: ['Not tracked', '未标修订'],
  untrackedCount: [
    (n: number) => `${count(n, 'clause')} changed with no tracked change to show it.`,
    (n: number) => `有 ${n} 个条款的改动未以修订标出。`,
  ],
  showOnlyThese: ['Show only these', '只看这些'],
  commented: ['With a comment', '含批注'],
  commentCount: [(n: number) => count(n, 'comment'), (n: number) => `${n} 条批注`],
  trackedList: ['Tracked changes and comments', '修订与批注'],
  trackedBanner: [
    'This text has every tracked change accepted, so deleted words do not show.',
    '此处显示的是接受全部修订后的文本，已删除的文字不可见。',
  ],
  commentsBanner: ['This file has comments.', '此文件含有批注。'],
  closeTrackedList: ['Close the list of changes', '关闭修订列表'],
  sideBySide: ['Side by side', '并排比较'],
  showClause: ['Show in the document', '在文档中查看'],
  unnumbered: ['Unnumbered text', '未编号段落'],
  saveRedline: ['Save a Word redline', '另存为 Word 修订稿'],
  redlineName: [
    (file: string) => `${file} (redline).docx`,
    (file: string) => `${file}（修订稿）.docx`,
  ],
  whoseComments: [
    'The draft has comments. Only those that you tick are sent.',
    '草稿含有批注，只发送您勾选的。',
  ],
  neverSent: [
    'Hidden text, withdrawn wording, the file’s properties and macros are left out.',
    '隐藏的文字、插入后又删去的文字、文件属性和宏均不写入。',
  ],
  authorName: ['Your name', '您的姓名'],
  authorNameDetail: [
    'The other side sees it on your tracked changes and comments in Word.',
    '对方会在 Word 的修订和批注上看到此姓名。',
  ],
} satisfies Pairs;
