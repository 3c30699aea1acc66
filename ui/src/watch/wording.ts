import type { SeriesScore } from '../ipc/generated/SeriesScore';

const points = (halves: number) =>
  `${Math.floor(halves / 2) || (halves ? '' : 0)}${halves % 2 ? '½' : ''}`;

/** "2½–½". */
export const tally = ({ wins, draws, losses }: SeriesScore) =>
  `${points(2 * wins + draws)}–${points(2 * losses + draws)}`;
