/** Working through findings from the keyboard. */

const STEPS: Partial<Record<string, number>> = { j: 1, k: -1 };

/** J and K move between the list's findings. Any other letter presses the button that has it. */
export function onFindingKey(list: HTMLElement, event: KeyboardEvent) {
  const { target, key, ctrlKey, metaKey, altKey } = event;
  if (!(target instanceof HTMLElement) || ctrlKey || metaKey || altKey) return;
  if (target.closest('input, textarea, select, dialog') || !/^[a-z]$/.test(key)) return;
  const cards = [...list.querySelectorAll<HTMLElement>(':scope > li')];
  const at = cards.findIndex((card) => card.contains(target));
  const step = STEPS[key];
  const current = at < 0 ? cards.find((card) => card.matches('.current')) : undefined;
  const next = step && (current ?? cards[at < 0 ? 0 : at + step]);
  const button = cards[at]?.querySelector<HTMLElement>(`[data-key=${key}]`);
  if (!next && !button) return;
  event.preventDefault();
  if (next) next.focus();
  else button?.click();
}
