/** One session as the window holds it: its turns, the draft, and the answer in flight. */

import { Channel } from '@tauri-apps/api/core';
import { tick } from 'svelte';
import { SvelteMap } from 'svelte/reactivity';
import { Annotations } from '../annotations/annotations.svelte';
import { tracksChanges } from '../compare/rows';
import { keysOf, t } from '../i18n';
import type {
  Ask,
  Choices,
  Destination,
  Failure,
  Masked,
  Preview,
  Progress,
  Selection,
  Session,
  SessionId,
  Snapshot,
  Table,
  Turn,
  TurnId,
} from '../ipc';
import { asFailure, commands } from '../ipc';
import { MemoDraft } from '../memo/draft.svelte';
import { Review } from '../review/review.svelte';
import { coalesce } from './coalesce';
import { Draft } from './draft.svelte';
import { layout, type View } from './layout.svelte';
import { Live } from './live.svelte';
import { prompts } from './prompts.svelte';
import { Reading } from './reading.svelte';
import { toasts } from './toasts.svelte';

/** What the engine does not store about a turn. It lasts while the session is open. */
interface Passing {
  reasoning: string;
  /** For an isolated turn, which has no record. */
  unsaved?: { turn: Turn; snapshots: Snapshot[] };
}

/** Requests that were made, and the values behind their placeholders. */
export interface Sent {
  snapshots: Snapshot[];
  masked: Masked[];
}

export const isAnswered = ({ state }: Turn) =>
  state.kind === 'complete' || state.kind === 'cut_short';

export class Conversation {
  readonly id: SessionId;
  session: Session;
  live = $state.raw<Live | null>(null);
  preview = $state.raw<Preview | null>(null);
  /** Where questions go, which a preview of quotes does not say. */
  destination = $state.raw<Destination | null>(null);
  /** Why the draft cannot be sent as it is. */
  refusal = $state.raw<Failure | null>(null);
  readonly draft = new Draft();
  readonly reading = new Reading();
  readonly review: Review;
  readonly annotations = new Annotations(this);
  readonly memo = new MemoDraft();
  readonly passing = new SvelteMap<TurnId, Passing>();
  /** Counts clears, so that a reply from before one is dropped. */
  #epoch = 0;

  constructor(
    session: Session,
    private readonly onchange: () => unknown,
  ) {
    this.id = session.id;
    this.review = new Review(session.id);
    this.session = $state.raw(session);
    this.draft.text = session.draft;
    this.reading.coverage = session.turns.at(-1)?.coverage ?? [];
  }

  get mode() {
    return this.draft.mode ?? this.session.mode;
  }

  /** The attachments that have been read. */
  get ready() {
    return this.session.attachments.filter(({ state }) => state.kind === 'ready');
  }

  /** The attachments that are ticked, or `null` while all are. */
  get only() {
    const ids = this.session.attachments.map(({ id }) => id);
    const ticked = ids.filter((id) => !layout.unticked[id]);
    return ids.length > 1 && ticked.length < ids.length ? ticked : null;
  }

  /** The views that have something to show. */
  get views(): View[] {
    const offered: Record<View, boolean> = {
      conversation: true,
      document: this.session.attachments.length > 0,
      terms: true,
      check: this.ready.length > 0,
      table: true,
      comparison:
        this.ready.length > 1 || this.ready.some(tracksChanges) || !!this.reading.versions,
    };
    return keysOf(offered).filter((view) => offered[view]);
  }

  get view(): View {
    return this.views.includes(layout.view) ? layout.view : 'conversation';
  }

  set view(view: View) {
    if (!this.views.includes(view)) return;
    layout.view = view;
    if ((view === 'document' || view === 'check') && this.reading.attachment === null) {
      this.reading.resume(this.session.attachments);
    }
  }

  /** Brings the question box into view, and the focus into it. */
  async goToQuestion() {
    this.view = 'conversation';
    await tick();
    this.draft.focus();
  }

  get isBusy() {
    return !!(this.live ?? this.review.progress);
  }

  get isBlank() {
    const { turns, attachments, pins, title } = this.session;
    return !(turns.length || attachments.length || pins.length || title || this.draft.text);
  }

  /** The transcript, less the turn that is being answered and the one that it replaces. */
  get turns(): Turn[] {
    const unsaved = [...this.passing.values()].flatMap((passing) => passing.unsaved?.turn ?? []);
    const { turn: asking, replaces } = this.live?.ask ?? {};
    return [...this.session.turns, ...unsaved]
      .filter((turn) => turn.id !== asking && turn.id !== replaces)
      .sort((a, b) => a.at - b.at);
  }

