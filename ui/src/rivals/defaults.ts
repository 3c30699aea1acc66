/** About half a minute of downloading from Lichess, and enough games for a good likeness. */
export const USUAL_GAMES = 500;

/** Only a player's losses teach a nemesis, so it needs twice the games. */
export const NEMESIS_GAMES = 1000;

const MAX_NAME_LENGTH = 60;

export function rivalName(player: string, isNemesis: boolean): string {
  return [...(isNemesis ? `Nemesis of ${player}` : player)].slice(0, MAX_NAME_LENGTH).join('');
}
