/** Follows a pointer or a dragged finger over an element, also through what is laid above it. */

import type { Stage } from "./engine.js";
import { lineage, windowOf } from "./tree.js";

/** What a lens must stay out of the way of. */
const CONTROLS = "a,button,input,select,textarea,summary,label,dialog,[contenteditable],[role=button],[role=link]";
/** How far sideways a finger moves before it is a drag and not a tap, in CSS pixels. */
const DRAG = 8;

/** A place in the viewport. */
type Place = Pick<MouseEvent, "clientX" | "clientY">;

/** A place in fractions of the canvas, however that is turned, mirrored or scaled. */
function locate({ canvas }: Stage, { clientX, clientY }: Place): [x: number, y: number] {
  const { left, top, width, height } = canvas.getBoundingClientRect();
  const { a, b, c, d } = lineage(canvas).reduce((inner, outer) => transformOf(outer).multiply(inner), new DOMMatrix());
  // The canvas's two sides as they lie in the viewport, scaled to fill the box that it has there.
  const [across, down] = [canvas.offsetWidth, canvas.offsetHeight];
  const wide = width / (Math.abs(a) * across + Math.abs(c) * down);
  const tall = height / (Math.abs(b) * across + Math.abs(d) * down);
  const sides = new DOMMatrix([
    a * across * wide,
    b * across * tall,
    c * down * wide,
    d * down * tall,
    left + width / 2,
    top + height / 2,
  ]);
  const { x, y } = sides.inverse().transformPoint({ x: clientX, y: clientY });
  return [x + 0.5, y + 0.5];
}

/** An element's own `rotate`, `scale` and `transform`, as one matrix. */
function transformOf(element: Element): DOMMatrix {
  const { rotate, scale, transform } = getComputedStyle(element);
  const turn = rotate.split(" ");
  const [x = 1, y = x] = scale === "none" ? [] : scale.split(" ").map(Number);
  const rotation =
    turn.length > 2
      ? `rotate3d(${turn.join()})`
      : `rotate${turn.length > 1 ? (rotate[0] ?? "") : ""}(${turn.at(-1) ?? ""})`;
  return new DOMMatrix(rotate === "none" ? "" : rotation).scale(x, y).multiply(new DOMMatrix(transform));
}

/**
 * Reports a fine pointer, or a finger that drags sideways from the element; and NaN when there is
 * none. It only listens, until `signal` aborts, so it never blocks scrolling.
 */
export function watchPointer(stage: Stage, signal: AbortSignal, followsDrags = true): void {
  const { element, canvas, input } = stage;
  let last: PointerEvent | undefined;
  /** Where a finger came down on the element; NaN once it is a drag. */
  let touchedAt: number | undefined;
  // The engine may still have a place from the listener before this one.
  let inside = true;
  const report = (target: (place: Place) => EventTarget | null | undefined): void => {
    const [x, y] = last && contains(canvas.getBoundingClientRect(), last) ? locate(stage, last) : [NaN, NaN];
    const was = inside;
    inside = !!last && x >= 0 && x <= 1 && y >= 0 && y <= 1 && !isInTheWay(target(last), element, last);
    if (inside) input(x, y);
    else if (was) input(NaN, NaN);
  };
  const isDrag = ({ type, clientX }: PointerEvent): boolean => {
    if (type !== "pointermove") touchedAt = undefined;
    else if (Math.abs(clientX - (touchedAt ?? NaN)) >= DRAG) touchedAt = NaN;
    return Number.isNaN(touchedAt);
  };
  const move = (event: PointerEvent): void => {
    const isOut = event.type === "pointerout";
    if (isOut && event.relatedTarget) return;
    last = (event.pointerType === "touch" ? isDrag(event) : !isOut) ? event : undefined;
    report(() => event.composedPath()[0]);
  };
  const scroll = (): void => {
    if (last) report(({ clientX, clientY }) => element.ownerDocument.elementFromPoint(clientX, clientY));
  };
  const view = windowOf(element);
  const options = { signal, passive: true, capture: true };
  if (followsDrags) element.addEventListener("pointerdown", ({ clientX }) => (touchedAt = clientX), options);
  // A finger that lifts, or that scrolls the page, also goes out.
  view.addEventListener("pointermove", move, options);
  view.addEventListener("pointerout", move, options);
  view.addEventListener("scroll", scroll, options);
}

/** Reports a finger on the picture as a tap, at each of these events, until `signal` aborts. */
export function watchTaps(stage: Stage, types: `pointer${"down" | "move" | "up"}`[], signal: AbortSignal): void {
  const tap = (event: PointerEvent): void => {
    if (event.pointerType === "touch" && contains(stage.canvas.getBoundingClientRect(), event)) {
      stage.input(...locate(stage, event), true);
    }
  };
  for (const type of types) stage.element.addEventListener(type, tap, { signal, passive: true });
}

function contains({ left, right, top, bottom }: DOMRect, { clientX, clientY }: Place): boolean {
  return clientX >= left && clientX <= right && clientY >= top && clientY <= bottom;
}

/** Whether the pointer is on text or a control that lies over the element. */
function isInTheWay(target: EventTarget | null | undefined, host: Element, place: Place): boolean {
  if (!target || !("closest" in target)) return false;
  const over = target as Element;
  if (over.getRootNode() === host.shadowRoot) return false;
  if (over.closest(CONTROLS)?.contains(host) === false) return true;
  const range = host.ownerDocument.createRange();
  return [...over.childNodes].some((node) => {
    if (node.nodeType !== Node.TEXT_NODE) return false;
    range.selectNode(node);
    return [...range.getClientRects()].some((line) => contains(line, place));
  });
}
