import { t } from '../i18n';
import type {
  Attachment,
  AttachmentId,
  Coverage,
  DocumentText,
  Found,
  Span,
  Versions,
} from '../ipc';
import { commands } from '../ipc';
import { toasts } from './toasts.svelte';

/** What the pane beside the conversation shows. */
export class Reading {
  attachment = $state<AttachmentId | null>(null);
  /** Takes the pane over while it is set. */
  versions = $state.raw<Versions | null>(null);
  /** The highlighted citation. A new object each time, so that a second click scrolls again. */
  quote = $state.raw<{ span: Span; version: string } | null>(null);
  /** What the answer last looked at was given. */
  coverage = $state.raw<Coverage[]>([]);
  /** pdf.js needs a locked file's password too. In memory only. */
  passwords: Record<AttachmentId, string> = {};
  /** Set by the document that is showing. */
  find = () => {};

  #last: { key: string; text: Promise<DocumentText> } | null = null;

  get isOpen() {
    return this.attachment !== null || this.versions !== null;
  }

  open(attachment: AttachmentId | null) {
    this.attachment = attachment;
    this.versions = this.quote = null;
  }

  /** A first file shows as it arrives, so that its OCR can be watched. A detached one leaves. */
  follow(before: Attachment[], now: Attachment[]) {
    const gone = this.attachment !== null && !now.some(({ id }) => id === this.attachment);
    if (gone || !before.length) this.open(now[0]?.id ?? null);
  }

  cite(found: Found, coverage: Coverage[]) {
    if (found.earlier_version) return toasts.show({ tone: 'info', text: t.earlierVersionDetail });
    this.open(found.attachment);
    this.quote = { span: found.span, version: found.version };
    this.coverage = coverage;
  }

  /** The pane and the starter questions share one copy. */
  text({ id, version }: Pick<Attachment, 'id' | 'version'>): Promise<DocumentText> {
    const key = `${id} ${version}`;
    if (this.#last?.key !== key) {
      const text = commands.documentText(id);
      text.catch(() => (this.#last = null));
      this.#last = { key, text };
    }
    return this.#last.text;
  }
}
