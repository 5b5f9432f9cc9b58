/** The ways to move the lamp besides a fine pointer: a finger, a keyboard, and a link round it. */

import type { Stage } from "../host/engine.js";
import { watchTaps } from "../host/pointer.js";
import { controlOf } from "../host/tree.js";

/** How far each key moves the torch, across and down, in fractions of the picture. */
const KEYS: Record<string, readonly [number, number] | undefined> = {
  ArrowLeft: [-0.05, 0],
  ArrowRight: [0.05, 0],
  ArrowUp: [0, -0.1],
  ArrowDown: [0, 0.1],
  Home: [-1, 0],
  End: [1, 0],
};

const clamp = (fraction: number): number => Math.min(Math.max(fraction, 0), 1);

/**
 * Listens until `signal` aborts. A torch has a slider of its own, unless it is in a link or a button.
 * `aim` gives the lamp's place on an axis.
 */
export function watchInput(stage: Stage, isTorch: boolean, aim: (axis: number) => number, signal: AbortSignal): void {
  const { element, input } = stage;
  const control = controlOf(element);
  const slider = isTorch && !control ? addSlider(element, signal) : undefined;
  const announce = (): void => {
    const [across, down] = [0, 1].map((axis) => String(Math.round(100 * clamp(aim(axis))))) as [string, string];
    slider?.setAttribute("aria-valuenow", across);
    slider?.setAttribute("aria-valuetext", `${across}% across, ${down}% down`);
  };
  const place = (x: number, y: number): void => {
    input(clamp(x), clamp(y), true);
    announce();
  };
  const press = (event: Event): void => {
    const { key, altKey, ctrlKey, metaKey } = event as KeyboardEvent;
    const step = KEYS[key];
    // On a link, the keys that scroll the page go on doing so.
    if (!step || altKey || ctrlKey || metaKey || (control && !/Left|Right/.test(key))) return;
    event.preventDefault();
    place(aim(0) + step[0], aim(1) + step[1]);
  };
  watchTaps({ ...stage, input: place }, ["pointerdown", "pointermove", "pointerup"], signal);
  if (isTorch) (control ?? slider)?.addEventListener("keydown", press, { signal });
  slider?.addEventListener("focus", announce, { signal });
  announce();

  for (const type of ["pointerenter", "pointerleave", "focus", "blur"]) {
    const answer = (event: Event): void => {
      // A finger, or a pointer on the picture itself, has said just where the lamp goes.
      if ((event as PointerEvent).pointerType === "touch" || element.matches(":hover")) return;
      const at = control?.matches(":hover,:focus-visible") ? 0.5 : NaN;
      input(at, at);
    };
    control?.addEventListener(type, answer, { signal });
  }
}

/** Lays a tab stop over the picture, outside its image role. */
function addSlider(element: HTMLElement, signal: AbortSignal): HTMLElement {
  const slider = Object.assign(document.createElement("span"), { tabIndex: 0 });
  slider.setAttribute("role", "slider");
  slider.setAttribute("aria-label", "Torch");
  slider.style.cssText = "position:absolute;inset:0;pointer-events:none;outline-offset:-2px";
  element.shadowRoot?.append(slider);
  signal.addEventListener("abort", () => {
    slider.remove();
  });
  return slider;
}
