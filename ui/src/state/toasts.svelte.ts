import { say } from '../i18n';
import { asFailure } from '../ipc';

export interface Toast {
  text: string;
  tone: 'good' | 'info' | 'warn' | 'bad';
  action?: { label: string; run: () => unknown };
}

const MOST = 3;

class Toasts {
  shown = $state.raw<Toast[]>([]);

  show(toast: Toast) {
    this.shown = [...this.shown.filter((other) => other.text !== toast.text), toast].slice(-MOST);
  }

  fail(thrown: unknown) {
    this.show({ tone: 'bad', text: say(asFailure(thrown)) });
  }

  dismiss(toast: Toast) {
    this.shown = this.shown.filter((other) => other !== toast);
  }

  /** The user has moved on. */
  clear() {
    this.shown = [];
  }
}

export const toasts = new Toasts();
