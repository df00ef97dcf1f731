/** What the side-by-side view and the reader's list both say of a row. */

import { placeOf } from '../conversation/cite';
import { day } from '../i18n';
import type { Attachment, ClauseVersion, ComparedRow, Signature } from '../ipc';

export const TONES = { same: '', changed: '', moved: 'info', added: 'good', removed: 'bad' };

export const isChange = ({ change }: ComparedRow) => change.kind !== 'same';
export const isMarked = (row: ComparedRow) => isChange(row) || row.comments.length > 0;

export const tracksChanges = ({ facts }: Attachment) =>
  facts?.format === 'docx' && facts.tracked_changes;

export const placeName = (side: ClauseVersion | null) =>
  side
    ? [...placeOf({ clause: side.number, page: side.page }), side.heading]
        .filter(Boolean)
        .join(' · ')
    : '';

/** Each author once a day. A file may give anything for a date. */
export function signed(by: Signature[]): string {
  const sign = ({ author, date }: Signature) => {
    const iso = date?.slice(0, 10) ?? '';
    return [author, !isNaN(Date.parse(iso)) && day(iso)].filter(Boolean).join(' · ');
  };
  return [...new Set(by.map(sign))].join('; ');
}
