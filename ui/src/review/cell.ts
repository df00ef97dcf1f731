import type { CellAnswer, Mark } from '../ipc';

export const firstFound = (answer?: CellAnswer | null) =>
  answer?.citations.find(({ found, earlier_version }) => found && !earlier_version);

export const markOf = ({ correction, outdated }: Mark) =>
  `${correction ? 'corrected' : 'reviewed'}${outdated ? '_before' : ''}` as const;

/** A finished answer can be accepted. So can a correction, again, once the file has changed. */
export const canReview = (answer?: CellAnswer | null, mark?: Mark | null) =>
  !!mark?.correction || (!!answer && answer.state.kind !== 'failed');
