import { on } from 'svelte/events';
import { didYouSay } from '../game/announcements';
import { signal } from '../game/sounds';
import type { Heard } from '../ipc/generated/Heard';
import type { SpeechTopic } from '../ipc/generated/SpeechTopic';
import * as core from '../ipc/generated/commands';
import { settings } from '../settings/settings.svelte';
import { announce, voice } from '../voice/voice.svelte';
import { openMicrophone } from './microphone';
import { model } from './model.svelte';
import { Utterances } from './utterances';

/** The most that is kept of a long press, in seconds. */
const MAX_PRESS = 10;

type Hearer = { topic: () => SpeechTopic } & (
  | {
      /** Takes all that is heard, and does its own asking. */
      onheard: (words: Heard) => unknown;
    }
  | {
      /** Takes words that were heard clearly, or confirmed. */
      onwords: (text: string) => unknown;
      /** Where a wrong answer cannot be taken back, it is confirmed however clearly it was heard. */
      isMarked?: boolean;
    }
);

/** Listens, as the settings say, for as long as the component that made this is in view. */
export class Listener {
  ready = $state(false);
  trouble = $state<string>();
  /** Hands free, whether the player has turned the microphone off for now. */
  paused = $state(false);
  /** Listens hands free whatever the settings say. */
  handsBusy = $state(false);
  /** What was recorded since the button was pressed, while it is held. */
  held = $state.raw<Float32Array[]>();
  /** What the player has been asked whether they said. */
  doubted = $state.raw<Heard>();
  readonly #hearer: Hearer;
  readonly #utterances = new Utterances();
  /** Raised to open the microphone afresh. */
  #openings = $state(0);
  #rate = 0;
  #last: Promise<void> = Promise.resolve();

  constructor(hearer: Hearer) {
    this.#hearer = hearer;
    let closed = Promise.resolve();
    const isOn = $derived((settings.listening !== 'off' || this.handsBusy) && !this.paused);
    $effect(() => {
      void [model.known, this.#openings];
      if (!isOn) return;
      // After the last has closed, as that frees the speech model.
      const opened = closed.then(() => this.#open());
      return () => void (closed = opened.then((close) => close?.()));
    });
    // A call keeps the microphone for as long as it lasts.
    $effect(() => {
      const retry = () => void (this.trouble && !document.hidden && this.#openings++);
      const stops = [on(document, 'visibilitychange', retry), on(window, 'focus', retry)];
      return () => stops.forEach((stop) => stop());
    });
    // What was said in one position is not asked about in the next.
    const topic = $derived(JSON.stringify(hearer.topic()));
    $effect(() => {
      void topic;
      this.doubted = undefined;
    });
  }

  get handsFree() {
    return settings.listening === 'handsFree' || this.handsBusy;
  }

  async #open() {
    try {
      this.trouble = undefined;
      await core.startListening();
      const close = await openMicrophone(
        (block, rate) => this.#take(block, rate),
        () => this.#openings++,
      );
      return () => {
        close();
        this.ready = false;
        // Refused only after a sign-out, which frees the model too.
        core.stopListening().catch(() => {});
      };
    } catch (error) {
      this.#fail(error);
    }
  }

  #fail(error: unknown) {
    this.ready = false;
    this.trouble = error instanceof Error ? error.message : String(error);
    announce(this.trouble, true);
  }

  #take(block: Float32Array, rate: number) {
    this.#rate = rate;
    // Not before sound comes, so that "Listening" is true.
    this.ready = !this.trouble;
    if (voice.speaking) return void this.#utterances.cut();
    if (this.held) {
      if (this.held.length * block.length < MAX_PRESS * rate) this.held.push(block);
      return;
    }
    const said = this.#utterances.push(block, rate);
    if (said && this.handsFree) this.#hear(said);
  }

  press() {
    this.held ??= this.#utterances.cut().slice(-10);
  }

  release() {
    const said = this.held;
    this.held = undefined;
    if (said) this.#hear(said);
  }

  #hear(blocks: Float32Array[]) {
    const whole = (sample: number) => Math.round(32767 * Math.max(-1, Math.min(1, sample)));
    const samples = blocks.flatMap((block) => Array.from(block, whole));
    this.#last = this.#last
      .then(async () => {
        const heard = await core.hear(samples, this.#rate, this.#hearer.topic());
        if (heard) await this.#act(heard);
        else if (!this.handsFree) signal('refusal');
      })
      .catch((error) => this.#fail(error));
  }

  async #act(words: Heard) {
    const hearer = this.#hearer;
    if ('onheard' in hearer) return void (await hearer.onheard(words));
    const step = await core.weighWords(words, this.doubted ?? null, hearer.isMarked ?? false);
    if (step.kind === 'ask') return announce(didYouSay((this.doubted = step.words)), true);
    if (step.kind === 'act' || step.settled) this.doubted = undefined;
    if (step.kind === 'act') await hearer.onwords(step.words.text);
    else announce('Please say that again.', true);
  }

  /** The player's answer, by a button, to the question of what they said. */
  settle(wasRight: boolean) {
    return this.#act({ text: wasRight ? 'yes' : 'no', confirm: false, runnerUp: null });
  }
}
