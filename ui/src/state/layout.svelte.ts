/** How the window was left. The engine keeps it, so the webview stores nothing of its own. */

import { commands, type AttachmentId, type SessionId } from '../ipc';

export type View = 'conversation' | 'document' | 'terms' | 'check' | 'table' | 'comparison';

/** A place in a document, as an offset in its text. */
export interface Position {
  attachment: AttachmentId;
  offset: number;
}

const MOST_POSITIONS = 200;

export const layout = $state({
  theme: 'system' as 'system' | 'light' | 'dark',
  language: 'system' as 'system' | 'en' | 'zh',
  sidebar: true,
  /** Beside another view, and when the document has the whole window. */
  outline: false,
  outlineWhenWhole: true,
  /** The list of the user's highlights stands beside the document. */
  annotations: false,
  /** The offer of models was put aside. It stays in the settings. */
  offerDeclined: false,
  /** Where models are downloaded from. Empty is the usual hub. */
  mirror: '',
  /** The document's share of the width beside the conversation, and beside a table. */
  readerShare: 0.55,
  evidenceShare: 0.42,
  zoom: 1,
  session: null as SessionId | null,
  viewing: null as AttachmentId | null,
  view: 'conversation' as View,
  registerOf: 'session' as 'session' | 'project',
  /** Where each document was left, the latest first. */
  positions: [] as Position[],
  /** The attachments that questions leave out. */
  unticked: {} as Partial<Record<AttachmentId, true>>,
});

export const system = $state({ locale: 'en' });

export async function restoreLayout() {
  system.locale = await commands.systemLocale();
  Object.assign(layout, JSON.parse((await commands.windowState()) ?? '{}'));
}

export const saveLayout = () => commands.setWindowState(JSON.stringify(layout));

export function keepPosition(position: Position) {
  const others = layout.positions.filter(({ attachment }) => attachment !== position.attachment);
  layout.positions = [position, ...others].slice(0, MOST_POSITIONS);
}

export function tick(attachments: { id: AttachmentId }[], ticked: boolean) {
  for (const { id } of attachments) {
    if (ticked) delete layout.unticked[id];
    else layout.unticked[id] = true;
  }
}

const ZOOMS = [0.5, 0.67, 0.8, 0.9, 1, 1.1, 1.25, 1.5, 1.75, 2, 2.5, 3];

export function stepZoom(step: 1 | -1) {
  layout.zoom = ZOOMS[ZOOMS.indexOf(layout.zoom) + step] ?? layout.zoom;
}
