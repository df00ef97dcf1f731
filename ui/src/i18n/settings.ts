/** Settings, and the models that answer. */

import type { Effort, Protocol } from '../ipc';
import { number } from './format';
import { count, table, type Pairs } from './pair';

export default {
  settings: ['Settings', '设置'],
  settingsTabs: table({
    models: ['Models', '模型'],
    general: ['General', '通用'],
  }),
  theme: ['Appearance', '外观'],
  themes: table({
    system: ['System', '跟随系统'],
    light: ['Light', '浅色'],
    dark: ['Dark', '深色'],
  }),
  language: ['Language', '语言'],
  languages: table({
    system: ['System', '跟随系统'],
    en: ['English', 'English'],
    zh: ['简体中文', '简体中文'],
  }),
  recentExchanges: ['Recent exchanges', '最近对话轮数'],
  recentExchangesDetail: [
    'This many are sent word for word. Older ones are summarized, and recalled when they matter.',
    '这些对话按原文发送；更早的对话会被摘要，并在相关时调用。',
  ],

  offerChat: ['Get written answers, on this computer', '在本机获得撰写的回答'],
  offerChatDetail: [
    'The built-in model sends nothing anywhere. Until it is here, Proviso answers by quoting the best-matching clauses.',
    '内置模型不向外发送任何内容。下载完成之前，Proviso 以最相关的条款原文作答。',
  ],
  offerSearch: ['Find clauses by meaning', '按语义查找条款'],
  offerSearchDetail: [
    'Search is by keyword only until the search models are here. They run on this computer.',
    '下载搜索模型之前，仅按关键词搜索。搜索模型在本机运行。',
  ],
  notNow: ['Not now', '暂不下载'],
  download: ['Download', '下载'],
  downloadSize: [(size: string) => `Download ${size}`, (size: string) => `下载 ${size}`],
  downloadSearch: [
    (size: string) => `Search only, ${size}`,
    (size: string) => `仅搜索模型，${size}`,
  ],
  downloading: ['Downloading', '正在下载'],
  preparingModel: ['Preparing the model', '正在准备模型'],
  pauseDownload: ['Pause', '暂停'],
  modelsReady: ['The models are ready.', '模型已就绪。'],
  builtInModel: ['Built-in model', '内置模型'],
  localModels: ['Models that run inside Proviso', '在 Proviso 内运行的模型'],
  findsClauses: ['Finds clauses', '查找条款'],
  writesIn: [
    (english: boolean, chinese: boolean) =>
      english || chinese
        ? `Writes in ${[english && 'English', chinese && 'Chinese'].filter(Boolean).join(' and ')}`
        : 'Did not pass its test',
    (english: boolean, chinese: boolean) =>
      english || chinese
        ? `可用${[english && '英文', chinese && '中文'].filter(Boolean).join('和')}撰写回答`
        : '未通过测试',
  ],
  notTested: ['Writes once it passes a test', '通过测试后才撰写回答'],
  suitsThisComputer: ['Suits this computer', '适合本机'],
  inUse: ['In use', '使用中'],
  useModel: ['Use', '使用'],
  downloadNamed: [(name: string) => `Download ${name}`, (name: string) => `下载 ${name}`],
  downloadFrom: ['Download from', '下载来源'],
  otherMirror: ['Another mirror', '其他镜像'],
  hubBusy: [
    (seconds: number) => `The hub is busy. Trying again in ${seconds} s`,
    (seconds: number) => `模型站点繁忙，${seconds} 秒后重试`,
  ],
  testModel: ['Test', '测试'],
  testEndpoint: [
    (name: string) => `Test the answers of ${name}`,
    (name: string) => `测试 ${name} 的回答`,
  ],
  stopTest: ['Stop', '停止'],
  testingModel: [
    (name: string, done: number, total: number) =>
      `Testing ${name} on fictional contracts${total ? `: question ${done + 1} of ${total}` : ''}`,
    (name: string, done: number, total: number) =>
      `正在用虚构合同测试 ${name}${total ? `：第 ${done + 1} 题，共 ${total} 题` : ''}`,
  ],
  notDownloaded: ['not downloaded', '未下载'],
  useOwnFile: ['Use a GGUF file…', '使用 GGUF 文件…'],
  removeModel: [(name: string) => `Remove ${name}?`, (name: string) => `移除 ${name}？`],
  removeModelDetail: [
    'A downloaded model is deleted from the disk. A file of your own stays where it is.',
    '已下载的模型将从磁盘删除；您自己的文件保持不动。',
  ],

  connectOwnModel: ['Connect your own model…', '连接自己的模型…'],
  chooseModel: ['Choose a model', '选择模型'],
  manageModels: ['Manage models…', '管理模型…'],
  addModel: ['Connect a model', '连接模型'],
  deleteModelDetail: ['Its saved key is removed too.', '已保存的密钥也将一并删除。'],
  defaultModelDetail: [
    'Questions go to the one chosen here, unless a session picks its own.',
    '问题将发送给此处所选的模型，除非会话另有选择。',
  ],
  noModel: ['No model', '不使用模型'],
  noModelDetail: ['Answers are quoted clauses.', '以条款原文作答。'],
  onThisComputer: ['On this computer', '在本机运行'],
  localAddress: ['Local address', '本机地址'],
  leavesThisComputer: ['Leaves this computer', '会发送到本机之外'],
  nothingLeaves: ['Nothing leaves this computer', '不向外发送任何内容'],
  localDetail: [
    'This address is on this computer. The server there decides where a request goes next.',
    '此地址位于本机。请求是否会被转发，取决于该服务。',
  ],
  remoteDetail: [
    'This address is not on this computer. Questions and passages are sent there, with private values masked.',
    '此地址不在本机。问题和条款片段会在脱敏后发送到该地址。',
  ],

  service: ['Service', '服务'],
  otherService: ['Other', '其他'],
  findServers: ['Find on this computer', '查找本机服务'],
  serversFound: [
    (n: number) =>
      `${n ? `Found ${count(n, 'server')}.` : 'No model server is running at the usual ports. Start one, or type its address.'}`,
    (n: number) =>
      `${n ? `找到 ${n} 个服务。` : '常用端口上没有正在运行的模型服务。请先启动，或手动输入地址。'}`,
  ],
  address: ['Address', '地址'],
  protocol: ['Protocol', '协议'],
  protocols: table<Protocol>({
    open_ai: ['OpenAI-compatible', 'OpenAI 兼容'],
    ollama: ['Ollama', 'Ollama'],
    anthropic: ['Anthropic', 'Anthropic'],
  }),
  apiKey: ['API key', 'API 密钥'],
  keyGoesToKeyring: [
    'If it needs one. It is kept in the system keyring.',
    '如需密钥请填写，将保存在系统密钥环中。',
  ],
  keyIsSaved: ['Saved. Leave this empty to keep it.', '已保存。留空则保持不变。'],
  keyForThisRun: [
    'There is no keyring here, so the key is held only until Proviso closes.',
    '系统没有可用的密钥环，密钥仅保留到 Proviso 关闭为止。',
  ],
  model: ['Model', '模型'],
  testToList: ['Test the connection to list them', '测试连接后可列出模型'],
  contextWindow: ['Window, in tokens', '上下文窗口（词元）'],
  effort: ['Reasoning effort', '推理强度'],
  defaultEffort: ['The model’s own', '模型默认'],
  efforts: table<Effort>({ low: ['Low', '低'], medium: ['Medium', '中'], high: ['High', '高'] }),
  cloudModelDetail: [
    'The server passes this model’s requests on to a cloud. Questions and passages leave this computer, with private values masked.',
    '该服务会把此模型的请求转发到云端。问题和条款片段会在脱敏后离开本机。',
  ],
  fromServer: ['As the server says', '以服务端为准'],
  testConnection: ['Test connection', '测试连接'],
  modelsListed: [
    (n: number) => `Connected. The server lists ${count(n, 'model')}.`,
    (n: number) => `已连接，服务端提供 ${n} 个模型。`,
  ],
  noModelsListed: [
    'No models are listed at this address. Check its path, or enter a model’s name and test again.',
    '此地址未列出任何模型。请检查路径，或填写模型名称后重新测试。',
  ],
  connected: [
    (window: number | null) =>
      `The model answered. ${window ? `Its window is ${number(window)} tokens.` : 'The server does not tell its window, so enter it if you know it.'}`,
    (window: number | null) =>
      `模型已响应。${window ? `上下文窗口为 ${number(window)} 词元。` : '服务端未提供窗口大小，如已知请手动填写。'}`,
  ],
} satisfies Pairs;
