import { isTaken } from '../widgets/keys';

/** Which position of a game is shown. It follows the game until the player steps back. */
export class MoveCursor {
  readonly #plies: () => number;
  #chosen = $state<number>();

  constructor(plies: () => number) {
    this.#plies = plies;
  }

  /** How many plies have been played in the position shown. */
  get index() {
    return Math.min(this.#chosen ?? Infinity, this.#plies());
  }

  get atEnd() {
    return this.index === this.#plies();
  }

  go(index: number) {
    this.#chosen = index >= this.#plies() ? undefined : Math.max(0, index);
  }

  /** Steps by the arrow keys, Home and End, unless they are needed where the focus is. */
  onkeydown = (event: KeyboardEvent) => {
    const index = { ArrowLeft: this.index - 1, ArrowRight: this.index + 1, Home: 0, End: Infinity }[
      event.key
    ];
    if (index === undefined || isTaken(event)) return;
    event.preventDefault();
    this.go(index);
  };
}
