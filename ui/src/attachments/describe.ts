/** An attachment in a few words. */

import { say, t } from '../i18n';
import type { Attachment, Facts } from '../ipc';

export interface Flag {
  text: string;
  tone: 'info' | 'warn' | 'bad';
  /** The same as a whole sentence. */
  detail?: string;
}

export function summaryOf({ card, pages }: Facts): string {
  const parts = [card.title, ...card.parties, card.date, pages && t.pageCount(pages)];
  return parts.filter(Boolean).join(' · ');
}

/** What the reader should know before trusting it, the most pressing first. */
export function flagsOf({ state, changed, facts, unread, hidden, uncertain }: Attachment): Flag[] {
  switch (state.kind) {
    case 'reading':
      return [
        { tone: 'info', text: state.total ? t.ocrProgress(state.done, state.total) : t.reading },
      ];
    case 'locked':
      return [{ tone: 'warn', text: t.locked }];
    case 'missing':
      return [{ tone: 'bad', text: t.missing }];
    case 'failed':
      return [{ tone: 'bad', text: t.unreadable }];
  }
  const flags: Flag[] = [];
  if (changed) flags.push({ tone: 'warn', text: t.changed });
  if (unread) flags.push({ tone: 'bad', text: t.partlyRead, detail: say(unread) });
  if (hidden) flags.push({ tone: 'warn', text: t.hiddenText, detail: say(hidden) });
  if (uncertain) flags.push({ tone: 'warn', text: t.checkInWord, detail: say(uncertain) });
  if (facts) flags.push(...scanFlags(facts));
  if (facts?.tracked_changes) flags.push({ tone: 'warn', text: t.trackedChanges });
  return flags;
}

/** A few scanned pages do not make the file a scan. */
function scanFlags({ scanned_pages: scanned, scanned_parts, pages }: Facts): Flag[] {
  if (2 * scanned.length > pages) return [{ tone: 'warn', text: t.ocr, detail: t.scanDetail }];
  const text = scanned.length ? t.scannedPages(scanned.length, pages) : t.scannedPictures;
  return scanned.length || scanned_parts ? [{ tone: 'info', text, detail: t.scanDetail }] : [];
}

/** Some or all of it is not being read, or it is not what it was. */
export const needsAttention = (attachment: Attachment) =>
  attachment.changed ||
  !!attachment.hidden ||
  attachment.state.kind === 'locked' ||
  flagsOf(attachment).some(({ tone }) => tone === 'bad');
