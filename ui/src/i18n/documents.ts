/** Attachments and the reading pane. */

import type { SearchState } from '../ipc';
import { number } from './format';
import { count, table, type Pairs } from './pair';

export default {
  attachments: ['Attachments', '附件'],
  attachFiles: ['Attach files…', '添加文件…'],
  attachFolder: ['Attach a folder…', '添加文件夹…'],
  contracts: ['Documents', '文档'],
  dropToAttach: ['Drop to attach', '松开即可添加'],
  attachingSendsNothing: ['Attaching sends nothing anywhere.', '添加文件不会发送任何内容。'],
  skippedFiles: [
    (n: number) => `${count(n, 'file')} skipped:`,
    (n: number) => `已跳过 ${n} 个文件：`,
  ],
  detach: ['Detach', '移除附件'],
  pageCount: [(n: number) => `${count(n, 'page')}`, (n: number) => `${n} 页`],
  fileCount: [(n: number) => `${count(n, 'file')}`, (n: number) => `${number(n)} 个文件`],
  filesTicked: [
    (n: number, files: number) => `${number(n)} of ${number(files)} files ticked`,
    (n: number, files: number) => `已选 ${number(n)} / ${number(files)} 个文件`,
  ],
  askOf: [(file: string) => `Ask of ${file}`, (file: string) => `提问时使用 ${file}`],
  askOfListed: ['Ask of all the files listed', '提问时使用所列全部文件'],
  stillReading: [(n: number) => `Reading ${number(n)}`, (n: number) => `${number(n)} 个读取中`],
  embedding: [
    (n: number, files: number) => `Indexed ${number(n)} of ${number(files)}`,
    (n: number, files: number) => `已索引 ${number(n)} / ${number(files)}`,
  ],
  embeddingDetail: [
    'You can ask now. Files that are not yet indexed by meaning are searched by keyword.',
    '现在即可提问。尚未建立语义索引的文件按关键词搜索。',
  ],
  pickedUp: [
    (n: number) => `${count(n, 'new file')} picked up from an attached folder.`,
    (n: number) => `已从文件夹中添加 ${number(n)} 个新文件。`,
  ],
  detachFolder: [
    (name: string) => `Detach the folder ${name}`,
    (name: string) => `移除文件夹 ${name}`,
  ],
  detachFolderDetail: [
    'Its files leave this session, and new ones are no longer picked up. The files themselves stay where they are.',
    '其中的文件将从此会话移除，也不再自动添加新文件。文件本身保持不动。',
  ],
  needAttention: [(n: number) => `${number(n)} to check`, (n: number) => `${number(n)} 个需留意`],
  filterFiles: ['Find a name, a party or words', '查找名称、当事人或文字'],
  findInFiles: ['Look in the text of every file', '在所有文件的正文中查找'],
  foundInFiles: [
    (n: number, files: number) => `In the text of ${number(n)} of ${count(files, 'file')}`,
    (n: number, files: number) => `${number(files)} 个文件中有 ${number(n)} 个包含此文字`,
  ],
  matchCount: [(n: number) => `${count(n, 'match', 'matches')}`, (n: number) => `${n} 处匹配`],
  reading: ['Reading…', '读取中…'],
  cancelReading: ['Cancel reading', '取消读取'],
  ocr: ['OCR', '扫描识别'],
  ocrProgress: [
    (done: number, total: number) => `OCR ${done}/${total}`,
    (done: number, total: number) => `识别中 ${done}/${total}`,
  ],
  recognising: ['Recognising scanned pages', '正在识别扫描页'],
  recognisingDetail: [
    (done: number, total: number) => `${done} of ${count(total, 'page')}, on this computer.`,
    (done: number, total: number) => `已完成 ${done} / ${total} 页，全部在本机进行。`,
  ],
  locked: ['Locked', '已加密'],
  missing: ['Missing', '已丢失'],
  unreadable: ['Unreadable', '无法读取'],
  changed: ['Changed', '已更改'],
  changedDetail: ['This file has changed since it was attached.', '此文件在添加之后被修改过。'],
  trackedChanges: ['Tracked changes accepted', '含修订，按接受后读取'],
  partlyRead: ['Partly read', '部分未读'],
  hiddenText: ['Hidden text', '含隐藏文字'],
  pagesNotRead: [
    (pages: string) => `Not read: p. ${pages}`,
    (pages: string) => `第 ${pages} 页未能读取`,
  ],
  partsNotRead: ['Some parts could not be read.', '部分内容无法读取。'],
  searchStates: table<SearchState>({
    keyword: ['Searched by keyword', '按关键词搜索'],
    indexing: ['Searched by keyword while it is indexed', '正在建立索引，暂按关键词搜索'],
    semantic: ['Searched by keyword and meaning', '按关键词和语义搜索'],
  }),
  passwordNeeded: ['This file is locked', '此文件已加密'],
  passwordDetail: [
    'Its password and its text are kept in memory only.',
    '密码和文本仅保存在内存中。',
  ],
  password: ['Password', '密码'],
  unlock: ['Unlock', '解锁'],
  fileMissing: ['This file is missing', '找不到此文件'],
  fileMissingDetail: [
    (path: string) => `It is no longer at ${path}`,
    (path: string) => `它已不在 ${path}`,
  ],
  locateFile: ['Locate file…', '重新定位文件…'],
  cannotShow: ['This cannot be shown', '无法显示'],

  document: ['Document', '文档'],
  resizeDocument: ['Width of the document pane', '文档窗格宽度'],
  closeDocument: ['Close the document', '关闭文档'],
  goBack: ['Back', '返回'],
  outline: ['Outline', '目录'],
  outlineTabs: table({
    clauses: ['Clauses', '条款'],
    terms: ['Terms', '术语'],
  }),
  emptyOutline: table({
    clauses: ['This document has no numbered clauses or headings.', '此文档没有编号条款或标题。'],
    terms: ['This document defines no terms.', '此文档没有定义术语。'],
  }),
  pinClause: ['Pin this clause', '固定此条款'],
  selectClause: ['Select this clause', '选中此条款'],
  pageNumber: ['Page', '页码'],
  zoomIn: ['Zoom in', '放大'],
  zoomOut: ['Zoom out', '缩小'],
  resetZoom: ['Reset zoom', '重置缩放'],
  showAsText: ['Show the text as Proviso reads it', '显示 Proviso 读取的文本'],
  findInDocument: ['Find in the document', '在文档中查找'],
  noMatches: ['No matches', '无匹配'],
  previousMatch: ['Previous match', '上一个'],
  nextMatch: ['Next match', '下一个'],
  closeFind: ['Close find', '关闭查找'],
  checkScan: [
    (quote: string) => `From a scan. Check the page for: “${quote}”`,
    (quote: string) => `来自扫描件，请在页面上核对：“${quote}”`,
  ],
  partsGiven: [
    (share: string) => `The parts that this answer was given: ${share} of the document`,
    (share: string) => `此回答读取的部分：占全文 ${share}`,
  ],
  goToPart: [(n: number) => `Go to part ${n}`, (n: number) => `转到第 ${n} 处`],

  selectedText: ['Selected text', '选中的文字'],
  askAbout: ['Ask', '提问'],
  explain: ['Explain', '解释'],
  translate: ['Translate', '翻译'],
  explainRequest: ['Explain this in plain language.', '请用通俗的语言解释这段文字。'],
  translateToEnglish: ['Translate this into English.', '请将这段文字译成英文。'],
  translateToChinese: ['Translate this into Simplified Chinese.', '请将这段文字译成简体中文。'],
} satisfies Pairs;
