/** The mouse, fingers, a stylus and the keyboard, on the easel. */

import { type Drag, startCrop, startStroke, TAP_SLOP } from "./strokes.js";
import type { Studio } from "./studio.js";
import { paints } from "./tools.js";
import { type Pair, within } from "./view.js";

/** How far an arrow key moves the picture, in CSS pixels: alone, and with Shift. */
const KEY_STEP = { usual: 40, fine: 8 };
/** How far an arrow key moves the keyboard's cursor, in CSS pixels: alone, and with Shift. */
const CURSOR_STEP = { usual: 20, fine: 4 };

const ARROWS: Record<string, Pair> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const ZOOMS: Record<string, number> = { "+": 1.25, "=": 1.25, "-": 0.8 };

/** Moves what the tool moves: the photo within the picture, or else the view of the easel. */
function move(studio: Studio, factor: number, from: Pair, to: Pair): void {
  (studio.tool === "frame" ? studio.reframer : studio.view).move(factor, from, to);
}

/** Moves the keyboard's cursor, which starts in the middle. At the edge of the frame, the picture moves instead. */
function moveCursor(studio: Studio, [right, down]: Pair): Pair {
  const { view } = studio;
  const [width, height] = view.frame;
  const [x, y] = studio.cursor ?? [width / 2, height / 2];
  const wanted: Pair = [x + right, y + down];
  const [left, top, across, tall] = view.box;
  studio.cursor = [
    within(wanted[0], Math.max(left, 0) + 1, Math.min(left + across, width) - 1),
    within(wanted[1], Math.max(top, 0) + 1, Math.min(top + tall, height) - 1),
  ];
  view.move(1, wanted, studio.cursor);
  return studio.cursor;
}

/** Does what a key asks, and gives whether it asks anything. With a brush, the arrows move a cursor, and Enter taps there. */
function useKey(studio: Studio, { key, shiftKey, repeat }: KeyboardEvent): boolean {
  const arrow = ARROWS[key];
  const zoom = ZOOMS[key];
  const hasBrush = paints(studio.tool);
  const middle: Pair = [studio.view.frame[0] / 2, studio.view.frame[1] / 2];
  if (zoom) {
    const at = (hasBrush ? studio.cursor : undefined) ?? middle;
    move(studio, zoom, at, at);
  } else if (arrow && hasBrush) {
    const step = shiftKey ? CURSOR_STEP.fine : CURSOR_STEP.usual;
    moveCursor(studio, [step * arrow[0], step * arrow[1]]);
  } else if (arrow) {
    const step = shiftKey ? KEY_STEP.fine : KEY_STEP.usual;
    move(studio, 1, [middle[0] + step * arrow[0], middle[1] + step * arrow[1]], middle);
  } else if (studio.tool === "frame" && key === "Enter") {
    if (!repeat) studio.reframer.tap(middle);
  } else if (hasBrush && (key === "Enter" || key === " ")) {
    const map = studio.easel.photoMap(studio.proofer.proof, studio.showsPhoto);
    if (map && !repeat) startStroke(studio, moveCursor(studio, [0, 0]), map).end();
    studio.draftStroke = undefined;
  } else {
    return false;
  }
  if (studio.reframer.isHeld) studio.reframer.endSoon();
  return true;
}

/** One pointer uses the tool, or else pans. Two pan and zoom, whatever the tool. */
export function watchGestures(studio: Studio, frame: HTMLElement): void {
  const pointers = new Map<number, Pair>();
  let drag: Drag | undefined;
  /** Where a lone pointer came down, for as long as it may still make a tap. */
  let tap: Pair | undefined;
  const place = ({ clientX, clientY }: MouseEvent): Pair => {
    const { left, top } = frame.getBoundingClientRect();
    return [clientX - left, clientY - top];
  };
  const drop = (): void => {
    drag = studio.draftCrop = studio.draftStroke = undefined;
    studio.update();
  };
  /** The middle of the pointers, and how far they are from it. */
  const grip = (): [Pair, number] => {
    const [[x, y] = [0, 0], [otherX, otherY] = [x, y]] = pointers.values();
    return [[(x + otherX) / 2, (y + otherY) / 2], Math.hypot(otherX - x, otherY - y) || 1];
  };
  frame.addEventListener("pointerdown", (event) => {
    // A hand that rests beside a stylus does nothing.
    if (
      event.button > 1 ||
      (event.pointerType === "touch" && drag && pointers.size === 1 && frame.dataset.pointer === "pen")
    )
      return;
    frame.setPointerCapture(event.pointerId);
    frame.dataset.pointer = event.pointerType;
    studio.cursor = undefined;
    pointers.set(event.pointerId, place(event));
    drop();
    const photo = studio.easel.photoMap(studio.proofer.proof, studio.showsPhoto);
    const isLone = pointers.size === 1 && event.button === 0;
    tap = isLone && studio.tool === "frame" ? place(event) : undefined;
    if (photo && isLone && (studio.tool === "crop" || paints(studio.tool)))
      drag = (studio.tool === "crop" ? startCrop : startStroke)(studio, place(event), photo);
  });
  frame.addEventListener("pointermove", (event) => {
    if (!pointers.has(event.pointerId)) return;
    if (tap && Math.hypot(place(event)[0] - tap[0], place(event)[1] - tap[1]) <= TAP_SLOP) return;
    tap = undefined;
    const [from, before] = grip();
    pointers.set(event.pointerId, place(event));
    const [to, after] = grip();
    if (drag) drag.move(to);
    else move(studio, after / before, from, to);
    studio.update();
  });
  for (const type of ["pointerup", "pointercancel"] as const) {
    frame.addEventListener(type, (event) => {
      if (!pointers.delete(event.pointerId)) return;
      if (type === "pointerup") drag?.end();
      if (type === "pointerup" && tap) studio.reframer.tap(tap);
      tap = undefined;
      if (pointers.size === 0) studio.reframer.end();
      drop();
    });
  }
  frame.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const factor = Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : event.ctrlKey ? 0.01 : 0.002));
      move(studio, factor, place(event), place(event));
      if (studio.reframer.isHeld) studio.reframer.endSoon();
      studio.update();
    },
    { passive: false },
  );
  frame.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || !useKey(studio, event)) return;
    event.preventDefault();
    studio.update();
  });
  frame.addEventListener("focus", () => {
    if (paints(studio.tool) && frame.matches(":focus-visible")) moveCursor(studio, [0, 0]);
    studio.update();
  });
  frame.addEventListener("blur", () => {
    studio.update();
  });
}
