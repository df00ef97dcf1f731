import { SvelteSet } from 'svelte/reactivity';
import type { MemoItem } from '../ipc';

const blank = () => ({ title: '', to: '', from: '', summary: '' });

/** What the user has typed and unticked for a memo. It outlasts the dialog, in memory only. */
export class MemoDraft {
  texts = $state(blank());
  readonly #leftOut = new SvelteSet<string>();

  has(item: MemoItem) {
    return !this.#leftOut.has(JSON.stringify(item));
  }

  set(item: MemoItem, ticked: boolean) {
    if (ticked) this.#leftOut.delete(JSON.stringify(item));
    else this.#leftOut.add(JSON.stringify(item));
  }

  clear() {
    this.texts = blank();
  }
}
