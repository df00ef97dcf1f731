/** A session's review table, and the run that fills it. */

import { Channel } from '@tauri-apps/api/core';
import { SvelteMap } from 'svelte/reactivity';
import { say, t } from '../i18n';
import type {
  Cell,
  CellEdit,
  Consent,
  Cost,
  FindingEdit,
  Playbook,
  ReviewProgress,
  ReviewRow,
  ReviewRun,
  ReviewTable,
  SessionId,
} from '../ipc';
import { asFailure, commands } from '../ipc';
import { coalesce } from '../state/coalesce';
import { withConsent } from '../state/consent';
import { prompts } from '../state/prompts.svelte';
import { toasts } from '../state/toasts.svelte';
import { terms } from '../terms/terms.svelte';
import { arrange, type Arrangement } from './arrange';

export const keyOf = ({ attachment, column }: Cell) => `${attachment} ${column}`;

export class Review {
  table = $state.raw<ReviewTable | null>(null);
  progress = $state.raw<{ done: number; total: number } | null>(null);
  selected = $state.raw<Cell | null>(null);
  /** The finding last worked on in the Check view. */
  finding = $state.raw<Cell | null>(null);
  arrangement = $state<Arrangement>({ words: '', only: {}, unreviewed: false, sort: null });
  /** The selected cell's correction is being typed. */
  correcting = $state(false);
  readonly waiting = new SvelteMap<string, 'queued' | 'asking'>();

  /** Those that the filters leave, in order. */
  readonly rows = $derived(this.table ? arrange(this.table, this.arrangement, this.selected) : []);

  constructor(private readonly session: SessionId) {}

  readonly reload = coalesce(async () => {
    const { columns, rows } = (this.table = await commands.reviewTable(this.session));
    const hasColumn = columns.some(({ id }) => id === this.selected?.column);
    const hasRow = rows.some(({ attachment }) => attachment === this.selected?.attachment);
    if (!hasRow || !hasColumn) this.selected = null;
  }, 100);

  /** Gives false if the user would rather keep their work in the columns that go. */
  setQuestions(questions: string[]) {
    return this.#setColumns((consent) =>
      commands.setReviewQuestions(this.session, questions, consent),
    );
  }

  /** The same for the columns that are positions. */
  setPositions(playbook: Playbook, party: string | null) {
    return this.#setColumns((consent) =>
      commands.setPositions(this.session, playbook, party, consent),
    );
  }

  async #setColumns(set: (consent: Consent) => Promise<unknown>) {
    const isSet = await withConsent({ title: t.removeColumns, action: t.delete }, set);
    await this.reload();
    return isSet;
  }

  async edit(cell: Cell, edit: CellEdit) {
    const mark = await commands.editCell(cell, edit);
    this.#change(cell, (row, at) => ({ marks: row.marks.with(at, mark) }));
  }

  async editFinding(cell: Cell, edit: FindingEdit) {
    await commands.editFinding(cell, edit);
    await this.reload();
  }

  /** The record of a cell's request. */
  async sent(cell: Cell) {
    const snapshot = await commands.cellSnapshot(cell);
    return { snapshots: snapshot ? [snapshot] : [], masked: [] };
  }

  /** Asks the open cells of the whole table, or of the part named. */
  run(part: Partial<ReviewRun>, costs: boolean) {
    const whole = {
      attachments: null,
      columns: null,
      thorough: false,
      again: false,
      quotes: false,
      budget: null,
    };
    const run = { ...whole, session: this.session, ...part };
    const title = run.thorough ? t.readEverything : t.fillTable;
    return this.#follow(async (progress) => {
      if (costs && !(await agree(await commands.planReview(run), title))) return false;
      await commands.runReview(run, new Channel(progress));
      return true;
    });
  }

  /** Asks for each key term that a contract lacks. Gives whether all were asked. */
  fillTerms() {
    return this.#follow(async (progress) => {
      const cost = await commands.planFill(this.session);
      if (!cost.requests) toasts.show({ tone: 'info', text: t.nothingToFill });
      if (!cost.requests || !(await agree(cost, t.fillTermsTitle, t.fillTermsDetail))) return false;
      let failure: string | undefined;
      const follow = (step: ReviewProgress) => {
        progress(step);
        if (step.kind !== 'answered') return;
        const { state } = step.answer;
        if (state.kind === 'found') void terms.reload();
        if (state.kind === 'failed') failure = say(state.failure);
      };
      await commands.fillTerms(this.session, new Channel(follow));
      if (failure) toasts.show({ tone: 'bad', text: failure });
      return !failure;
    });
  }

  async #follow(run: (progress: (step: ReviewProgress) => void) => Promise<boolean>) {
    if (this.progress) return false;
    this.progress = { done: 0, total: 0 };
    const failed: Partial<Record<string, string>> = {};
    try {
      return await run((step) => {
        if (step.kind === 'answered' && step.answer.state.kind === 'failed') {
          failed[keyOf(step.cell)] = say(step.answer.state.failure);
        }
        this.#apply(step);
      });
    } catch (thrown) {
      if (!['stopped', 'cleared'].includes(asFailure(thrown).code)) throw thrown;
      return false;
    } finally {
      await this.reload().finally(() => {
        this.progress = null;
        this.waiting.clear();
      });
      this.#announceUnshown(failed);
    }
  }

  /** A finding that the user has acted on stays, so its cell cannot show a failure. */
  #announceUnshown(failed: Partial<Record<string, string>>) {
    const { columns = [], rows = [] } = this.table ?? {};
    for (const { attachment, cells } of rows) {
      for (const [at, { id: column }] of columns.entries()) {
        const text = failed[keyOf({ attachment, column })];
        if (text && cells[at]?.state.kind !== 'failed') return toasts.show({ tone: 'bad', text });
      }
    }
  }

  #apply(progress: ReviewProgress) {
    if (!this.progress) return;
    if (progress.kind === 'queued') {
      for (const cell of progress.cells) this.waiting.set(keyOf(cell), 'queued');
      this.progress = { done: 0, total: progress.cells.length };
    } else if (progress.kind === 'asking') {
      this.waiting.set(keyOf(progress.cell), 'asking');
    } else {
      this.progress = { done: progress.done, total: progress.total };
      this.#change(progress.cell, (row, at) => ({ cells: row.cells.with(at, progress.answer) }));
      this.waiting.delete(keyOf(progress.cell));
    }
  }

  /** Loading the table again for each cell would take time that grows with its square. */
  #change({ attachment, column }: Cell, part: (row: ReviewRow, at: number) => Partial<ReviewRow>) {
    const at = this.table?.columns.findIndex(({ id }) => id === column) ?? -1;
    if (!this.table || at < 0) return;
    const rows = this.table.rows.map((row) =>
      row.attachment === attachment ? { ...row, ...part(row, at) } : row,
    );
    this.table = { ...this.table, rows };
  }
}

async function agree({ requests, tokens }: Cost, title: string, purpose = '') {
  const detail = `${purpose} ${t.reviewPlan(requests, tokens)}`.trim();
  return requests <= 1 || prompts.confirm({ title, detail, action: t.start });
}
