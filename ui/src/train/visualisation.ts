import type { VisualisationKind } from '../ipc/generated/VisualisationKind';

export const PICTURE_KINDS = [
  {
    kind: 'place',
    name: 'Place a piece',
    about: 'See a position, take in some moves, and say where a piece then stands.',
  },
  {
    kind: 'tactic',
    name: 'Find the tactic',
    about: 'See a position, take in some moves, and find the win at their end.',
  },
  {
    kind: 'follow',
    name: 'Follow a game',
    about: 'From move one with no board, until a check of your picture fails.',
  },
] as const satisfies { kind: VisualisationKind; name: string; about: string }[];
