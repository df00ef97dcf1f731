/** Asking, answers and citations. */

import type { Sample, Task, Verdict } from '../ipc';
import { number } from './format';
import { count, table, type Pairs } from './pair';

export default {
  conversation: ['Conversation', '对话'],
  welcome: ['Ask your contracts', '向您的合同提问'],
  welcomeDetail: [
    'Every quote is checked against the document, and you can see exactly what leaves this computer.',
    '每处引文都与原文核对，发出本机的内容一目了然。',
  ],
  dropHere: ['Drop a contract here', '将合同拖到此处'],
  formats: ['PDF, Word, scans, text and more', 'PDF、Word、扫描件、文本等'],
  chooseFiles: ['Choose files…', '选择文件…'],
  chooseFolder: ['Folder…', '文件夹…'],
  trySample: ['Or try a fictional sample', '或试用虚构的示例合同'],
  samples: table<Sample>({
    english: ['Component Supply Agreement', 'Component Supply Agreement'],
    chinese: ['设备采购合同', '设备采购合同'],
  }),
  sampleDetails: table<Sample>({
    english: ['Supply of parts, in English', '零部件供应协议，英文'],
    chinese: ['Equipment purchase, in Chinese', '生产线采购合同，中文'],
  }),
  needsModel: ['This needs a model.', '此操作需要模型。'],
  starterQuestions: ['Questions to start with', '建议的问题'],

  moreQuestions: ['Also worth asking', '还可以问'],
  question: ['Question', '问题'],
  placeholders: table<Task>({
    ask: ['Ask about the contract', '就合同提问'],
    review: ['What should be reviewed, and for whom?', '审查哪些内容？代表哪一方？'],
    summarize: ['What should be summarized?', '需要总结哪些内容？'],
    translate: ['What should be translated, and into what?', '翻译哪些内容？译成什么语言？'],
  }),
  send: ['Send', '发送'],
  stop: ['Stop answering', '停止回答'],
  aboutChanges: ['About the changes between the two versions', '针对两个版本之间的改动'],
  sendingUnmasked: [
    (values: string) => `Sent unmasked, this once: ${values}`,
    (values: string) => `仅本次不脱敏发送：${values}`,
  ],

  waiting: ['Working on it…', '正在处理…'],
  readingFile: [
    (file: string, inPart: boolean) =>
      `Reading ${inPart ? 'the likeliest clauses of ' : ''}${file}…`,
    (file: string, inPart: boolean) => `正在阅读 ${file}${inPart ? ' 中最相关的条款' : ''}…`,
  ],
  readingFiles: [
    (n: number) => `Reading from ${n} files…`,
    (n: number) => `正在阅读 ${n} 个文件的内容…`,
  ],
  seconds: [(n: number) => `${n} s`, (n: number) => `${n} 秒`],
  thinking: ['Thinking…', '正在思考…'],
  quotesUnchecked: ['Quotes are checked when the answer ends.', '回答结束后将核对引文。'],
  retrying: [
    (attempt: number, seconds: number) =>
      `The endpoint is busy. Trying again in ${seconds} s (retry ${attempt}).`,
    (attempt: number, seconds: number) => `服务繁忙，${seconds} 秒后进行第 ${attempt} 次重试。`,
  ],
  answerReady: ['The answer has ended.', '回答已结束。'],
  reasoning: ['Reasoning', '思考过程'],
  quotesOnly: [
    'The best-matching clauses, quoted. No model wrote this.',
    '以下是最相关的条款原文，并非模型的回答。',
  ],
  moreClauses: [
    (n: number) => `Show ${count(n, 'more clause')}`,
    (n: number) => `再显示 ${n} 项条款`,
  ],
  openClause: ['Open', '查看'],
  readingClause: [
    'This is the likeliest clause. The model is reading it…',
    '以上是最相关的条款，模型正在阅读…',
  ],
  copyAnswer: ['Copy the answer', '复制回答'],
  askAgain: ['Ask again', '重新回答'],
  editAndResend: ['Edit and resend', '编辑并重新发送'],
  pinQuestion: ['Pin this message', '固定这条消息'],
  pinAnswer: ['Pin this answer', '固定这条回答'],
  notSaved: ['Isolated, not saved', '隔离，未保存'],
  latestAnswer: ['Latest answer', '最新回答'],
  showEarlier: [(n: number) => `Show earlier (${n})`, (n: number) => `显示更早的对话（${n}）`],
  replacedTurn: [
    (question: string) => `Replaced: ${question}`,
    (question: string) => `已被替换：${question}`,
  ],

  cutShort: [
    'Cut short: the model reached its output limit.',
    '回答不完整：已达到模型的输出上限。',
  ],
  incomplete: table({
    stopped: ['Stopped.', '已停止。'],
    unfinished: ['This answer was never finished.', '此回答未完成。'],
  }),
  keptOutOfHistory: [
    'What arrived is incomplete, and stays out of the history.',
    '已收到的内容不完整，不会计入历史。',
  ],

  read: [(share: string) => `Read ${share}`, (share: string) => `已读 ${share}`],
  showPartsRead: [
    (file: string) => `Show which parts of ${file} this answer was given`,
    (file: string) => `显示此回答读取了 ${file} 的哪些部分`,
  ],
  readEverything: ['Read everything', '通读全文'],
  readEverythingNext: ['Read everything for this question', '为此问题通读全文'],
  quotesNext: [
    'Answer this question with quotes, and ask no model',
    '此问题仅引用原文，不询问模型',
  ],
  readPlan: [
    (requests: number, tokens: number) =>
      `Every page goes to the model, in parts: ${count(requests, 'request')} and about ${number(tokens)} tokens. You can stop at any time.`,
    (requests: number, tokens: number) =>
      `全部内容将分批发送给模型：共 ${requests} 次请求，约 ${number(tokens)} 词元。可随时停止。`,
  ],
  startReading: ['Start reading', '开始通读'],
  partsRead: [
    (done: number, total: number) => `Reading everything: ${done} of ${count(total, 'part')}`,
    (done: number, total: number) => `正在通读：${done} / ${total}`,
  ],
  verdicts: table<Exclude<Verdict, 'absent'>>({
    found: ['Found, with a verified quote.', '已找到，引文已核实。'],
    incomplete: [
      'Incomplete. This does not show that it is absent.',
      '未能读完，不能据此认定没有相关约定。',
    ],
  }),

  verified: ['Supports this', '有原文支持'],
  notFoundDetail: [
    'No attached document has these words. Do not rely on them.',
    '所附文档中均没有这段文字，请勿依赖。',
  ],
  showWholeQuote: ['Show the whole quote', '展开全部引文'],
  showLess: ['Show less', '收起'],
  unsupported: ['Not in the cited text', '所引文字中没有'],
  proposal: ['Proposed wording, not from the document', '建议措辞，并非文档原文'],
  copyProposal: ['Copy the wording', '复制措辞'],
  earlierVersionDetail: [
    'This quote is from an earlier version: the file has since been changed or detached.',
    '此引文出自旧版本：该文件此后已被更改或移除。',
  ],
  showInDocument: [(file: string) => `Show in ${file}`, (file: string) => `在 ${file} 中查看`],
  copyWithCitation: ['Copy with citation', '复制并附出处'],
  clause: [(n: string) => `clause ${n}`, (n: string) => `第${n}条`],
  page: [(n: number) => `p. ${n}`, (n: number) => `第${n}页`],
  cited: [
    (quote: string, place: string[]) => `“${quote}” (${place.join(', ')})`,
    (quote: string, place: string[]) => `“${quote}”（${place.join('，')}）`,
  ],

  openLink: ['Open this link?', '打开此链接？'],
  openLinkDetail: ['It leads to this address, outside Proviso:', '它指向 Proviso 之外的以下地址：'],
  openInBrowser: ['Open in browser', '在浏览器中打开'],
} satisfies Pairs;
