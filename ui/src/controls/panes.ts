/** F6 leads from pane to pane, past the many stops that Tab makes in each. */

const PANES = '.workbench > nav, header, .rail, .work, .pane';
/** Where a pane is entered: the first of these that it has. */
const ENTRIES = [
  '#question, .view > [tabindex="0"]',
  'button[aria-current=true], [role=grid] button, [aria-checked=true]',
  'button:enabled, input',
];

export function cyclePanes(step: 1 | -1) {
  const panes = [...document.querySelectorAll(PANES)];
  const at = panes.findIndex((pane) => pane.contains(document.activeElement));
  const next = panes.at((at + step) % panes.length);
  ENTRIES.map((entry) => next?.querySelector<HTMLElement>(entry))
    .find(Boolean)
    ?.focus();
}
