/** The "ascii ─●─ photo" switch under the picture, and the link that may stand in for it. */

import { controlOf } from "../host/tree.js";

/** Chooses between characters and photo, and shows how far the picture has come. */
export class Switch {
  readonly #element: HTMLElement;
  readonly #changed: () => void;
  readonly #button = document.createElement("button");
  #holder: Element | undefined;
  #holding = new AbortController();
  #isPhoto = true;

  constructor(element: HTMLElement, changed: () => void) {
    this.#element = element;
    this.#changed = changed;
    const word = (textContent: string): HTMLElement => Object.assign(document.createElement("span"), { textContent });
    const button = Object.assign(this.#button, { type: "button", role: "switch", ariaLabel: "ASCII or photo" });
    button.part.add("switch");
    button.append(word("ascii"), document.createElement("b"), word("photo"));
    button.addEventListener("click", () => {
      this.choose(!this.#isPhoto);
      changed();
    });
    element.shadowRoot?.append(button);
    this.locate();
  }

  /** What the picture should turn into. A link's hover or focus shows the other side. */
  get wantsPhoto(): boolean {
    return this.#isPhoto !== (this.#holder?.matches(":hover,:focus-visible") ?? false);
  }

  /** Throws the switch. */
  choose(isPhoto: boolean): void {
    this.#button.ariaChecked = String((this.#isPhoto = isPhoto));
  }

  /** Moves the dot. */
  show(share: number): void {
    this.#button.style.setProperty("--share", share.toFixed(3));
  }

  /** Finds out whether the element is within a link, where the switch is only a gauge. */
  locate(): void {
    const holder = controlOf(this.#element);
    if (holder === this.#holder) return;
    this.#holder = holder;
    this.#button.inert = !!holder;
    this.#holding.abort();
    const { signal } = (this.#holding = new AbortController());
    for (const type of ["pointerenter", "pointerleave", "focus", "blur"])
      holder?.addEventListener(type, this.#changed, { signal });
  }

  /** Takes the switch away. */
  dispose(): void {
    this.#holding.abort();
    this.#button.remove();
  }
}
