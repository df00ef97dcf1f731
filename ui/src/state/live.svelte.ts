import type { Ask, Citation, Coverage, Progress, Row } from '../ipc';

/** An answer on its way. */
export class Live {
  text = $state('');
  reasoning = $state('');
  /** The best clauses, to read while a slow model does. */
  clauses = $state.raw<Citation[]>([]);
  rows = $state<Row[]>([]);
  status = $state.raw<Extract<Progress, { kind: 'planned' | 'retrying' | 'parts' | 'row' }> | null>(
    null,
  );
  /** The parts of each file that the model is given first. */
  given = $state.raw<Coverage[]>([]);
  readonly since = Date.now();
  /** Stop was pressed, perhaps before the engine had heard of the turn. */
  stopped = false;

  constructor(readonly ask: Ask) {}

  apply(progress: Progress) {
    switch (progress.kind) {
      case 'text':
        this.text += progress.text;
        this.status = null;
        break;
      case 'clauses':
        this.clauses = progress.clauses;
        break;
      case 'reasoning':
        this.reasoning += progress.text;
        break;
      case 'restart':
        this.text = '';
        break;
      case 'row':
        this.rows.push(progress.row);
        this.status = progress;
        break;
      case 'planned':
      case 'retrying':
      case 'parts':
        this.status = progress;
    }
  }
}
