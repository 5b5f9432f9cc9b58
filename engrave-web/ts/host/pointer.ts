/** Follows a fine pointer over an element, also through what is laid above it. */

import type { Stage } from "./engine.js";

/** What a lens must stay out of the way of. */
const CONTROLS = "a,button,input,select,textarea,summary,label,dialog,[contenteditable],[role=button],[role=link]";

/**
 * Reports the pointer, or NaN when it is elsewhere, until `signal` aborts. It only listens, so it
 * never blocks scrolling.
 */
export function watchPointer({ element: host, canvas: box, input: report }: Stage, signal: AbortSignal): void {
  let last: PointerEvent | undefined;
  // The engine may still have a place from the listener before this one.
  let inside = true;
  const locate = (target: () => EventTarget | null | undefined): void => {
    const { clientX, clientY } = last ?? { clientX: NaN, clientY: NaN };
    const rect = box.getBoundingClientRect();
    const [x, y] = [(clientX - rect.left) / rect.width, (clientY - rect.top) / rect.height];
    const was = inside;
    inside = x >= 0 && x <= 1 && y >= 0 && y <= 1 && !isInTheWay(target(), host, clientX, clientY);
    if (inside) report(x, y);
    else if (was) report(NaN, NaN);
  };
  const move = (event: PointerEvent): void => {
    const gone = event.pointerType === "touch" || (event.type === "pointerout" && !event.relatedTarget);
    if (!gone && event.type === "pointerout") return;
    last = gone ? undefined : event;
    locate(() => event.composedPath()[0]);
  };
  const scroll = (): void => {
    if (last) locate(() => last && document.elementFromPoint(last.clientX, last.clientY));
  };
  const options = { signal, passive: true, capture: true };
  addEventListener("pointermove", move, options);
  addEventListener("pointerout", move, options);
  addEventListener("scroll", scroll, options);
}

/** Reports each touch on the element, until `signal` aborts. */
export function watchTaps({ element, canvas, input }: Stage, signal: AbortSignal): void {
  const tap = ({ pointerType, clientX, clientY }: PointerEvent): void => {
    const { left, top, width, height } = canvas.getBoundingClientRect();
    if (pointerType === "touch") input((clientX - left) / width, (clientY - top) / height, true);
  };
  element.addEventListener("pointerdown", tap, { signal, passive: true });
}

/** Whether the pointer is on text or a control that lies over the element. */
function isInTheWay(target: EventTarget | null | undefined, host: Element, x: number, y: number): boolean {
  if (!(target instanceof Element) || target.getRootNode() === host.shadowRoot) return false;
  if (target.closest(CONTROLS)?.contains(host) === false) return true;
  const range = new Range();
  return [...target.childNodes].some((node) => {
    if (!(node instanceof Text)) return false;
    range.selectNode(node);
    return [...range.getClientRects()].some(
      (line) => x >= line.left && x <= line.right && y >= line.top && y <= line.bottom,
    );
  });
}
