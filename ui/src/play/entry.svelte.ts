import { announce } from '../blindfold/voice.svelte';
import type { SpokenCommand } from '../ipc/generated/SpokenCommand';
import type { TypedOutcome } from '../ipc/generated/TypedOutcome';
import * as core from '../ipc/generated/commands';
import { settings } from '../settings/settings.svelte';
import { obey } from './commands';
import { movesOf } from './news';
import type { GameSession } from './session.svelte';
import { signal } from './sounds';

const SQUARE = /^[a-h][1-8]$/;
export const RESIGNING = 'Do you resign?';

/** A move or question being put together by keyboard, keypad or taps, and what came of the last. */
export class MoveEntry {
  text = $state('');
  outcome = $state.raw<TypedOutcome>();
  /** Whether the reason for an illegal move is shown. */
  explained = $state(false);
  /** Says that the last move was called a capture or a check, and was none. It outlasts the reply. */
  remark = $state<string>();
  /** Whether the player has said that they resign, and is yet to confirm it. */
  resigning = $state(false);
  /** The words behind the outcome, if they were heard and not typed. */
  #heard = $state<string>();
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

  async send(text: string, heard = false) {
    const { view } = this.#session;
    const plies = view ? movesOf(view).length : 0;
    const outcome = await this.#session.act(core.typeMove(text, plies, heard));
    if (outcome?.kind === 'command') await this.#obey(outcome.command, heard);
    else this.#show(outcome, heard ? text : undefined);
    return outcome;
  }

  #show(outcome: TypedOutcome | undefined, heard?: string) {
    [this.outcome, this.#heard, this.resigning] = [outcome, heard, false];
    this.remark = (outcome?.kind === 'played' && outcome.remark) || undefined;
    this.explained = settings.explainIllegalMoves || !this.#blind;
    if (outcome?.kind === 'illegal') signal('refusal');
    this.#tell();
  }

  /** Whoever speaks is answered aloud, as a blindfold player is. */
  #tell() {
    if (this.words) announce(this.words, this.#blind || !!this.#heard);
  }

  async #obey(command: SpokenCommand, heard: boolean) {
    const { view } = this.#session;
    if (this.resigning && (command === 'yes' || command === 'no'))
      return this.confirmResigning(command === 'yes');
    if (command === 'why' && this.outcome?.kind === 'illegal') return this.explain();
    const text = view && command !== 'resign' && (await obey(command, this.#session, view));
    this.#show(text ? { kind: 'answer', text } : undefined, heard ? command : undefined);
    this.resigning = command === 'resign';
    if (this.resigning) announce(RESIGNING, this.#blind || heard);
  }

  async confirmResigning(yes: boolean) {
    this.#show(yes ? undefined : { kind: 'answer', text: 'The game goes on.' }, this.#heard);
    if (yes) await this.#session.act(core.resign());
  }

  explain() {
    this.explained = true;
    this.#tell();
  }

  async choose(uci: string) {
    this.outcome = undefined;
    await this.#session.act(core.playMove(uci));
  }

  get words(): string {
    const outcome = this.outcome;
    switch (outcome?.kind) {
      case 'illegal': {
        // What was heard is read back, so that the player can say no to it.
        const refusal = this.#heard ? `Illegal move: ${this.#heard}.` : 'Illegal move.';
        return this.explained ? `${refusal} ${outcome.why}` : refusal;
      }
      case 'unsure':
        return `Did you mean ${outcome.choices.map(({ spoken }) => spoken).join(', or ')}?`;
      case 'answer':
        return outcome.text;
      case 'notUnderstood':
        if (this.#heard) return 'Say the squares, or say skip.';
        return 'Type a move such as Nf3 or g1f3, or ask “where are my knights?”';
      case 'late':
        return 'A move was made meanwhile. Enter yours again if it still stands.';
      default:
        return this.remark ?? '';
    }
  }
}
