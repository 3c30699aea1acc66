import { announce } from '../blindfold/voice.svelte';
import type { TypedOutcome } from '../ipc/generated/TypedOutcome';
import * as core from '../ipc/generated/commands';
import { settings } from '../settings/settings.svelte';
import { movesOf } from './news';
import type { GameSession } from './session.svelte';
import { signal } from './sounds';

const SQUARE = /^[a-h][1-8]$/;

/** A move or question being put together by keyboard, keypad or taps, and what came of the last. */
export class MoveEntry {
  text = $state('');
  outcome = $state.raw<TypedOutcome>();
  /** Whether the reason for an illegal move is shown. */
  explained = $state(false);
  readonly #session: GameSession;
  #onItsWay?: { text: string; answered: Promise<void> };

  constructor(session: GameSession) {
    this.#session = session;
  }

  get #blind() {
    return this.#session.view?.board.kind === 'blind';
  }

  get squares(): string[] {
    return this.text.match(/[a-h][1-8]/g) ?? [];
  }

  /** The first tap names the piece's square, the second its goal; tapping the first again undoes it. */
  tap(square: string) {
    if (this.text === square) this.text = '';
    else
      this.text =
        SQUARE.test(this.text) || /^[KQRBN]$/.test(this.text) ? this.text + square : square;
  }

  async submit(): Promise<void> {
    const text = this.text;
    if (!text.trim() || text === this.#onItsWay?.text) return;
    // More was typed while the last text was on its way.
    if (this.#onItsWay) return this.#onItsWay.answered.then(() => this.submit());
    const answered = this.send(text).then((outcome) => {
      this.#onItsWay = undefined;
      const isSpent = outcome && outcome.kind !== 'notUnderstood' && outcome.kind !== 'late';
      if (isSpent && this.text.startsWith(text)) this.text = this.text.slice(text.length);
    });
    this.#onItsWay = { text, answered };
    await answered;
  }

  async send(text: string) {
    const { view } = this.#session;
    const outcome = await this.#session.act(core.typeMove(text, view ? movesOf(view).length : 0));
    this.outcome = outcome;
    this.explained = settings.explainIllegalMoves || !this.#blind;
    if (outcome?.kind === 'illegal') signal('refusal');
    if (outcome && outcome.kind !== 'played') announce(this.words, this.#blind);
    return outcome;
  }

  explain() {
    this.explained = true;
    announce(this.words, this.#blind);
  }

  async choose(uci: string) {
    this.outcome = undefined;
    await this.#session.act(core.playMove(uci));
  }

  get words(): string {
    const outcome = this.outcome;
    switch (outcome?.kind) {
      case 'illegal':
        return this.explained ? `Illegal move. ${outcome.why}` : 'Illegal move.';
      case 'unsure':
        return `Did you mean ${outcome.choices.map(({ spoken }) => spoken).join(', or ')}?`;
      case 'answer':
        return outcome.text;
      case 'notUnderstood':
        return 'Type a move such as Nf3 or g1f3, or ask “where are my knights?”';
      case 'late':
        return 'A move was made meanwhile. Enter yours again if it still stands.';
      default:
        return '';
    }
  }
}
