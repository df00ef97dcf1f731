/** The ways a file gets attached. Paths stay in the shell: the webview cannot name one. */

import { say, t } from '../i18n';
import { commands, type Attached, type Sample } from '../ipc';
import type { Conversation } from '../state/conversation.svelte';
import { toasts } from '../state/toasts.svelte';
import { workspace } from '../state/workspace.svelte';
import { showSkipped } from './skipped';

async function finish(conversation: Conversation, attaching: Promise<Attached>) {
  const { attached, failed, skipped } = await attaching;
  await conversation.reloadAttachments();
  const [first] = attached;
  const locked = conversation.session.attachments.find(
    ({ id, state }) => state.kind === 'locked' && attached.includes(id),
  );
  if (locked) conversation.reading.open(locked.id);
  else if (first !== undefined && !attached.some((id) => id === conversation.reading.attachment)) {
    conversation.reading.open(first);
  }
  const refused = failed.filter(({ failure }) => failure.code !== 'cancelled');
  if (refused.length) {
    toasts.show({ tone: 'bad', text: refused.map(({ failure }) => say(failure)).join('\n') });
  }
  showSkipped(skipped);
}

export const attachFiles = (to: Conversation) =>
  finish(to, commands.attachFiles(to.id, t.contracts));

export const attachFolder = (to: Conversation) => finish(to, commands.attachFolder(to.id));

export const attachSample = (to: Conversation, sample: Sample) =>
  finish(to, commands.attachSample(to.id, sample));

/** Dropped files join the open session. Files that Proviso was started with get a new one. */
export async function attachOffered() {
  const origin = await commands.offeredFiles();
  if (!origin) return;
  const to = origin === 'launch' ? await workspace.newSession() : workspace.conversation;
  if (to) await finish(to, commands.attachOffered(to.id));
}
