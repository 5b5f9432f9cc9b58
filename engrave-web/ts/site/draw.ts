/** The drawing page: from a pointer's events to paths on a sheet, and from those to a file. */

import { Gesture, initSync } from "../generated/draw.js";
import { starter } from "../host/start.js";
import { part } from "./part.js";
import { save } from "./save.js";

const SVG = "http://www.w3.org/2000/svg";

/** The bare paper round a saved drawing, in CSS pixels. */
const MARGIN = 12;

/** A stroke in the making. Its settled pieces are added to `wet` once, and only `tail` is ever rewritten. */
interface Stroke {
  first: PointerEvent;
  gesture: Gesture;
  tail: SVGPathElement;
}

const sheet = part("sheet", SVGSVGElement);
const drawing = part("drawing", SVGGElement);
const wet = part("wet", SVGGElement);
const status = part("status", HTMLElement);

/** What undoes each change so far. */
const undoings: (() => void)[] = [];
let stroke: Stroke | undefined;

function addPath(parent: Element, data: string): SVGPathElement {
  const path = parent.appendChild(document.createElementNS(SVG, "path"));
  path.setAttribute("d", data);
  return path;
}

function begin(event: PointerEvent): void {
  // A stylus takes over from the hand that rests beside it. Any other second pointer is passed over.
  if (event.pointerType === "pen" && stroke?.first.pointerType === "touch") discard();
  if (stroke || event.button !== 0) return;
  const slider = (name: string): number => part(name, HTMLInputElement).valueAsNumber;
  const gesture = new Gesture(slider("size"), slider("thinning"), slider("smoothing"), slider("taper"));
  stroke = { first: event, gesture, tail: addPath(wet, "") };
  sheet.setPointerCapture(event.pointerId);
  status.textContent = "";
  extend(event);
}

function extend(event: PointerEvent): void {
  if (event.pointerId !== stroke?.first.pointerId) return;
  const { first, gesture, tail } = stroke;
  const { left, top } = sheet.getBoundingClientRect();
  // A browser gathers a fast device's samples into one event a frame. Only secure pages are told them.
  const gathered = (event as Partial<PointerEvent>).getCoalescedEvents?.() ?? [];
  const pieces = (gathered.length > 0 ? gathered : [event]).map(({ clientX, clientY, timeStamp, pressure }) => {
    const seconds = (timeStamp - first.timeStamp) / 1000;
    return gesture.add(clientX - left, clientY - top, seconds, first.pointerType === "pen" ? pressure : undefined);
  });
  if (pieces.some(Boolean)) addPath(wet, pieces.join(""));
  tail.setAttribute("d", gesture.tail());
}

function finish(event: PointerEvent): void {
  if (event.pointerId !== stroke?.first.pointerId) return;
  const path = addPath(drawing, stroke.gesture.path());
  undoings.push(() => {
    path.remove();
  });
  discard();
}

function discard(): void {
  stroke?.gesture.free();
  stroke = undefined;
  wet.replaceChildren();
}

function clear(): void {
  const paths = [...drawing.children];
  if (paths.length === 0) return;
  drawing.replaceChildren();
  undoings.push(() => {
    drawing.append(...paths);
  });
}

function undo(): void {
  undoings.pop()?.();
}

/** Saves the drawing in black on no paper, trimmed to its ink. */
function saveDrawing(): void {
  if (drawing.childElementCount === 0) {
    status.textContent = "There is nothing to save yet.";
    return;
  }
  const { x, y, width, height } = drawing.getBBox();
  const corner = [x, y].map((start) => Math.floor(start) - MARGIN);
  const size = [width, height].map((side) => String(Math.ceil(side) + 2 * MARGIN));
  const paths = [...drawing.children].map((path) => `<path d="${path.getAttribute("d") ?? ""}"/>\n`);
  const attributes = `width="${size.join('" height="')}" viewBox="${[...corner, ...size].join(" ")}"`;
  save(`<svg xmlns="${SVG}" ${attributes}>\n${paths.join("")}</svg>\n`, "image/svg+xml", "drawing.svg");
}

part("undo", HTMLElement).addEventListener("click", undo);
part("clear", HTMLElement).addEventListener("click", clear);
part("save", HTMLElement).addEventListener("click", saveDrawing);
addEventListener("keydown", (event) => {
  if ((event.ctrlKey || event.metaKey) && !event.shiftKey && event.key.toLowerCase() === "z") undo();
});

try {
  await starter(new URL("draw.wasm", import.meta.url), initSync)();
  sheet.addEventListener("pointerdown", begin);
  sheet.addEventListener("pointermove", extend);
  sheet.addEventListener("pointerup", finish);
  sheet.addEventListener("pointercancel", finish);
  sheet.dataset.ready = "";
} catch {
  status.textContent = "The pen could not be loaded. Please load the page again.";
}
