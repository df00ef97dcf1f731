/** The meter's six colours, and which sources each stands for. */

import type { Manifest, Source } from '../ipc';

const ORDER = ['instructions', 'notes', 'pins', 'history', 'documents', 'question'] as const;

export const GROUPS: Record<Source, (typeof ORDER)[number]> = {
  instructions: 'instructions',
  task_instructions: 'instructions',
  mode_preference: 'notes',
  project_note: 'notes',
  pin: 'pins',
  history_summary: 'history',
  user_message: 'history',
  assistant_message: 'history',
  document_card: 'documents',
  document_passage: 'documents',
  files_read: 'documents',
  deadline: 'documents',
  document_change: 'documents',
  part_note: 'documents',
  selection: 'question',
  question: 'question',
  reply_form: 'instructions',
};

export function shares({ entries }: Manifest) {
  return ORDER.map((group) => ({
    group,
    tokens: entries
      .filter((entry) => entry.included && GROUPS[entry.source] === group)
      .reduce((sum, entry) => sum + entry.tokens, 0),
  })).filter(({ tokens }) => tokens > 0);
}
