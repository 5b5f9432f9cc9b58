/** Hover, focus and taps, for a picture that moves only while the visitor attends to it. */

import type { Stage } from "./engine.js";

/** What a picture inside it answers for, instead of being a tab stop itself. */
const CONTROLS = "a[href],button,summary,[role=button],[role=link]";

/** The link or button that an element is in, also across shadow roots and slots. */
function controlOf(element: Element | null): Element | null {
  if (!element || element.matches(CONTROLS)) return element;
  const parent = element.assignedSlot ?? element.parentNode;
  return controlOf(parent instanceof ShadowRoot ? parent.host : parent instanceof Element ? parent : null);
}

/**
 * Tells the engine of a hover or of keyboard focus as a pointer at the centre, and of a tap as a
 * tap. It only listens, so it never blocks scrolling.
 */
export class Engagement {
  readonly #stage: Stage;
  /** The part of the shadow tree that has the image's role and label. */
  readonly #image: HTMLElement | null | undefined;
  readonly #label = new MutationObserver(() => {
    this.refresh();
  });
  #listening = new AbortController();
  #target: Element | undefined;
  #isAllowed = false;
  #isHovered = false;
  #isHeld = false;

  constructor(stage: Stage) {
    this.#stage = stage;
    this.#image = stage.element.shadowRoot?.querySelector<HTMLElement>("[role=img]");
    if (!this.#image) return;
    // The host clips its paint, so the focus ring goes inside.
    this.#image.style.outlineOffset = "-2px";
    this.#label.observe(this.#image, { attributeFilter: ["aria-hidden"] });
  }

  /** Says whether the picture may move. One that may not is no tab stop. */
  allow(isAllowed: boolean): void {
    if (isAllowed === this.#isAllowed) return;
    this.#isAllowed = isAllowed;
    this.refresh();
  }

  /** Looks again at where the element is in the page. */
  refresh(): void {
    const control = controlOf(this.#stage.element);
    if (this.#isAllowed && !control && this.#image?.ariaHidden !== "true") this.#image?.setAttribute("tabindex", "0");
    else this.#image?.removeAttribute("tabindex");
    const target = control ?? this.#stage.element;
    if (target !== this.#target) this.#listen(target);
    // An element that is moved from under the pointer hears of no leaving.
    this.#isHovered &&= target.matches(":hover");
    this.#report();
  }

  /** Stops listening. */
  dispose(): void {
    this.#listening.abort();
    this.#label.disconnect();
    this.#image?.removeAttribute("tabindex");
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
