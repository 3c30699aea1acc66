/** A question that code awaits, and that a dialog shows for as long as it is open. */
export class Question<Subject = void> {
  open = $state.raw<{ subject: Subject; answer: (yes: boolean) => void }>();
  #answered?: Promise<boolean>;

  /** Opens the question, or joins the one that is open. */
  ask(subject: Subject): Promise<boolean> {
    this.#answered ??= new Promise<boolean>((answer) => (this.open = { subject, answer })).finally(
      () => (this.open = this.#answered = undefined),
    );
    return this.#answered;
  }

  answer(yes: boolean) {
    this.open?.answer(yes);
  }
}
