/** The settings that have a fixed set of values; the first is the default. */
const CHOICES = {
  theme: ['system', 'light', 'dark'],
  boardTheme: ['sage', 'walnut', 'slate', 'plum'],
  side: ['white', 'black', 'random'],
  blindfoldStage: ['emptyBoard', 'discs', 'rivalHidden', 'mineHidden', 'noBoard'],
  blindfoldMoveList: ['whole', 'last', 'hidden'],
  moveEntry: ['automatic', 'keyboard', 'keypad'],
  speech: ['blindfold', 'always', 'never'],
  listening: ['off', 'push', 'handsFree'],
  watchPace: ['human', 'slow', 'fast', 'instant'],
} as const;

const FREE_DEFAULTS = {
  sounds: true,
  haptics: true,
  legalMoveDots: true,
  coordinates: true,
  premoves: true,
  instantReplies: false,
  liveGrades: false,
  engineLines: true,
  blindfold: false,
  blindfoldDrills: false,
  /** Whether picture training speaks its moves, and does not write them. */
  pictureByEar: false,
  explainIllegalMoves: false,
  /** Moves between the checks of a blindfold player's picture of the board; 0 for none. */
  checkEvery: 0,
  speechRate: 1,
  /** 0 until one is chosen, for the owner's own. */
  opponentRating: 0,
  /** The keys of the opponent last played and of the two last watched; empty at first. */
  lastOpponent: '',
  watchWhite: '',
  watchBlack: '',
  /** As in PGN, "300+3"; empty for untimed play. */
  timeControl: '',
  watchControl: '',
};

export type Preferences = typeof FREE_DEFAULTS & {
  -readonly [Name in keyof typeof CHOICES]: (typeof CHOICES)[Name][number];
};

/** Takes what is valid from a stored value of any shape, and defaults for the rest. */
export function readPreferences(stored: unknown): Preferences {
  const found: Record<string, unknown> = typeof stored === 'object' ? { ...stored } : {};
  const chosen = Object.entries(CHOICES).map(([name, values]) => [
    name,
    values.find((value) => value === found[name]) ?? values[0],
  ]);
  const free = Object.entries(FREE_DEFAULTS).map(([name, fallback]) => [
    name,
    typeof found[name] === typeof fallback ? found[name] : fallback,
  ]);
  return Object.fromEntries([...chosen, ...free]) as Preferences;
}
