/** The one place that the work is kept, with its history. */

import type { Work } from "./work.js";

/** The most steps that can be undone. */
const MOST_STEPS = 200;

export class Store {
  #work: Work;
  #past: Work[] = [];
  #future: Work[] = [];
  /** What made the last change, if further changes from that source still join its step of the history. */
  #source: unknown;
  readonly #listeners: (() => void)[] = [];

  constructor(work: Work) {
    this.#work = work;
  }

  get work(): Work {
    return this.#work;
  }

  get canUndo(): boolean {
    return this.#past.length > 0;
  }

  get canRedo(): boolean {
    return this.#future.length > 0;
  }

  /** Calls `listener` after each change. */
  watch(listener: () => void): void {
    this.#listeners.push(listener);
  }

  /** Makes a change. Changes that follow one another from one `source`, as a slider's do, are undone together. */
  change(next: Work, source?: unknown): void {
    if (source === undefined || source !== this.#source) this.#past = [...this.#past.slice(1 - MOST_STEPS), this.#work];
    this.#future = [];
    this.#set(next, source);
  }

  /** Makes a change that is no step: undoing and redoing leave it as it is. */
  amend(change: (work: Work) => Work): void {
    this.#past = this.#past.map(change);
    this.#future = this.#future.map(change);
    this.#set(change(this.#work), this.#source);
  }

  /** Takes up another work, which has no history. */
  reset(work: Work): void {
    this.#past = [];
    this.#future = [];
    this.#set(work);
  }

  /** Ends the step that is open. */
  endStep(): void {
    this.#source = undefined;
  }

  undo(): void {
    this.#move(this.#past, this.#future);
  }

  redo(): void {
    this.#move(this.#future, this.#past);
  }

  #move(from: Work[], to: Work[]): void {
    const next = from.pop();
    if (!next) return;
    to.push(this.#work);
    this.#set(next);
  }

  #set(work: Work, source?: unknown): void {
    this.#work = work;
    this.#source = source;
    for (const listener of this.#listeners) listener();
  }
}
