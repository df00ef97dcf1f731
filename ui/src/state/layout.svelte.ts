/** How the window was left. The engine keeps it, so the webview stores nothing of its own. */

import { commands, type AttachmentId, type SessionId } from '../ipc';

export const layout = $state({
  theme: 'system' as 'system' | 'light' | 'dark',
  language: 'system' as 'system' | 'en' | 'zh',
  sidebar: true,
  outline: false,
  readerShare: 0.5,
  zoom: 1,
  session: null as SessionId | null,
  viewing: null as AttachmentId | null,
  view: 'conversation' as 'conversation' | 'table',
});

export const system = $state({ locale: 'en' });

export async function restoreLayout() {
  system.locale = await commands.systemLocale();
  Object.assign(layout, JSON.parse((await commands.windowState()) ?? '{}'));
}

export const saveLayout = () => commands.setWindowState(JSON.stringify(layout));

const ZOOMS = [0.5, 0.67, 0.8, 0.9, 1, 1.1, 1.25, 1.5, 1.75, 2, 2.5, 3];

export function stepZoom(step: 1 | -1) {
  layout.zoom = ZOOMS[ZOOMS.indexOf(layout.zoom) + step] ?? layout.zoom;
}
