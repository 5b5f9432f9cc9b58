/** Hover, focus and taps, for a picture that moves only while the visitor attends to it. */

import type { Stage } from "./engine.js";
import { controlOf } from "./tree.js";

/**
 * Tells the engine of a hover or of keyboard focus as a pointer at the centre, and of a tap as a
 * tap. It only listens, so it never blocks scrolling.
 */
export class Engagement {
  readonly #stage: Stage;
  /** The part of the shadow tree that has the image's role and label. */
  readonly #image: HTMLElement | null | undefined;
  #listening = new AbortController();
  #target: Element | undefined;
  #isHovered = false;
  #isHeld = false;

  constructor(stage: Stage) {
    this.#stage = stage;
    this.#image = stage.element.shadowRoot?.querySelector<HTMLElement>("[role=img]");
  }

  /** Looks again at where the element is in the page. */
  refresh(): void {
    const target = controlOf(this.#stage.element) ?? this.#stage.element;
    if (target !== this.#target) this.#listen(target);
    // An element that is moved from under the pointer hears of no leaving.
    this.#isHovered &&= target.matches(":hover");
    this.#report();
  }

  /** Stops listening. */
  dispose(): void {
    this.#listening.abort();
  }

  #listen(target: Element): void {
    this.#listening.abort();
    const { signal } = (this.#listening = new AbortController());
    this.#target = target;
    // On a touch screen, `:hover` sticks to whatever was tapped last.
    this.#isHovered = matchMedia("(hover)").matches;
    const heard = (event: Event): void => {
      const isTouch = (event as PointerEvent).pointerType === "touch";
      if (event.type === "pointerup" && isTouch) this.#stage.input(0.5, 0.5, true);
      else if (event.type.startsWith("pointer") && !isTouch) this.#isHovered = event.type !== "pointerleave";
      this.#report();
    };
    for (const type of ["pointerenter", "pointerleave", "pointerup", "focusin", "focusout"]) {
      target.addEventListener(type, heard, { signal, passive: true });
    }
  }

  #report(): void {
    // A click or a tap also focuses, but must not leave the picture running.
    const isHeld = this.#isHovered || [this.#target, this.#image].some((element) => element?.matches(":focus-visible"));
    if (isHeld === this.#isHeld) return;
    this.#isHeld = isHeld;
    this.#stage.input(isHeld ? 0.5 : NaN, 0.5);
  }
}
