/** What the model sees: modes, tasks, pins, the meter and the inspector. */

import type { Kind, Layer, Mode, Purpose, Reason, Section, Source, Task } from '../ipc';
import { number } from './format';
import { count, table, type Pairs } from './pair';

export default {
  modelSees: ['What the model may see', '模型可见的内容'],
  modeIs: [(mode: string) => `Mode: ${mode}`, (mode: string) => `模式：${mode}`],
  once: [(mode: string) => `Once: ${mode}`, (mode: string) => `仅一次：${mode}`],
  modes: table<Mode>({
    isolated: ['Only my words', '仅输入内容'],
    'turn-only': ['No memory', '不带记忆'],
    'session-aware': ['Remembers this session', '记住本会话'],
    'persistent-aware': ['Session and project notes', '会话及项目备注'],
  }),
  modeDetails: table<Mode>({
    isolated: [
      'Typed and selected text, and nothing else. Not saved.',
      '仅发送输入和选中的文字，且不保存。',
    ],
    'turn-only': [
      'The question and passages. No history or pins, and never recalled later.',
      '发送问题和条款，不含历史和固定内容，之后也不会被调用。',
    ],
    'session-aware': [
      'Passages, history, its summary and your pins.',
      '发送条款、历史、摘要和固定内容。',
    ],
    'persistent-aware': ['All of that, and the project’s notes.', '以上全部，另加项目备注。'],
  }),
  modeScopes: table({
    session: ['This session', '本会话'],
    once: ['Next question only', '仅下一个问题'],
  }),
  followProject: ['Let Proviso choose again', '恢复自动选择'],
  taskIs: [(task: string) => `Task: ${task}`, (task: string) => `任务：${task}`],
  tasks: table<Task>({
    ask: ['Ask', '提问'],
    review: ['Review', '审查'],
    summarize: ['Summarize', '总结'],
    translate: ['Translate', '翻译'],
  }),
  taskDetails: table<Task>({
    ask: ['Answers, with quotes', '引用原文作答'],
    review: ['Looks for risks', '查找风险'],
    summarize: ['Gives the main terms', '概括主要条款'],
    translate: ['Keeps numbers and defined terms', '保留编号和定义术语'],
  }),

  pin: ['Pin', '固定'],
  pins: ['Pins', '固定内容'],
  addPin: ['Pin a fact', '固定一条信息'],
  editPin: ['Edit pin', '编辑固定内容'],
  unpin: ['Unpin', '取消固定'],
  unpinned: ['Unpinned.', '已取消固定。'],
  pinText: ['Text', '内容'],
  pinDetail: [
    'A pin is sent whole with each question in this session.',
    '固定内容会随本会话的每个问题完整发送。',
  ],
  pinIgnored: ['Not sent in this mode.', '当前模式下不发送。'],
  pinStale: ['Not sent: its document was changed or detached.', '不发送：其来源文档已更改或移除。'],
  noLongerPinned: [
    (text: string) => `No longer pinned: ${text}`,
    (text: string) => `已取消固定：${text}`,
  ],

  clear: ['Clear', '清除'],
  clearContext: ['Clear the conversation', '清除对话'],
  clearDetail: [
    'Erases this conversation and its pins, from the disk too. There is no undo.',
    '清除本对话及固定内容，并从磁盘删除。无法撤销。',
  ],
  cleared: [
    'Cleared, from the disk too. Attachments and notes stay, and so does what you wrote by hand: comments, corrections, verdicts and wording.',
    '已清除，磁盘上也不再保留。附件、项目备注，以及你手写的批注、更正、结论和措辞仍在。',
  ],
  clearTableToo: ['Clear the review table too?', '是否同时清除审查表？'],
  clearTableDetail: [
    'The conversation and its pins are erased either way, from the disk too. There is no undo. Your own corrections, verdicts and wording stay.',
    '无论如何选择，对话及固定内容都会从磁盘删除，且无法撤销。你自己的更正、结论和措辞会保留。',
  ],
  clearBoth: ['Clear both', '全部清除'],
  keepTable: ['Keep the table', '保留审查表'],
  clearedButTable: [
    'Cleared, from the disk too. The table, attachments, comments and project notes stay.',
    '已清除，磁盘上也不再保留。审查表、附件、批注和项目备注仍在。',
  ],
  budget: ['Token budget', '词元预算'],
  budgetIs: [(count: string) => `Token budget: ${count}`, (count: string) => `词元预算：${count}`],
  planOf: [
    (requests: number, tokens: number) =>
      `${count(requests, 'request')}, about ${number(tokens)} tokens in all`,
    (requests: number, tokens: number) => `${number(requests)} 次请求，共约 ${number(tokens)} 词元`,
  ],
  filesOf: [
    (read: number, files: number) => `${number(read)} of ${count(files, 'file')}`,
    (read: number, files: number) => `${number(read)} / ${number(files)} 个文件`,
  ],
  nothingSent: ['No model is asked, and nothing is sent', '不询问模型，也不发送任何内容'],
  firstOfPlan: [
    (plan: string) => `This is the first of ${plan}.`,
    (plan: string) => `预计 ${plan}，以下是第一次。`,
  ],
  budgetDetail: ['No request is larger than this.', '任何请求都不会超过此上限。'],
  builtInReads: [
    (n: number) =>
      `To answer sooner, the built-in model reads one clause at a time for a question, and up to 2,000 tokens for another task. Here that allows ${number(n)}.`,
    (n: number) =>
      `为尽快作答，内置模型回答问题时每次只读一项条款，其他任务至多 2,000 词元。本次上限为 ${number(n)}。`,
  ],
  windowAllows: [
    (n: number) => `This model's window allows ${number(n)}.`,
    (n: number) => `当前模型的窗口最多容纳 ${number(n)}。`,
  ],
  estimated: [
    'The count is a cautious estimate for this model.',
    '对当前模型，词元数为保守估计值。',
  ],
  groups: table({
    instructions: ['Instructions', '指令'],
    notes: ['Notes', '备注'],
    pins: ['Pins', '固定'],
    history: ['History', '历史'],
    documents: ['Documents', '文档'],
    question: ['Question', '问题'],
  }),

  whatWillBeSent: ['What will be sent', '将要发送的内容'],
  whatWasSent: ['What was sent', '已发送的内容'],
  tokensOf: [
    (n: number, budget: number) => `${number(n)} of ${number(budget)} tokens`,
    (n: number, budget: number) => `${number(n)} / ${number(budget)} 词元`,
  ],
  aboutTokensOf: [
    (n: number, budget: number) => `An estimated ${number(n)} of ${number(budget)} tokens`,
    (n: number, budget: number) => `估计 ${number(n)} / ${number(budget)} 词元`,
  ],
  inspectorTabs: table({
    items: ['Items', '条目'],
    text: ['Exact text', '原文'],
    masked: ['Masked', '脱敏'],
    memory: ['Memory', '记忆'],
  }),
  request: ['Request', '请求'],
  noRequest: ['No request is on record for this turn.', '本轮没有请求记录。'],
  purposes: table<Purpose>({
    check: ['Check', '初判'],
    answer: ['Answer', '回答'],
    part: ['Part', '分批读取'],
    summary: ['Summary', '摘要'],
  }),
  included: ['Included', '已包含'],
  leftOut: ['Left out', '未包含'],
  nothingLeftOut: ['Nothing.', '无。'],
  andMore: [(n: number) => `, and ${n} more like it`, (n: number) => `，另有 ${n} 条同类内容`],
  sources: table<Source>({
    instructions: ['Instructions', '指令'],
    task_instructions: ['Task instructions', '任务指令'],
    mode_preference: ['Preference', '任务偏好'],
    project_note: ['Project note', '项目备注'],
    pin: ['Pin', '固定内容'],
    document_card: ['Document card', '文档概要'],
    history_summary: ['Summary', '历史摘要'],
    user_message: ['Your message', '您的消息'],
    assistant_message: ['Earlier answer', '先前的回答'],
    document_passage: ['Passage', '条款片段'],
    files_read: ['Files given', '所用文件数'],
    deadline: ['Dates worked out', '推算的日期'],
    document_change: ['Change', '版本改动'],
    part_note: ['Finding', '通读发现'],
    selection: ['Selection', '选中的文字'],
    question: ['Question', '问题'],
    reply_form: ['How to reply', '回答方式'],
  }),
  layers: table<Layer>({
    task: ['Task layer', '任务层'],
    turn: ['Turn layer', '本轮层'],
    session: ['Session layer', '会话层'],
    project: ['Project layer', '项目层'],
  }),
  reasons: table<Reason>({
    required: ['Always sent', '始终发送'],
    pinned: ['Pinned', '已固定'],
    written_by_user: ['Written by you for this project', '您为本项目所写'],
    attached: ['Attached to this session', '已附加到本会话'],
    whole_document: ['The whole document fits', '预算可容纳全文'],
    whole_read: ['From reading everything', '来自通读全文'],
    match: ['Matches the question', '与问题相关'],
    asked_by_number: ['Asked for by number', '问题中提到其编号'],
    lead_in: ['Leads into a chosen clause', '所选条款的引导语'],
    continuation: ['Continues a chosen clause', '所选条款的后续内容'],
    exception: ['Makes an exception to a chosen clause', '所选条款的例外'],
    definition: ['Defines a term in a chosen clause', '定义了所选条款中的术语'],
    cross_reference: ['A chosen clause refers to it', '被所选条款引用'],
    amendment: ['Amends a chosen clause', '修改了所选条款'],
    follow_up: ['The last answer drew on it', '上一个回答用到'],
    changed: ['Differs between the versions', '两个版本不同'],
    recent: ['A recent exchange', '最近的对话'],
    shortened: ['Shortened to fit', '已缩短以适应预算'],
    recalled: ['An older exchange that bears on the question', '与问题相关的较早对话'],
    correction: ['Corrects something that is sent', '更正了已包含的内容'],
    summary: ['Summarizes older exchanges', '概括较早的对话'],
    no_room: ['No room in the budget', '预算不足'],
    correction_does_not_fit: ['Its later correction does not fit', '其后的更正无法容纳'],
    summarised: ['Covered by the summary, and not about this question', '已有摘要，且与本问题无关'],
    retired: ['Past the working set, and not about this question', '已移出工作集，且与本问题无关'],
    source_changed: ['Its document was changed or detached', '来源文档已更改或移除'],
  }),

  maskedCount: [(n: number) => `${count(n, 'value')} masked`, (n: number) => `${n} 项已脱敏`],
  maskedDetail: [
    'The model sees only the placeholder. The value is put back in the answer, on this computer.',
    '模型只能看到占位符，原值会在本机还原到回答中。',
  ],
  nothingMasked: ['Nothing in this request needed masking.', '此请求中没有需要脱敏的内容。'],
  revealOnce: ['Reveal for this question', '本次不脱敏'],
  unmasked: ['Unmasked', '未脱敏'],
  maskAgain: ['Mask again', '恢复脱敏'],
  kinds: table<Kind>({
    phone: ['Phone number', '电话号码'],
    email: ['E-mail address', '电子邮箱'],
    id: ['ID number', '身份证号'],
    passport: ['Passport number', '护照号'],
    account: ['Bank account', '银行账号'],
    card: ['Card number', '银行卡号'],
    secret: ['Key or password', '密钥或密码'],
    path: ['Folder path', '文件夹路径'],
    name: ['Listed name', '指定名称'],
    person: ['Person', '人名'],
    address: ['Address', '地址'],
    birth: ['Date of birth', '出生日期'],
  }),

  entriesOf: [
    (n: number, size: string) => `${n === 1 ? 'entry' : 'entries'} · ${size}`,
    (_: number, size: string) => `条 · ${size}`,
  ],
  oversized: [
    'A layer is past 100 entries or 1 MB. Requests stay within the budget, but a new session may serve better.',
    '某一层已超过 100 条或 1 MB。请求仍不会超出预算，但新建会话的效果可能更好。',
  ],
  noSummary: [
    'There is none yet. One is made as exchanges leave the recent window.',
    '暂无摘要。对话移出最近窗口时会自动生成。',
  ],
  summaryCovers: [
    (n: number, byModel: boolean) =>
      `It covers ${count(n, 'exchange')}, and ${byModel ? 'the model wrote it' : 'is made of extracts'}.`,
    (n: number, byModel: boolean) =>
      `涵盖 ${n} 轮对话，${byModel ? '由模型撰写' : '由原文摘录而成'}。`,
  ],
  retired: [
    (n: number) => `${count(n, 'older exchange')} can only be recalled by relevance.`,
    (n: number) => `${n} 轮较早的对话仅在相关时才会被调用。`,
  ],
  sections: table<Section>({
    goal: ['Goal', '目标'],
    fact: ['Confirmed', '已确认'],
    open: ['Open', '待定'],
  }),
  exportSnapshot: ['Export snapshot…', '导出快照…'],
  replaySnapshot: ['Replay a snapshot…', '重放快照…'],
  replayed: ['Replayed snapshot', '快照重放'],
  replayedDetail: [
    'Its items give exactly the request that it recorded. Nothing was sent.',
    '由其条目重建的请求与记录完全一致。未发送任何内容。',
  ],
} satisfies Pairs;
