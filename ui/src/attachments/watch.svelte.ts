/** Keeps the list of files true while they are read, indexed and changed behind the window. */

import { SvelteMap } from 'svelte/reactivity';
import { t } from '../i18n';
import { commands, type Event, type SessionId } from '../ipc';
import { coalesce } from '../state/coalesce';
import type { Conversation } from '../state/conversation.svelte';
import { toasts } from '../state/toasts.svelte';
import { showSkipped } from './skipped';

type FileProgress = Extract<Event, { kind: 'progress' }>;

const WATCH_MS = 2000;
/** Looking at files and listing them take longer the more there are, so they are done less often. */
const REST_MS_A_FILE = 0.5;

/** The work under way on each session's files. */
export const fileProgress = new SvelteMap<SessionId, FileProgress>();

export function noteProgress(progress: FileProgress) {
  if (progress.done < progress.total) fileProgress.set(progress.session, progress);
  else fileProgress.delete(progress.session);
}

const rest = (conversation: Conversation, least = 0) =>
  new Promise((wake) => {
    setTimeout(wake, least + REST_MS_A_FILE * conversation.session.attachments.length);
  });

/** For news of a change, which comes for every file that is read. */
export const relister = (shown: () => Conversation | null) =>
  coalesce(async () => {
    const conversation = shown();
    if (!conversation) return;
    await conversation.reloadAttachments();
    await rest(conversation);
  });

/** Looks for changes until the result is called. */
export function watchFiles(conversation: Conversation) {
  const stopped = new AbortController();
  const watch = async () => {
    while (!stopped.signal.aborted) {
      // A fault here shows in the attachment's state, or at the next question.
      const added = await commands.watch(conversation.id).catch(() => null);
      if (added?.attached.length) {
        toasts.show({ tone: 'good', text: t.pickedUp(added.attached.length) });
      }
      showSkipped(added?.skipped ?? []);
      await rest(conversation, WATCH_MS);
    }
  };
  void watch();
  return () => stopped.abort();
}
