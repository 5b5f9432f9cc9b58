/** What the page round an element is doing: stillness, printing, visibility, theme and pixel ratio. */

import { lineage, windowOf } from "./tree.js";

const REDUCED_MOTION = "(prefers-reduced-motion: reduce)";

/** What hears of the page. */
export interface PageListener {
  /** The page's stillness, printing, visibility, theme or pixel ratio may have changed. */
  readonly changed: () => void;
  /** An attribute or a background round the element has changed. */
  readonly restyled: () => void;
}

/** Follows the page for one element, until a signal aborts. */
export class Page {
  readonly #element: Element;
  readonly #view: typeof window;
  readonly #ancestors: MutationObserver;
  #isBeingPrinted = false;

  constructor(element: Element, { changed, restyled }: PageListener, signal: AbortSignal) {
    const view = (this.#view = windowOf(element));
    this.#element = element;
    // A class or a style on an ancestor may change a background, which the element does not inherit.
    this.#ancestors = new view.MutationObserver(restyled);
    this.locate();
    signal.addEventListener("abort", () => {
      this.#ancestors.disconnect();
    });
    const afterFade = ({ propertyName }: TransitionEvent): void => {
      if (propertyName === "background-color") restyled();
    };
    view.addEventListener("transitionend", afterFade, { signal, capture: true });
    view.document.addEventListener("visibilitychange", changed, { signal });
    for (const query of [REDUCED_MOTION, "print", "(prefers-color-scheme: dark)"]) {
      view.matchMedia(query).addEventListener("change", changed, { signal });
    }
    const print = ({ type }: Event): void => {
      this.#isBeingPrinted = type === "beforeprint";
      changed();
    };
    for (const type of ["beforeprint", "afterprint"]) view.addEventListener(type, print, { signal });
    // A query only tells of leaving the ratio that it names, so each change needs a new one.
    const watchRatio = (): void => {
      const left = (): void => {
        watchRatio();
        changed();
      };
      view
        .matchMedia(`(resolution: ${view.devicePixelRatio}dppx)`)
        .addEventListener("change", left, { signal, once: true });
    };
    watchRatio();
  }

  /** Follows the ancestors that the element has now. */
  locate(): void {
    this.#ancestors.disconnect();
    for (const outer of lineage(this.#element)) this.#ancestors.observe(outer, { attributes: true });
  }

  /** Whether the page is being laid out for a printer. */
  get isPrinting(): boolean {
    return this.#isBeingPrinted || this.#view.matchMedia("print").matches;
  }

  /** Whether the visitor or the page has asked that nothing move, or nothing can. */
  get isStill(): boolean {
    const isPaused = this.#view.document.documentElement.classList.contains("engrave-paused");
    return isPaused || this.isPrinting || this.#view.matchMedia(REDUCED_MOTION).matches;
  }

  /** Whether frames would be seen. */
  get isVisible(): boolean {
    return !this.#view.document.hidden && !this.isPrinting;
  }
}
