/** Keyboard conventions that several controls share. */

/** WebKit ends a composition before it sends the Enter that ended it, and marks that key 229. */
export const isComposing = (event: KeyboardEvent) => event.isComposing || event.keyCode === 229;

export const isSubmit = (event: KeyboardEvent) =>
  event.key === 'Enter' && !event.shiftKey && !isComposing(event);

/** Moves the focus among a container's buttons with the arrow keys, and gives the new one. */
export function rove(
  event: KeyboardEvent & { currentTarget: HTMLElement },
): HTMLElement | undefined {
  const step = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const buttons = [...event.currentTarget.querySelectorAll<HTMLElement>('button:enabled')];
  const at = buttons.findIndex((button) => button === document.activeElement);
  const next = buttons.at((at + step) % buttons.length);
  next?.focus();
  return next;
}
