/** What one pointer does with a brush, or with the crop's box. */

import { givenCrop, isFramed, windowOf, withCrop } from "./framing.js";
import { uniqueName } from "./shelf.js";
import type { Studio } from "./studio.js";
import { LIMITS } from "./tables.js";
import { BRUSHES, cropDrag, isForMatte, onPhoto } from "./tools.js";
import { type Box, contains, fractions, type Pair, WHOLE } from "./view.js";
import type { Stroke } from "./wasm.js";
import { given, photoOf, withPhoto, withSettings, type Work } from "./work.js";

/** How near a corner of the crop a drag must start to take hold of it, in CSS pixels. */
const REACH = 24;
/** How far a pointer may stray and still make a tap, in CSS pixels. A finger rolls a little. */
export const TAP_SLOP = 8;

/** What one pointer is doing. */
export interface Drag {
  move(to: Pair): void;
  end(): void;
}

const rounded = (value: number): number => Number(value.toFixed(4));

/** The lengths of the photo's top and of its side in the frame, given the map from its fractions to the frame. */
const sides = ({ a, b, c, d }: DOMMatrix): Pair => [Math.hypot(a, b), Math.hypot(c, d)];

/** The part of the photo that the picture is made from: the one that frames the subject, or else the crop. */
export function cropOf({ store: { work }, proofer: { proof } }: Studio): Box {
  const shown = isFramed(work) && proof && windowOf(work, proof);
  return shown ? onPhoto(shown) : givenCrop(work);
}

/** Starts to draw, move or resize the crop's box. `photo` is the map from fractions of the photo to the frame. */
export function startCrop(studio: Studio, at: Pair, photo: DOMMatrix): Drag {
  const [width, height] = sides(photo);
  const follow = cropDrag(cropOf(studio), fractions(at, photo), [REACH / width, REACH / height]);
  return {
    move: (to) => (studio.draftCrop = follow(fractions(to, photo))),
    end(): void {
      const crop = studio.draftCrop;
      if (crop) studio.change((work) => withCrop(work, crop));
    },
  };
}

/** The work with one more stroke on its photo. */
export function withStroke(work: Work, stroke: Stroke): Work {
  const next = withPhoto(work, (own) => {
    if (own.strokes.length >= LIMITS.strokes)
      throw new Error(`a photo can have no more than ${LIMITS.strokes} strokes`);
    return { ...own, strokes: [...own.strokes, stroke] };
  });
  if (work.engine !== "portrait") return next;
  // Whoever cuts a subject out means to see it cut out.
  const cutsOut = isForMatte(stroke.tool) && !stroke.alone && !given(work, "engine", "background");
  return withSettings(next, "engine", { subject: undefined, ...(cutsOut && { background: "none" }) });
}

/** Starts a stroke of the brush in hand. `map` takes fractions of the photo to the frame. */
export function startStroke(studio: Studio, at: Pair, map: DOMMatrix): Drag {
  const { strokeTool: tool, brush, scene, shelf, store } = studio;
  const points = [at];
  studio.draftStroke = { points, radius: brush };
  const end = (): void => {
    const stroke: Stroke = {
      tool,
      radius: rounded(brush / Math.max(...sides(map))),
      points: points.map((point) => fractions(point, map).map(rounded) as [number, number]),
    };
    if (!stroke.points.some((point) => contains(WHOLE, point))) return;
    const photo = photoOf(store.work);
    const place = fractions(at, map);
    const isTap = points.every(([x, y]) => Math.hypot(x - at[0], y - at[1]) <= TAP_SLOP);
    if (photo && isTap && isForMatte(tool) && scene.isAtHand && contains(WHOLE, place)) {
      stroke.object = uniqueName();
      scene.findObject(photo, place, stroke.object);
    }
    // An outline or a region that is being painted by hand must not change under the brush when the scene model comes.
    const holds = BRUSHES[studio.tool]?.isTinted && !stroke.object;
    studio.change((work) => withStroke(holds ? withPhoto(work, (own) => shelf.held(own)) : work, stroke));
  };
  return {
    move(to): void {
      const [x, y] = points.at(-1) ?? at;
      if (Math.hypot(to[0] - x, to[1] - y) > brush / 4) points.push(to);
    },
    end,
  };
}
