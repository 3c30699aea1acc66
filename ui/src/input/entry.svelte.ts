import { movesOf, openQuestion } from '../game/announcements';
import type { GameSession } from '../game/session.svelte';
import { signal } from '../game/sounds';
import type { Heard } from '../ipc/generated/Heard';
import type { TypedOutcome } from '../ipc/generated/TypedOutcome';
import * as core from '../ipc/generated/commands';
import { settings } from '../settings/settings.svelte';
import { announce } from '../voice/voice.svelte';
import { answerTo } from './commands';

const SQUARE = /^[a-h][1-8]$/;
/** After these the text stays in its field, to be mended or sent again. */
const UNSPENT: TypedOutcome['kind'][] = ['notUnderstood', 'late', 'early'];

/** A move or question being put together by keyboard, keypad or taps, and what came of the last. */
export class MoveEntry {
  text = $state('');
  outcome = $state.raw<TypedOutcome>();
  /** Whether the reason for an illegal move is shown. */
  explained = $state(false);
  /** Says that the last move was called a capture or a check, and was none. It outlasts the reply. */
  remark = $state<string>();
  /** Whoever speaks is answered aloud, as a blindfold player is. */
  #aloud = false;
  readonly #session: GameSession;
  #onItsWay?: { text: string; answered: Promise<void> };

  constructor(session: GameSession) {
    this.#session = session;
  }

  get squares(): string[] {
    return this.text.match(/[a-h][1-8]/g) ?? [];
  }

  /** The first tap names the piece's square, the second its goal; tapping either again undoes it. */
  tap(square: string) {
    if (this.text.includes(square)) this.text = this.text.replace(square, '');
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
      const isSpent = outcome && !UNSPENT.includes(outcome.kind);
      if (isSpent && this.text.startsWith(text)) this.text = this.text.slice(text.length);
    });
    this.#onItsWay = { text, answered };
    await answered;
  }

  /** Sends words that were typed, heard, or stand for a button. */
  async send(words: string | Heard) {
    const session = this.#session;
    const plies = session.view ? movesOf(session.view).length : 0;
    const isTyped = typeof words === 'string';
    const outcome = await session.act(
      isTyped ? core.typeMove(words, plies) : core.sayMove(words, plies),
    );
    this.#aloud = session.isBlind || !isTyped;
    if (
      outcome?.kind === 'command' &&
      outcome.command === 'why' &&
      this.outcome?.kind === 'illegal'
    )
      this.explain();
    else this.#show(outcome);
    return outcome;
  }

  #show(outcome?: TypedOutcome) {
    const { view, isBlind } = this.#session;
    if (!view) return;
    this.outcome =
      outcome?.kind === 'command'
        ? { kind: 'answer', text: answerTo(outcome.command, view) }
        : outcome;
    this.remark = (outcome?.kind === 'played' && outcome.remark) || undefined;
    this.explained = settings.explainIllegalMoves || !isBlind;
    if (outcome?.kind === 'illegal') signal('refusal');
    // After an answer, an offer that still stands is told again, as it takes the next yes or no.
    const asks = outcome?.kind === 'asked' || (outcome?.kind === 'answer' && view.drawOffered);
    const words = `${this.words} ${asks ? openQuestion(view) : ''}`.trim();
    if (words) announce(words, this.#aloud);
  }

  explain() {
    this.explained = true;
    announce(this.words, this.#aloud);
  }

  dismiss() {
    this.outcome = this.remark = undefined;
  }

  get words(): string {
    const outcome = this.outcome;
    switch (outcome?.kind) {
      case 'illegal': {
        // What was heard is read back, so that the player can say no to it.
        const refusal = outcome.heard ? `Illegal move: ${outcome.heard}.` : 'Illegal move.';
        return this.explained ? `${refusal} ${outcome.why}` : refusal;
      }
      case 'answer':
        return outcome.text;
      case 'notUnderstood':
        return 'Type a move such as Nf3 or g1f3, or ask “where are my knights?”';
      case 'late':
        return 'A move was made meanwhile. Enter yours again if it still stands.';
      case 'early':
        return 'It is not your move.';
      case 'checkFirst':
        return `The check comes first. ${this.#session.view ? openQuestion(this.#session.view) : ''}`;
      default:
        return this.remark ?? '';
    }
  }
}
