import { autoUpdate, computePosition, flip, inline, offset, shift } from '@floating-ui/dom';
import type { Placement, ReferenceElement } from '@floating-ui/dom';
import type { Attachment } from 'svelte/attachments';

/** Shows a popover beside `anchor`, and keeps it there and inside the window. */
export function floatBy(anchor: ReferenceElement, placement: Placement): Attachment<HTMLElement> {
  return (popover) => {
    popover.showPopover();
    return autoUpdate(anchor, popover, async () => {
      const { x, y } = await computePosition(anchor, popover, {
        placement,
        strategy: 'fixed',
        middleware: [inline(), offset(6), flip(), shift({ padding: 8, crossAxis: true })],
      });
      Object.assign(popover.style, { left: `${Math.round(x)}px`, top: `${Math.round(y)}px` });
    });
  };
}
