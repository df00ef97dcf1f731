import { say, t } from '../i18n';
import type { Skipped } from '../ipc';
import { toasts } from '../state/toasts.svelte';

const MOST_LISTED = 12;

/** Says which of a folder's files could not be read, if any. */
export function showSkipped(skipped: Skipped[]) {
  if (!skipped.length) return;
  const reasons = skipped.map(({ failure }) => say(failure));
  if (reasons.length > MOST_LISTED) reasons.splice(MOST_LISTED, Infinity, '…');
  toasts.show({ tone: 'warn', text: [t.skippedFiles(skipped.length), ...reasons].join('\n') });
}
