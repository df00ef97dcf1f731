import type { Ask, Intent, Mode, Selection, Versions } from '../ipc';

/** The question being written. All of it is for one request, and is gone once that is sent. */
export class Draft {
  text = $state('');
  /** Set only to override what the message is taken to mean. */
  intent = $state<Intent | null>(null);
  selection = $state.raw<Selection | null>(null);
  mode = $state<Mode | null>(null);
  thorough = $state(false);
  quotes = $state(false);
  reveal = $state.raw<string[]>([]);
  changes = $state.raw<Versions | null>(null);
  /** Set by the box that shows it. */
  focus = () => {};

  read() {
    const { text, intent, selection, mode, thorough, quotes, reveal, changes } = this;
    return { question: text, intent, selection, mode, thorough, quotes, reveal, changes };
  }

  write(ask: Partial<Ask>) {
    this.text = ask.question ?? '';
    this.intent = ask.intent ?? null;
    this.selection = ask.selection ?? null;
    this.mode = ask.mode ?? null;
    this.thorough = ask.thorough ?? false;
    this.quotes = ask.quotes ?? false;
    this.reveal = ask.reveal ?? [];
    this.changes = ask.changes ?? null;
  }

  /** Takes back a question that could not be sent, ahead of whatever was typed since. */
  restore(ask: Partial<Ask>) {
    this.write({ ...ask, question: [ask.question, this.text].filter(Boolean).join('\n') });
  }
}
