import type { OpponentId } from '../ipc/generated/OpponentId';
import type { OpponentSummary } from '../ipc/generated/OpponentSummary';
import { onRivalsChanged, opponents } from '../ipc/rivals';
import { settings } from '../settings/settings.svelte';
import { toastError } from '../widgets/toasts.svelte';

export const rivalIdOf = (opponent?: OpponentId | null) =>
  opponent?.kind === 'rival' ? opponent.id : null;

/** A choice between the rivals whose models are finished and a typical player. */
export class OpponentChoice {
  rivals = $state.raw<OpponentSummary[]>([]);
  readonly #preferred: () => OpponentId | null | undefined;
  #picked = $state<number | null>();

  constructor(preferred: () => OpponentId | null | undefined) {
    this.#preferred = preferred;
    $effect(() => {
      const load = () => void opponents().then((rivals) => (this.rivals = rivals), toastError);
      load();
      return onRivalsChanged(load);
    });
  }

  get #rival() {
    const wanted = this.#picked === undefined ? rivalIdOf(this.#preferred()) : this.#picked;
    return this.rivals.find(({ id }) => rivalIdOf(id) === wanted);
  }

  /** Null for the typical player. */
  get rivalId() {
    return rivalIdOf(this.#rival?.id);
  }

  set rivalId(id) {
    this.#picked = id;
  }

  get typicalRating() {
    const preferred = this.#preferred();
    return preferred?.kind === 'generic' ? preferred.rating : settings.opponentRating;
  }

  get id(): OpponentId {
    return this.#rival?.id ?? { kind: 'generic', rating: this.typicalRating };
  }

  get name() {
    return this.#rival?.name ?? `a typical ${this.typicalRating}`;
  }
}
