/** The brief, and what a message is taken to mean. The headings of a brief come from the engine. */

import { table, type Pairs } from './pair';

export default {
  brief: ['Brief', '合同要点'],
  whichParty: ['Which party are you?', '你是哪一方？'],
  readFor: [(party: string) => `You are ${party}`, (party: string) => `你是${party}`],
  noParty: ['Neither', '都不是'],
  saveBrief: ['Save the brief as a Word file', '将要点保存为 Word 文件'],
  briefMethod: [
    'Picked from the whole contract by their wording, with no model. Other clauses may matter too.',
    '按措辞从全文中选出，未使用模型。其他条款也可能很重要。',
  ],
  intents: table({
    question: ['Question', '提问'],
    overview: ['Overview', '概览'],
    risks: ['Risks', '风险'],
    obligations: ['Obligations', '义务'],
    draft: ['Draft', '起草'],
    rework: ['Rework the last reply', '改写上一条回复'],
    chat: ['Greeting', '寒暄'],
    each: ['Each file', '逐份询问'],
    changes: ['Changes', '改动'],
    remember: ['Remember', '记住'],
  }),
  takenAs: [(intent: string) => `Taken as: ${intent}`, (intent: string) => `理解为：${intent}`],
  atOnce: ['at once', '即时'],
  answerAsQuestion: ['Answer it as a question', '按提问回答'],
  draftToCheck: ['A draft. Read it before you send it.', '这是草稿，发出前请先核对。'],
  copyDraft: ['Copy the draft', '复制草稿'],
} satisfies Pairs;
