/** The user's highlights and comments on the document in view. */

import { t } from '../i18n';
import type { Annotation, AnnotationId, AttachmentId, Marking } from '../ipc';
import { commands } from '../ipc';
import { coalesce } from '../state/coalesce';
import type { Conversation } from '../state/conversation.svelte';
import { layout } from '../state/layout.svelte';
import { prompts } from '../state/prompts.svelte';
import type { Mark } from '../text/marks';

export const foundOf = ({ placement }: Annotation) =>
  'found' in placement ? placement.found : null;

export class Annotations {
  list = $state.raw<Annotation[]>([]);
  chosen = $state<AnnotationId | null>(null);
  /** The one whose comment is being written. */
  editing = $state<AnnotationId | null>(null);
  /** What a shortcut marks when nothing is selected. Set by the document that is showing. */
  match: () => Marking | null = () => null;
  #file: AttachmentId | null = null;

  constructor(private readonly conversation: Conversation) {}

  turnTo(file: AttachmentId | null) {
    this.#file = file;
    this.list = [];
    this.chosen = this.editing = null;
  }

  readonly reload = coalesce(async () => {
    const file = this.#file;
    if (file === null) return;
    // The pane itself says why a document cannot be shown.
    const list = await commands.annotations(file).catch(() => this.list);
    // New marks repaint a PDF's text, which would drop the user's selection.
    if (file === this.#file && JSON.stringify(list) !== JSON.stringify(this.list)) this.list = list;
  });

  marksIn(version: string | null): Mark[] {
    return this.list.flatMap((annotation) => {
      const found = foundOf(annotation);
      if (found?.version !== version) return [];
      const kinds: Mark['kind'][] = ['highlight'];
      if (annotation.comment) kinds.push('commented');
      if (annotation.id === this.chosen) kinds.push('chosen');
      return kinds.map((kind) => ({ ...found.span, kind, annotation: annotation.id }));
    });
  }

  async add(marking: Marking, withComment: boolean) {
    if (this.#file === null) return;
    const id = await commands.annotate(this.#file, marking);
    await this.reload();
    if (!withComment) return;
    this.chosen = this.editing = id;
    layout.annotations = true;
  }

  async comment({ id }: Annotation, comment: string) {
    await commands.setComment(id, comment);
    await Promise.all([this.reload(), this.conversation.reload()]);
  }

  async togglePin({ id, pin }: Annotation) {
    await (pin === null ? commands.pinAnnotation(id) : commands.unpin(pin));
    await Promise.all([this.reload(), this.conversation.reload()]);
  }

  async remove({ id, comment }: Annotation) {
    const question = { title: t.removeComment, detail: comment, action: t.remove, danger: true };
    if (comment && !(await prompts.confirm(question))) return;
    await commands.removeAnnotation(id);
    await Promise.all([this.reload(), this.conversation.reload()]);
  }
}