  #show(session: Session) {
    this.reading.follow(this.session.attachments, session.attachments);
    this.session = session;
  }

  readonly reload = coalesce(async () => {
    const epoch = this.#epoch;
    const session = await commands.session(this.id);
    if (epoch === this.#epoch) this.#show(session);
  });

  /** Cheaper than `reload` while OCR reports each page. */
  readonly reloadAttachments = coalesce(async () => {
    const versions = () => this.session.attachments.map((file) => file.version).join();
    const before = versions();
    const attachments = await commands.attachments(this.id);
    this.#show({ ...this.session, attachments });
    // Citations and pins say whether their words are still in a document.
    if (versions() !== before) await Promise.all([this.reload(), this.onchange()]);
  }, 50);

  readonly saveDraft = coalesce(() => commands.saveDraft(this.id, this.draft.text), 200);

  readonly measure = coalesce(async () => {
    const epoch = this.#epoch;
    try {
      const ask = this.compose(this.draft.read());
      const preview = await commands.preview(ask);
      if (!ask.quotes) this.destination = preview.destination;
      if (epoch === this.#epoch) [this.preview, this.refusal] = [preview, null];
    } catch (thrown) {
      if (epoch === this.#epoch) this.refusal = asFailure(thrown);
    }
  }, 80);

  compose(parts: Partial<Ask>): Ask {
    return {
      ...new Draft().read(),
      session: this.id,
      turn: crypto.randomUUID(),
      task: null,
      budget: null,
      replaces: null,
      viewing: this.reading.attachment,
      only: this.only,
      ...parts,
    };
  }

  async send() {
    const written = this.draft.read();
    if (this.live || !written.question.trim()) return;
    this.draft.write({});
    toasts.clear();
    if (!(await this.ask(written))) this.draft.restore(written);
  }

  /** Gives false when no turn was made, and the question should be kept. */
  async ask(parts: Partial<Ask>): Promise<boolean> {
    if (this.live) return false;
    const ask = this.compose(parts);
    const live = (this.live = new Live(ask));
    try {
      // Asking names the fault of a question that cannot be planned.
      const preview = await commands.preview(ask).catch(() => null);
      if (preview?.kind === 'single' && this.live === live) {
        live.given = this.reading.coverage = preview.coverage.filter(({ read }) => read > 0);
      }
      const agreed = await this.#agreeToCost(preview);
      if (this.live !== live) return true;
      if (!agreed || live.stopped) return false;
      await this.#answer(live);
      return true;
    } catch (thrown) {
      if (asFailure(thrown).code === 'cleared') return true;
      toasts.fail(thrown);
      return false;
    } finally {
      if (this.live === live) this.live = null;
    }
  }

  async #agreeToCost(preview: Preview | null) {
    if (!preview || preview.kind === 'single' || preview.plan.requests <= 1) return true;
    const { requests, tokens } = preview.plan;
    return prompts.confirm(
      preview.kind === 'whole_read'
        ? { title: t.readEverything, detail: t.readPlan(requests, tokens), action: t.startReading }
        : { title: t.askEachFile, detail: t.reviewPlan(requests, tokens), action: t.start },
    );
  }

  async #answer(live: Live) {
    const { ask } = live;
    const progress = new Channel<Progress>((progress) => {
      live.apply(progress);
      if (progress.kind === 'started' && live.stopped) void this.stop();
    });
    const { turn, manifest } = await commands.ask(ask, progress);
    await this.reload();
    if (this.live !== live) return;

    const passing: Passing = { reasoning: live.reasoning };
    if (turn.mode === 'isolated') {
      const { destination } = turn;
      const snapshots: Snapshot[] = manifest ? [{ purpose: 'answer', destination, manifest }] : [];
      passing.unsaved = { turn, snapshots };
    }
    if (ask.replaces) this.passing.delete(ask.replaces);
    this.passing.set(turn.id, passing);
    this.reading.coverage = turn.coverage;
    this.onchange();
  }

  async stop() {
    if (!this.live) return;
    this.live.stopped = true;
    await commands.stop(this.id, this.live.ask.turn);
  }

  /** An incomplete turn is retried under its own id. Any other is replaced. */
  redo(turn: Turn, change: Partial<Ask> = {}) {
    const retry = !isAnswered(turn) && !change.question;
    const identity = retry ? { turn: turn.id } : { turn: crypto.randomUUID(), replaces: turn.id };
    return this.ask({ ...turn.ask, ...identity, ...change });
  }

  async edit(turn: Turn, question: string) {
    if (!(await this.redo(turn, { question, intent: null }))) this.draft.restore({ question });
  }

  async sent(turn: TurnId): Promise<Sent> {
    const snapshots = this.passing.get(turn)?.unsaved?.snapshots;
    // An isolated turn's placeholders were its own, and were not kept.
    if (snapshots) return { snapshots, masked: [] };
    // Nor were those of a row's request.
    const hasRows = this.session.turns.some(({ id, rows }) => id === turn && rows.length);
    return {
      snapshots: await commands.snapshots(this.id, turn),
      masked: hasRows ? [] : await commands.masked(this.id),
    };
  }

  async choose(choices: Partial<Choices>) {
    await commands.choose(this.id, { ...this.session.choices, ...choices });
    await this.reload();
  }

  async pin(selection: Selection) {
    await commands.pin(this.id, selection);
    await this.reload();
  }

  /** One click, unless a review table would go with it. */
  async clear() {
    const { columns } = await commands.reviewTable(this.id);
    if (!columns.length) return this.#erase('erase');
    const choice = await prompts.choose({
      title: t.clearTableToo,
      detail: t.clearTableDetail,
      action: t.clearBoth,
      alternative: t.keepTable,
      danger: true,
    });
    if (choice) await this.#erase(choice === 'alternative' ? 'keep' : 'erase');
  }

  async #erase(table: Table) {
    this.#epoch++;
    this.live = this.preview = this.refusal = this.reading.quote = null;
    this.reading.coverage = [];
    this.passing.clear();
    this.memo.clear();
    this.draft.write({});
    await commands.clear(this.id, table);
    await Promise.all([this.reload(), this.review.reload(), this.onchange()]);
    toasts.show({ tone: 'good', text: table === 'keep' ? t.clearedButTable : t.cleared });
  }
}
