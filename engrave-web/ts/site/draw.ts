/** The drawing page: from a pointer's events to paths on a sheet, and from those to a file. */

import { Gesture, initSync } from "../generated/draw.js";
import { starter } from "../host/start.js";
import { keep, recall, watch } from "./kept-drawing.js";
import { part } from "./part.js";
import { save } from "./save.js";

const SVG = "http://www.w3.org/2000/svg";

/** The bare paper round a saved drawing, in CSS pixels. */
const MARGIN = 12;
/** Path data is rounded, so ink that was clipped to the sheet may seem to reach this many pixels past it. */
const ROUNDING = 0.5;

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

/** The path data of each finished stroke. */
let strokes: readonly string[] = [];
/** What `strokes` was before each change in this tab. */
let history: (readonly string[])[] = [];
/** The sheet's width and height in the drawing's own units, which are CSS pixels unless it is scaled down to fit. */
let extent: readonly [number, number] = [0, 0];
let stroke: Stroke | undefined;

function addPath(parent: Element, data: string): SVGPathElement {
  const path = parent.appendChild(document.createElementNS(SVG, "path"));
  path.setAttribute("d", data);
  return path;
}

/** Puts strokes on the sheet, in place of those that are there. */
function show(next: readonly string[]): void {
  const firstChanged = strokes.findIndex((path, index) => path !== next[index]);
  const unchanged = firstChanged < 0 ? strokes.length : firstChanged;
  for (const path of [...drawing.children].slice(unchanged)) path.remove();
  for (const path of next.slice(unchanged)) addPath(drawing, path);
  strokes = next;
  fit();
}

/** Scales down a drawing that was made on a larger sheet, so that all that would be saved can be seen. */
function fit(): void {
  const { width, height } = sheet.getBoundingClientRect();
  if (width * height === 0) return;
  const ink = drawing.getBBox();
  const excess = Math.max(1, (ink.x + ink.width - ROUNDING) / width, (ink.y + ink.height - ROUNDING) / height);
  extent = [width * excess, height * excess];
  sheet.setAttribute("viewBox", `0 0 ${extent.join(" ")}`);
}

function showAndKeep(next: readonly string[]): void {
  show(next);
  try {
    keep(next);
  } catch {
    status.textContent = "The browser cannot keep this drawing. Save it before you leave.";
  }
}

/** Makes a change that can be undone. */
function change(next: readonly string[]): void {
  history.push(strokes);
  showAndKeep(next);
}

function restore(): void {
  // Going back to this tab's own past would drop what another has drawn since.
  history = [];
  try {
    show(recall());
  } catch {
    status.textContent = "The browser has no earlier drawing that can be read.";
  }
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
  const { left, top, width } = sheet.getBoundingClientRect();
  const scale = extent[0] / width;
  // A browser gathers a fast device's samples into one event a frame. Only secure pages are told them.
  const gathered = (event as Partial<PointerEvent>).getCoalescedEvents?.() ?? [];
  const pieces = (gathered.length > 0 ? gathered : [event]).map(({ clientX, clientY, timeStamp, pressure }) => {
    const seconds = (timeStamp - first.timeStamp) / 1000;
    return gesture.add(
      (clientX - left) * scale,
      (clientY - top) * scale,
      seconds,
      first.pointerType === "pen" ? pressure : undefined,
    );
  });
  if (pieces.some(Boolean)) addPath(wet, pieces.join(""));
  tail.setAttribute("d", gesture.tail());
}

function finish(event: PointerEvent): void {
  if (event.pointerId !== stroke?.first.pointerId) return;
  change([...strokes, stroke.gesture.path(...extent)]);
  discard();
}

function discard(): void {
  stroke?.gesture.free();
  stroke = undefined;
  wet.replaceChildren();
}

function clear(): void {
  if (strokes.length > 0) change([]);
}

/** Takes back the last change. Before this tab's first, it takes back the kept strokes one by one. */
function undo(): void {
  showAndKeep(history.pop() ?? strokes.slice(0, -1));
}

/** Saves the drawing in black on no paper, trimmed to its ink. */
function saveDrawing(): void {
  if (strokes.length === 0) {
    status.textContent = "There is nothing to save yet.";
    return;
  }
  const { x, y, width, height } = drawing.getBBox();
  const corner = [x, y].map((start) => Math.floor(start) - MARGIN);
  const size = [width, height].map((side) => String(Math.ceil(side) + 2 * MARGIN));
  const paths = strokes.map((path) => `<path d="${path}"/>\n`);
  const attributes = `width="${size.join('" height="')}" viewBox="${[...corner, ...size].join(" ")}"`;
  save(`<svg xmlns="${SVG}" ${attributes}>\n${paths.join("")}</svg>\n`, "image/svg+xml", "drawing.svg");
}

part("undo", HTMLElement).addEventListener("click", undo);
part("clear", HTMLElement).addEventListener("click", clear);
part("save", HTMLElement).addEventListener("click", saveDrawing);
addEventListener("keydown", (event) => {
  if ((event.ctrlKey || event.metaKey) && !event.shiftKey && event.key.toLowerCase() === "z") undo();
});
new ResizeObserver(fit).observe(sheet);
watch(restore);
restore();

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
