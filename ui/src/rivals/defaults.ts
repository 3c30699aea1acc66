import type { GameFilter } from '../ipc/generated/GameFilter';

/** About half a minute of downloading from Lichess, and enough games for a good likeness. */
export const USUAL_GAMES = 500;

/** Only a player's losses teach a nemesis, so it needs twice the games. */
export const NEMESIS_GAMES = 1000;

export const noFilter = (): GameFilter => ({ speeds: [], since: null, until: null });

const LONGEST_NAME = 60;

export function rivalName(player: string, isNemesis: boolean): string {
  return [...(isNemesis ? `Nemesis of ${player}` : player)].slice(0, LONGEST_NAME).join('');
}
