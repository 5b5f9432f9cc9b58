/** The mouse, fingers, a stylus and the keyboard, on the easel. */

import { number } from "../generated/studio.js";
import { uniqueName } from "./shelf.js";
import type { Studio } from "./studio.js";
import { cropDrag, isForMatte, onPhoto, paints } from "./tools.js";
import { type Box, mapped, type Pair } from "./view.js";
import { LIMITS, type Stroke } from "./wasm.js";
import { given, isFramed, photoOf, withCrop, withPhoto, withSettings, type Work } from "./work.js";

/** How near a corner of the crop a drag must start to take hold of it, in CSS pixels. */
const REACH = 24;
/** How far an arrow key moves the picture, in CSS pixels. */
const KEY_STEP = 60;
/** How far an arrow key moves the keyboard's cursor, in CSS pixels: alone, and with Shift. */
const CURSOR_STEP = { usual: 20, fine: 4 };
/** How far a pointer may stray and still make a tap, in CSS pixels. A finger rolls a little. */
const TAP_SLOP = 8;

const ARROWS: Record<string, Pair> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const ZOOMS: Record<string, number> = { "+": 1.25, "=": 1.25, "-": 0.8 };

/** What one pointer is doing. */
interface Drag {
  move(to: Pair): void;
  end(): void;
}

const rounded = (value: number): number => Number(value.toFixed(4));

/** A place in the frame as fractions of the photo, given the map from those to the frame. */
function fractions([x, y]: Pair, photo: DOMMatrix): Pair {
  const place = photo.inverse().transformPoint({ x, y });
  return [place.x, place.y];
}

/** The lengths of the photo's top and of its side in the frame, given the map from its fractions to the frame. */
const sides = ({ a, b, c, d }: DOMMatrix): Pair => [Math.hypot(a, b), Math.hypot(c, d)];

/** The part of the photo that the picture shows: the one that frames the subject, or else the crop. */
export function cropOf({ store: { work }, proofer: { proof } }: Studio): Box {
  if (proof?.photo && isFramed(work))
    return onPhoto(mapped([0, 0, ...proof.size], new DOMMatrix(proof.photo.matrix).inverse()));
  const [left = 0, top = 0, width = 1, height = 1] =
    given(work, "engine", "crop")
      ?.match(/[^\s,]+/g)
      ?.map((word) => number(word)) ?? [];
  return [left, top, width, height];
}

function startCrop(studio: Studio, at: Pair, photo: DOMMatrix): Drag {
  const [width, height] = sides(photo);
  const follow = cropDrag(cropOf(studio), fractions(at, photo), [REACH / width, REACH / height]);
  return {
    move: (to) => (studio.draftCrop = follow(fractions(to, photo))),
    end(): void {
      const crop = studio.draftCrop?.map(rounded).join(",");
      if (crop) studio.change((work) => withCrop(work, crop));
    },
  };
}

/** The work with one more stroke on its photo. */
function withStroke(work: Work, stroke: Stroke): Work {
  const next = withPhoto(work, (own) => {
    if (own.strokes.length >= LIMITS.strokes)
      throw new Error(`a photo can have no more than ${LIMITS.strokes} strokes`);
    return { ...own, strokes: [...own.strokes, stroke] };
  });
  if (work.engine !== "portrait") return next;
  // Whoever cuts a subject out means to see it cut out.
  const cutsOut = isForMatte(stroke.tool) && !given(work, "engine", "background");
  return withSettings(next, "engine", { subject: undefined, ...(cutsOut && { background: "none" }) });
}

