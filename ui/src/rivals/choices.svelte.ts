import type { FoundPlayer } from '../ipc/generated/FoundPlayer';
import type { RivalPlan } from '../ipc/generated/RivalPlan';
import type { RivalSource } from '../ipc/generated/RivalSource';
import { isFiltering, noFilter } from '../library/filter';

/** About half a minute of downloading from Lichess, and enough games for a good likeness. */
const USUAL_GAMES = 500;
/** Only a player's losses teach a nemesis, so it needs twice the games. */
const NEMESIS_GAMES = 1000;
const MAX_NAME_LENGTH = 60;

/** What, beside the player, a new rival is made of. */
export class RivalChoices {
  isNemesis = $state(false);
  isDeep = $state(false);
  filter = $state(noFilter());
  #maxGames = $state<number>();

  get maxGames() {
    return this.#maxGames ?? (this.isNemesis ? NEMESIS_GAMES : USUAL_GAMES);
  }

  set maxGames(chosen) {
    this.#maxGames = chosen;
  }

  /** Otherwise a second rival of one player is no mistake. */
  get areUsual() {
    return !this.isNemesis && !isFiltering(this.filter);
  }

  sourcesOf({ alias, isOnline, games, rating }: FoundPlayer): RivalSource[] {
    const { site, name: username } = alias;
    if (isOnline && site)
      return [{ kind: 'online', handle: { site, username }, maxGames: this.maxGames }];
    // Without games they are named all the same, so that those which come later are learned.
    const named: RivalSource = { kind: 'pgn', player: alias };
    return games === 0 && rating && !this.isNemesis ? [named, { kind: 'rating', rating }] : [named];
  }

  planFor(player: FoundPlayer): RivalPlan {
    const name = this.isNemesis ? `Nemesis of ${player.alias.name}` : player.alias.name;
    const subject = !this.isNemesis ? 'player' : this.isDeep ? 'deepNemesis' : 'nemesis';
    return {
      name: [...name].slice(0, MAX_NAME_LENGTH).join(''),
      recipe: { subject, filter: this.filter },
      sources: this.sourcesOf(player),
    };
  }
}
