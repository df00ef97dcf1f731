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
import { layout, type Position } from './layout.svelte';

type Cited = Pick<Found, 'attachment' | 'version' | 'page' | 'span'>;

const lettersOf = (text: string) => text.replace(/[^\p{L}\p{N}]/gu, '').toLowerCase();

/** Which document a session shows, and where in it. */
export class Reading {
  attachment = $state<AttachmentId | null>(null);
  /** Counts each opening, of the same file too. */
  visits = $state(0);
  /** The versions last chosen for comparison. */
  versions = $state.raw<Versions | null>(null);
  /** The comparison stands beside the conversation, in the document's place. */
  comparing = $state(false);
  /** The highlighted citation. A new object each time, so that a second click scrolls again. */
  quote = $state.raw<{ span: Span; version: string } | null>(null);
  /** Where Back or a reference leads. A new object each time. */
  destination = $state.raw<(Position & { align: 'start' | 'resume' }) | null>(null);
  /** Words to find in the document as it opens. */
  sought = $state('');
  /** The places that jumps left from, for Back. */
  trail = $state.raw<Position[]>([]);
  /** What the answer last looked at was given. */
  coverage = $state.raw<Coverage[]>([]);
  /** pdf.js needs a locked file's password too. In memory only. */
  passwords: Record<AttachmentId, string> = {};
  /** Set by the document that is showing. */
  find = () => {};
  position: Position | null = null;

  #last: { key: string; text: Promise<DocumentText> } | null = null;

  get isOpen() {
    return this.attachment !== null || this.comparing;
  }

  open(attachment: AttachmentId | null, sought = '') {
    this.sought = sought;
    this.attachment = attachment;
    this.visits++;
    this.comparing = false;
    this.quote = this.destination = null;
  }

  /** Opens the one that was read last, or else the first. */
  resume(attachments: Attachment[]) {
    const ids = attachments.map(({ id }) => id);
    const last = layout.positions.find(({ attachment }) => ids.includes(attachment));
    this.open(last?.attachment ?? ids[0] ?? null);
  }

  /** A first file shows as it arrives, so that its OCR can be watched. A detached one leaves. */
  follow(before: Attachment[], now: Attachment[]) {
    const isGone = (id: AttachmentId | null) => id !== null && !now.some((file) => file.id === id);
    if (isGone(this.attachment) || !before.length) this.open(now[0]?.id ?? null);
    if (now.length >= before.length) return;
    this.trail = this.trail.filter(({ attachment }) => !isGone(attachment));
    this.versions = null;
    this.comparing = false;
  }

  compare(versions: Versions) {
    this.versions = versions;
    layout.view = 'comparison';
  }

  /** `words` are the quote, if it was stored: the file may have been read anew since. */
  cite(found: Cited, coverage: Coverage[] = [], words?: string) {
    this.leave();
    this.open(found.attachment);
    this.quote = { span: found.span, version: found.version };
    this.coverage = coverage;
    // The pane itself says why a document cannot be read.
    if (words) this.#relocate(found, words).catch(() => {});
  }

  async #relocate({ attachment, version, page, span }: Cited, words: string) {
    const shown = this.quote;
    const { text } = await this.text({ id: attachment, version });
    if (lettersOf(text.slice(span.start, span.end)) === lettersOf(words)) return;
    const place = await commands.locate({ text: words, attachment, page });
    if (place?.span.end && this.quote === shown) this.quote = { span: place.span, version };
  }

  /** Notes the place in view, before a jump away from it. */
  leave() {
    const [from, last] = [this.position, this.trail.at(-1)];
    if (!from || (from.attachment === last?.attachment && from.offset === last.offset)) return;
    this.trail = [...this.trail, from];
  }

  back() {
    const to = this.trail.at(-1);
    if (!to) return;
    this.trail = this.trail.slice(0, -1);
    this.open(to.attachment);
    this.destination = { ...to, align: 'resume' };
  }

  goToClause(attachment: AttachmentId, offset: number) {
    this.leave();
    this.open(attachment);
    this.destination = { attachment, offset, align: 'start' };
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
