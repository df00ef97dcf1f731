/** Whether the session list shows. Where the view needs the room, it opens over the others. */

import { tick } from 'svelte';
import { MediaQuery } from 'svelte/reactivity';
import { layout } from '../state/layout.svelte';
import { workspace } from '../state/workspace.svelte';

const narrow = new MediaQuery('max-width: 1120px');
const wide = new MediaQuery('min-width: 1800px');
let peeking = $state(false);

export const sidebar = {
  get floats() {
    const { conversation } = workspace;
    if (conversation && conversation.view !== 'conversation') return !wide.current;
    return narrow.current && !!conversation?.reading.isOpen;
  },
  get shown() {
    return this.floats ? peeking : layout.sidebar;
  },
  toggle() {
    if (this.floats) peeking = !peeking;
    else layout.sidebar = !layout.sidebar;
  },
  retreat() {
    peeking = false;
  },
  async search() {
    if (!this.shown) this.toggle();
    await tick();
    document.getElementById('session-search')?.focus();
  },
};
