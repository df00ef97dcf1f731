import { on } from 'svelte/events';

/** This near the end counts as at it. */
const SLACK = 24;
const UPWARD_KEYS = ['ArrowUp', 'PageUp', 'Home'];

/** Keeps the end of a growing list in view, until its reader scrolls away. */
export class Follower {
  following = $state(true);
  #scroller: HTMLElement | undefined;
  #seen = { top: 0, height: 0, view: 0 };

  /** `wanted` is false while there is nothing to follow. */
  constructor(private readonly wanted: () => boolean) {}

  readonly attach = (scroller: HTMLElement) => {
    this.#scroller = scroller;
    const observer = new ResizeObserver(() => this.#settle());
    for (const element of [scroller, ...scroller.children]) observer.observe(element);
    const leave = () => scroller.scrollTop > 0 && (this.following = false);
    const stops = [
      on(scroller, 'scroll', () => this.#onscroll(scroller)),
      on(scroller, 'wheel', ({ deltaY }) => deltaY < 0 && leave(), { passive: true }),
      on(scroller, 'keydown', ({ key }) => UPWARD_KEYS.includes(key) && leave()),
    ];
    return () => {
      observer.disconnect();
      for (const stop of stops) stop();
    };
  };

  resume() {
    this.following = true;
    this.#settle();
  }

  #settle() {
    const scroller = this.#scroller;
    if (!scroller) return;
    if (this.following && this.wanted()) scroller.scrollTop = scroller.scrollHeight;
    this.#seen = measure(scroller);
  }

  #onscroll(scroller: HTMLElement) {
    const [before, now] = [this.#seen, measure(scroller)];
    // Text that is redrawn shrinks for a moment, which pulls the view up with no reader's doing.
    const redrawn = now.height !== before.height || now.view !== before.view;
    const atEnd = now.height - now.top - now.view < SLACK;
    if (now.top > before.top && atEnd) this.following = true;
    else if (now.top < before.top && !redrawn && !atEnd) this.following = false;
    this.#seen = { ...before, top: now.top };
  }
}

const measure = ({ scrollTop, scrollHeight, clientHeight }: HTMLElement) => ({
  top: scrollTop,
  height: scrollHeight,
  view: clientHeight,
});
