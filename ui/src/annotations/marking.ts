/** Turning a selection, or a match of Find, into a highlight. */

import Highlighter from '@lucide/svelte/icons/highlighter';
import MessageSquarePlus from '@lucide/svelte/icons/message-square-plus';
import { t } from '../i18n';
import type { Marking, Span } from '../ipc';
import { readSelection, type Selected } from '../reader/selection';
import type { Conversation } from '../state/conversation.svelte';
import { toasts } from '../state/toasts.svelte';

/** How much of what stands on each side goes along, to tell repeats apart. */
const AROUND = 400;

function ofSelection({ selection, range }: Selected): Marking {
  const [before, after] = [new Range(), new Range()];
  const area = range.startContainer.parentElement?.closest('[data-selectable]') ?? document.body;
  before.selectNodeContents(area);
  before.setEnd(range.startContainer, range.startOffset);
  after.selectNodeContents(area);
  after.setStart(range.endContainer, range.endOffset);
  return marking(before.toString(), selection.text, after.toString(), selection.page);
}

export const ofSpan = (text: string, { start, end }: Span) =>
  marking(text.slice(0, start), text.slice(start, end), text.slice(end), null);

function marking(before: string, words: string, after: string, page: number | null): Marking {
  // Half of a surrogate pair cannot be sent.
  const whole = (text: string) => text.replace(/\p{Surrogate}/gu, '');
  return {
    words,
    before: whole(before.slice(-AROUND)),
    after: whole(after.slice(0, AROUND)),
    page,
  };
}

/** For the bar over a selection. Text in an answer has none. */
export function markingActions({ annotations }: Conversation, selected: Selected | null) {
  if (!selected?.selection.attachment) return [];
  const marked = ofSelection(selected);
  const action = (withComment: boolean) => ({
    icon: withComment ? MessageSquarePlus : Highlighter,
    label: withComment ? t.addComment : t.highlight,
    busy: false,
    run: () => annotations.add(marked, withComment),
  });
  return [action(false), action(true)];
}

/** For a shortcut. Find is the keyboard's way to any words of a PDF. */
export function markSelectionOrMatch({ annotations }: Conversation, withComment: boolean) {
  const selected = readSelection();
  const marked = selected?.selection.attachment ? ofSelection(selected) : annotations.match();
  if (!marked) return toasts.show({ tone: 'info', text: t.selectFirst });
  getSelection()?.removeAllRanges();
  return annotations.add(marked, withComment);
}
