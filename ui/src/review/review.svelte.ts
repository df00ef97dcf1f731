/** A session's review table, and the run that fills it. */

import { Channel } from '@tauri-apps/api/core';
import { SvelteMap } from 'svelte/reactivity';
import { t } from '../i18n';
import type {
  Cell,
  CellAnswer,
  ColumnId,
  ReviewProgress,
  ReviewRun,
  ReviewTable,
  SessionId,
} from '../ipc';
import { asFailure, commands } from '../ipc';
import { coalesce } from '../state/coalesce';
import { prompts } from '../state/prompts.svelte';
import type { Arrangement } from './arrange';

export const keyOf = ({ attachment, column }: Cell) => `${attachment} ${column}`;

export class Review {
  table = $state.raw<ReviewTable | null>(null);
  progress = $state.raw<{ done: number; total: number } | null>(null);
  selected = $state.raw<Cell | null>(null);
  arrangement = $state<Arrangement>({ words: '', only: null, sort: null });
  readonly waiting = new SvelteMap<string, 'queued' | 'asking'>();

  constructor(private readonly session: SessionId) {}

  readonly reload = coalesce(async () => {
    const { columns, rows } = (this.table = await commands.reviewTable(this.session));
    const has = (column?: ColumnId) => columns.some(({ id }) => id === column);
    const hasRow = rows.some(({ attachment }) => attachment === this.selected?.attachment);
    if (!hasRow || !has(this.selected?.column)) this.selected = null;
    if (!has(this.arrangement.only?.column)) this.arrangement.only = null;
  }, 100);

  async setQuestions(questions: string[]) {
    await commands.setReviewQuestions(this.session, questions);
    await this.reload();
  }

  /** Asks the open cells of the whole table, or of the part named. */
  async run(part: Partial<ReviewRun>, costs: boolean) {
    if (this.progress) return;
    const whole = { attachments: null, columns: null, thorough: false, again: false, budget: null };
    const run = { ...whole, session: this.session, ...part };
    this.progress = { done: 0, total: 0 };
    try {
      if (costs && !(await this.#agreeToCost(run))) return;
      await commands.runReview(run, new Channel((progress) => this.#apply(progress)));
    } catch (thrown) {
      if (!['stopped', 'cleared'].includes(asFailure(thrown).code)) throw thrown;
    } finally {
      await this.reload().finally(() => {
        this.progress = null;
        this.waiting.clear();
      });
    }
  }

  async #agreeToCost(run: ReviewRun) {
    const { requests, tokens } = await commands.planReview(run);
    if (requests <= 1) return true;
    const title = run.thorough ? t.readEverything : t.fillTable;
    return prompts.confirm({ title, detail: t.reviewPlan(requests, tokens), action: t.start });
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
      this.#fill(progress.cell, progress.answer);
      this.waiting.delete(keyOf(progress.cell));
    }
  }

  /** Loading the table again for each cell would take time that grows with its square. */
  #fill({ attachment, column }: Cell, answer: CellAnswer) {
    const at = this.table?.columns.findIndex(({ id }) => id === column) ?? -1;
    if (!this.table || at < 0) return;
    const rows = this.table.rows.map((row) =>
      row.attachment === attachment ? { ...row, cells: row.cells.with(at, answer) } : row,
    );
    this.table = { ...this.table, rows };
  }
}
