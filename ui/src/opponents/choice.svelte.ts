import type { OpponentId } from '../ipc/generated/OpponentId';
import { keyOf, ratingInName } from './ids';
import { LineupQuery } from './lineup.svelte';
import { usualTypical } from './typical';

/** Whose likely moves are shown: a rival's, a legend's or a typical player's. */
export class OpponentChoice {
  readonly #lineup = new LineupQuery();
  readonly #preferred: () => OpponentId | null | undefined;
  #picked = $state<string>();

  constructor(preferred: () => OpponentId | null | undefined) {
    this.#preferred = preferred;
  }

  get models(): { id: OpponentId; name: string }[] {
    const lineup = this.#lineup.value;
    return lineup ? [...lineup.rivals, ...lineup.legends] : [];
  }

  get #model() {
    const preferred = this.#preferred();
    const wanted = this.#picked ?? (preferred && keyOf(preferred));
    return this.models.find(({ id }) => keyOf(id) === wanted);
  }

  /** Empty for the typical player. */
  get key() {
    return this.#model ? keyOf(this.#model.id) : '';
  }

  set key(key) {
    this.#picked = key;
  }

  get typical() {
    const preferred = this.#preferred();
    return preferred?.kind === 'generic' ? preferred : usualTypical();
  }

  get id(): OpponentId {
    return this.#model?.id ?? this.typical;
  }

  get name() {
    return this.#model?.name ?? `a typical ${ratingInName(this.typical)}`;
  }
}
