/** The mouse, fingers, a stylus and the keyboard, on the easel. */

import { number } from "../generated/studio.js";
import type { Studio } from "./studio.js";
import { cropDrag, onPhoto } from "./tools.js";
import type { Box, Pair } from "./view.js";
import { LIMITS } from "./wasm.js";
import { given, withCrop, withPhoto, withSettings, type Work } from "./work.js";

/** How near a corner of the crop a drag must start to take hold of it, in CSS pixels. */
const REACH = 24;
/** How far an arrow key moves the picture, in CSS pixels. */
const KEY_STEP = 60;

/** What one pointer is doing. */
interface Drag {
  move(to: Pair): void;
  end(): void;
}

const rounded = (value: number): number => Number(value.toFixed(4));
const fractions = ([x, y]: Pair, [left, top, width, height]: Box): Pair => [(x - left) / width, (y - top) / height];

/** The part of the photo that the picture shows: the one that frames the face, or else the crop. */
export function cropOf({ store: { work }, proofer: { proof } }: Studio): Box {
  if (proof?.photo && /bust|head/i.test(given(work, "engine", "frame") ?? "")) {
    const [left, top, width, height] = proof.photo.box;
    const [across, down] = proof.size;
    return onPhoto([-left / width, -top / height, across / width, down / height]);
  }
  const [left = 0, top = 0, width = 1, height = 1] =
    given(work, "engine", "crop")
      ?.match(/[^\s,]+/g)
      ?.map((word) => number(word)) ?? [];
  return [left, top, width, height];
}

function startCrop(studio: Studio, at: Pair, photo: Box): Drag {
  const follow = cropDrag(cropOf(studio), fractions(at, photo), [REACH / photo[2], REACH / photo[3]]);
  return {
    move: (to) => (studio.draftCrop = follow(fractions(to, photo))),
    end(): void {
      const crop = studio.draftCrop?.map(rounded).join(",");
      if (crop) studio.change((work) => withCrop(work, crop));
    },
  };
}

function startStroke(studio: Studio, at: Pair, photo: Box): Drag {
  const { tool, brush } = studio;
  const points = [at];
  studio.draftStroke = { points, radius: brush };
  const painted = (work: Work): Work => {
    const stroke = {
      tool,
      radius: rounded(brush / Math.max(photo[2], photo[3])),
      points: points.map((point) => fractions(point, photo).map(rounded) as [number, number]),
    };
    const next = withPhoto(work, (own) => {
      if (own.strokes.length >= LIMITS.strokes)
        throw new Error(`a photo can have no more than ${LIMITS.strokes} strokes`);
      return { ...own, strokes: [...own.strokes, stroke] };
    });
    // Whoever cuts a subject out means to see it cut out.
    const cutsOut =
      work.engine === "portrait" &&
      (tool === "subject" || tool === "background") &&
      !given(work, "engine", "background");
    return work.engine === "portrait"
      ? withSettings(next, "engine", { subject: undefined, ...(cutsOut && { background: "none" }) })
      : next;
  };
  return {
    move(to): void {
      const [x, y] = points.at(-1) ?? at;
      if (Math.hypot(to[0] - x, to[1] - y) > brush / 4) points.push(to);
    },
    end: (): void => {
      const wasWhole = given(studio.store.work, "engine", "subject") === "all";
      studio.change(painted);
      if (wasWhole && given(studio.store.work, "engine", "subject") === undefined)
        studio.say("Strokes work on the subject that is found, so Subject is now auto.");
      else if (tool === "comb" && studio.proofer.proof?.photo?.isBurin === false)
        studio.say("The comb turns only the lines of the burin cut.");
    },
  };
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
    pointers.set(event.pointerId, place(event));
    drop();
    const photo = studio.easel.photoBox(studio.proofer.proof, studio.showsPhoto);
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
    const [x, y] = (
      { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] } as Record<string, Pair>
    )[event.key] ?? [0, 0];
    const factor = ({ "+": 1.25, "=": 1.25, "-": 0.8 } as Record<string, number>)[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey || !(factor ?? (x || y))) return;
    event.preventDefault();
    if (factor) studio.view.move(factor);
    else studio.view.move(1, [0, 0], [KEY_STEP * x, KEY_STEP * y]);
    studio.update();
  });
}