function startStroke(studio: Studio, at: Pair, map: DOMMatrix): Drag {
  const { strokeTool: tool, brush, showsPhoto, scene, shelf, store } = studio;
  const points = [at];
  studio.draftStroke = { points, radius: brush };
  const end = (): void => {
    const stroke: Stroke = {
      tool,
      radius: rounded(brush / Math.max(...sides(map))),
      points: points.map((point) => fractions(point, map).map(rounded) as [number, number]),
    };
    const photo = photoOf(store.work);
    const place = fractions(at, map);
    const isTap = points.every(([x, y]) => Math.hypot(x - at[0], y - at[1]) <= TAP_SLOP);
    if (photo && isTap && isForMatte(tool) && scene.isAtHand && place.every((share) => share >= 0 && share <= 1)) {
      stroke.object = uniqueName();
      scene.findObject(photo, place, stroke.object);
    }
    // An outline or a region that is being painted by hand must not change under the brush when the scene model comes.
    const holds = showsPhoto && !stroke.object;
    const wasWhole = given(store.work, "engine", "subject") === "all";
    studio.change((work) => withStroke(holds ? withPhoto(work, (own) => shelf.held(own)) : work, stroke));
    if (wasWhole && given(store.work, "engine", "subject") === undefined)
      studio.say("Strokes work on the subject that is found, so Subject is now auto.");
    else if (tool === "comb" && studio.proofer.proof?.photo?.isDrawn === false)
      studio.say("The comb turns only the lines of the burin, stipple, woodcut and line cuts.");
  };
  return {
    move(to): void {
      const [x, y] = points.at(-1) ?? at;
      if (Math.hypot(to[0] - x, to[1] - y) > brush / 4) points.push(to);
    },
    end,
  };
}

/** Moves the keyboard's cursor, which starts in the middle. At the edge of the frame, the picture moves instead. */
function moveCursor(studio: Studio, [right, down]: Pair): Pair {
  const { view } = studio;
  const [width, height] = view.frame;
  const [x, y] = studio.cursor ?? [width / 2, height / 2];
  const wanted: Pair = [x + right, y + down];
  const [left, top, across, tall] = view.box;
  const clamp = (value: number, least: number, most: number): number => Math.min(Math.max(value, least), most);
  studio.cursor = [
    clamp(wanted[0], Math.max(left, 0) + 1, Math.min(left + across, width) - 1),
    clamp(wanted[1], Math.max(top, 0) + 1, Math.min(top + tall, height) - 1),
  ];
  view.move(1, wanted, studio.cursor);
  return studio.cursor;
}

/** Does what a key asks, and gives whether it asks anything. With a brush, the arrows move a cursor, and Enter taps there. */
function useKey(studio: Studio, { key, shiftKey, repeat }: KeyboardEvent): boolean {
  const arrow = ARROWS[key];
  const zoom = ZOOMS[key];
  const hasBrush = paints(studio.tool);
  if (zoom) {
    studio.view.move(zoom, studio.cursor);
  } else if (arrow && hasBrush) {
    const step = shiftKey ? CURSOR_STEP.fine : CURSOR_STEP.usual;
    moveCursor(studio, [step * arrow[0], step * arrow[1]]);
  } else if (arrow) {
    studio.view.move(1, [KEY_STEP * arrow[0], KEY_STEP * arrow[1]], [0, 0]);
  } else if (hasBrush && (key === "Enter" || key === " ")) {
    const map = studio.easel.photoMap(studio.proofer.proof, studio.showsPhoto);
    if (map && !repeat) startStroke(studio, moveCursor(studio, [0, 0]), map).end();
    studio.draftStroke = undefined;
  } else {
    return false;
  }
  return true;
}

/** One pointer uses the tool, or else pans. Two pan and zoom, whatever the tool. */
export function watchGestures(studio: Studio, frame: HTMLElement): void {
  const pointers = new Map<number, Pair>();
  let drag: Drag | undefined;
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
    if (photo && pointers.size === 1 && event.button === 0 && studio.tool !== "look")
      drag = (studio.tool === "crop" ? startCrop : startStroke)(studio, place(event), photo);
  });
  frame.addEventListener("pointermove", (event) => {
    if (!pointers.has(event.pointerId)) return;
    const [from, before] = grip();
    pointers.set(event.pointerId, place(event));
    const [to, after] = grip();
    if (drag) drag.move(to);
    else studio.view.move(after / before, from, to);
    studio.update();
  });
  for (const type of ["pointerup", "pointercancel"] as const) {
    frame.addEventListener(type, (event) => {
      if (!pointers.delete(event.pointerId)) return;
      if (type === "pointerup") drag?.end();
      drop();
    });
  }
  frame.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      studio.view.move(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : event.ctrlKey ? 0.01 : 0.002)), place(event));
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
