/** What the native menus and the shortcuts do. One table serves both. */

import { markSelectionOrMatch } from './annotations/marking';
import { attachFiles, attachFolder } from './attachments/attach';
import { cyclePanes } from './controls/panes';
import { t } from './i18n';
import type { MenuGroup, MenuLine } from './ipc';
import { exportSession } from './sessions/actions';
import { sidebar } from './sessions/list.svelte';
import type { Conversation } from './state/conversation.svelte';
import { layout, stepZoom, type View } from './state/layout.svelte';
import { workspace } from './state/workspace.svelte';

interface Action {
  /** With Ctrl, or Command on a Mac. */
  keys?: string;
  run: (conversation: Conversation) => unknown;
}

const show = (view: View, keys: string): Action => ({
  keys,
  run: (conversation) => (conversation.view = view),
});

const ACTIONS = {
  newSession: { keys: 'N', run: () => workspace.newSession() },
  attachFiles: { keys: 'O', run: attachFiles },
  attachFolder: { keys: 'Shift+O', run: attachFolder },
  exportMarkdown: { run: ({ session }) => exportSession(session.id, session.title, 'md') },
  exportWord: { run: ({ session }) => exportSession(session.id, session.title, 'docx') },
  writeMemo: { keys: 'Shift+E', run: () => (workspace.dialog = { kind: 'memo' }) },
  settings: { keys: ',', run: () => (workspace.dialog = { kind: 'settings' }) },
  findInDocument: { keys: 'F', run: ({ reading }) => reading.find() },
  highlight: { keys: 'Shift+H', run: (conversation) => markSelectionOrMatch(conversation, false) },
  addComment: { keys: 'Shift+M', run: (conversation) => markSelectionOrMatch(conversation, true) },
  searchSessions: { keys: 'K', run: () => sidebar.search() },
  toggleSessions: { keys: 'B', run: () => sidebar.toggle() },
  toggleDocument: { keys: 'D', run: toggleDocument },
  showChat: show('conversation', '1'),
  showDocument: show('document', '2'),
  keyTerms: show('terms', '3'),
  showCheck: show('check', '4'),
  showTable: show('table', '5'),
  showComparison: show('comparison', '6'),
  goBack: { keys: '[', run: ({ reading }) => reading.back() },
  zoomIn: { keys: '=', run: () => stepZoom(1) },
  zoomOut: { keys: '-', run: () => stepZoom(-1) },
  resetZoom: { keys: '0', run: () => (layout.zoom = 1) },
  goToQuestion: { keys: 'L', run: (conversation) => conversation.goToQuestion() },
  stop: { keys: '.', run: (conversation) => conversation.stop() },
  whatWillBeSent: { keys: 'I', run: () => (workspace.dialog = { kind: 'inspector' }) },
  // It has no undo, so it has no shortcut to hit by accident.
  clearContext: { run: (conversation) => conversation.clear() },
} satisfies Partial<Record<keyof typeof t, Action>>;

type ActionId = keyof typeof ACTIONS;
const actions: Partial<Record<string, Action>> = ACTIONS;

export function toggleDocument(conversation: Conversation) {
  const { reading, session, view } = conversation;
  conversation.view = 'conversation';
  if (reading.isOpen && view === 'conversation') reading.open(null);
  else if (!reading.isOpen) reading.resume(session.attachments);
}

export function run(id: string) {
  const { conversation } = workspace;
  if (conversation && !document.querySelector('dialog')) return actions[id]?.run(conversation);
}

export function onShortcut(event: KeyboardEvent) {
  if (event.key === 'F6') {
    event.preventDefault();
    return cyclePanes(event.shiftKey ? -1 : 1);
  }
  const command = navigator.userAgent.includes('Mac') ? event.metaKey : event.ctrlKey;
  if (!command || event.altKey) return;
  const keys = event.key === '+' ? '=' : (event.shiftKey ? 'Shift+' : '') + event.key.toUpperCase();
  const id = Object.keys(actions).find((id) => actions[id]?.keys === keys);
  if (!id) return;
  event.preventDefault();
  void run(id);
}

export function menus(): MenuGroup[] {
  const lines = (...ids: (ActionId | '-')[]) =>
    ids.map((id): MenuLine => {
      if (id === '-') return { kind: 'separator' };
      const keys = actions[id]?.keys;
      return { kind: 'action', id, label: t[id], shortcut: keys ? `CmdOrCtrl+${keys}` : null };
    });
  const standard = (...roles: Extract<MenuLine, { kind: 'standard' }>['role'][]) =>
    roles.map((role): MenuLine => ({ kind: 'standard', role, label: t.standardMenu[role] }));

  const file = lines(
    'newSession',
    'attachFiles',
    'attachFolder',
    '-',
    'writeMemo',
    'exportMarkdown',
    'exportWord',
  );
  return [
    {
      label: t.fileMenu,
      lines: [...file, ...lines('-', 'settings', '-'), ...standard('command_line', 'quit')],
    },
    {
      label: t.editMenu,
      lines: [
        ...standard('undo', 'redo', 'cut', 'copy', 'paste', 'select_all'),
        ...lines('-', 'highlight', 'addComment', '-', 'findInDocument', 'searchSessions'),
      ],
    },
    {
      label: t.viewMenu,
      lines: [
        ...lines(
          'showChat',
          'showDocument',
          'keyTerms',
          'showCheck',
          'showTable',
          'showComparison',
          '-',
        ),
        ...lines(
          'toggleSessions',
          'toggleDocument',
          'goBack',
          '-',
          'zoomIn',
          'zoomOut',
          'resetZoom',
        ),
      ],
    },
    {
      label: t.conversation,
      lines: lines('goToQuestion', 'stop', 'whatWillBeSent', '-', 'clearContext'),
    },
  ];
}
