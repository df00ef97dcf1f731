import type { Attachment } from 'svelte/attachments';
import type { DocumentText, Span } from '../ipc';
import type { Mark } from '../text/marks';

/** What the text view and the PDF view are both given. Offsets are in the engine's text. */
export interface ViewProps {
  document: DocumentText;
  marks: Mark[];
  markTerms: (text: string, offset?: number) => Mark[];
  /** Each new object is scrolled to once. */
  goal: Goal | null;
  /** Reports the stretch in view. */
  onmove: (inView: InView) => void;
  /** Goes on the element that scrolls. */
  hold: Attachment<HTMLElement>;
}

/** The eye is taken to rest this far down the view. */
export const READING_LINE = 0.1;

export interface InView extends Span {
  /** A place in the clause that is being read. */
  reading: number;
  /** Where the view knows it. A blank page has no text to tell it by. */
  page?: number;
}

export interface Goal extends Span {
  /** A clause goes to the top. A quote or a match goes where the eye is. `resume` puts back
   * what `onmove` reported. */
  align: 'start' | 'center' | 'resume';
}
