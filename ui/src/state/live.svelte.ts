import type { Ask, Progress } from '../ipc';

/** An answer on its way. */
export class Live {
  text = $state('');
  reasoning = $state('');
  status = $state.raw<Extract<Progress, { kind: 'planned' | 'retrying' | 'parts' }> | null>(null);
  /** Stop was pressed, perhaps before the engine had heard of the turn. */
  stopped = false;

  constructor(readonly ask: Ask) {}

  apply(progress: Progress) {
    switch (progress.kind) {
      case 'text':
        this.text += progress.text;
        this.status = null;
        break;
      case 'reasoning':
        this.reasoning += progress.text;
        break;
      case 'restart':
        this.text = '';
        break;
      case 'planned':
      case 'retrying':
      case 'parts':
        this.status = progress;
    }
  }
}
