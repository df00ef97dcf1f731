import { explain } from '../i18n';
import { asFailure } from '../ipc';

interface Toast {
  text: string;
  tone: 'good' | 'info' | 'warn' | 'bad';
  action?: { label: string; run: () => unknown };
}

const MOST = 3;
const SHOWN_MS = 7000;

class Toasts {
  shown = $state.raw<Toast[]>([]);

  /** Good news leaves by itself. Bad news waits to be read. */
  show(toast: Toast) {
    this.shown = [...this.shown.filter((other) => other.text !== toast.text), toast].slice(-MOST);
    if (toast.tone === 'good' || toast.tone === 'info') {
      setTimeout(() => this.dismiss(toast), SHOWN_MS);
    }
  }

  fail(thrown: unknown) {
    this.show({ tone: 'bad', text: explain(asFailure(thrown)) });
  }

  dismiss(toast: Toast) {
    this.shown = this.shown.filter((other) => other !== toast);
  }
}

export const toasts = new Toasts();
