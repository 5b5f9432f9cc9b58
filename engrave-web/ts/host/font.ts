/** Hearing that an element's font may have changed, with no polling. */

import type { Stage } from "./engine.js";
import { windowOf } from "./tree.js";

/**
 * Calls `check` whenever the font may have changed, until `signal` aborts. Returns a hidden span: text that
 * is put in it makes the browser fetch the font, and the span changes size when the font arrives.
 */
export function watchFont({ element, canvas }: Stage, check: () => void, signal: AbortSignal): HTMLElement {
  const probe = element.ownerDocument.createElement("span");
  probe.style.cssText =
    "position:fixed;visibility:hidden;white-space:pre;width:auto;height:auto;font-size:200px;line-height:normal;" +
    "transition:1ms;transition-property:font-family,font-weight,font-style,font-stretch,font-variant-caps,text-transform;" +
    "transition-behavior:allow-discrete";
  canvas.after(probe);
  const observer = new (windowOf(element).ResizeObserver)(check);
  observer.observe(probe);
  probe.addEventListener("transitionend", check, { signal });
  element.ownerDocument.fonts.addEventListener("loadingdone", check, { signal });
  signal.addEventListener("abort", () => {
    observer.disconnect();
    probe.remove();
  });
  return probe;
}
