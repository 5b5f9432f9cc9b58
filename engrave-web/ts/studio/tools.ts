/** What a pointer can do on the easel. */

import { LEAST_SIDE } from "./framing.js";
import { type Box, type Pair, within } from "./view.js";

/** Each brush: what it is for, also where a tap finds an object; and whether its work shows as a tint. */
export const BRUSHES: Record<string, { hint: string; tapHint?: string; isTinted: boolean }> = {
  lighten: { hint: "Paint where it is too dark.", isTinted: false },
  darken: { hint: "Paint where it is too light.", isTinted: false },
  comb: { hint: "Stroke the way that the lines should run.", isTinted: false },
  subject: {
    hint: "Paint across what is to be kept.",
    tapHint: "Tap an object to keep it, or paint a part.",
    isTinted: true,
  },
  background: {
    hint: "Paint across what is not the subject.",
    tapHint: "Tap an object to remove it, or paint a part.",
    isTinted: true,
  },
  skin: { hint: "Paint skin. It shows red.", isTinted: true },
  hair: { hint: "Paint hair. It shows yellow.", isTinted: true },
  cloth: { hint: "Paint cloth. It shows violet.", isTinted: true },
  material: { hint: "Choose a material in the key, and paint it.", isTinted: true },
};

/** Whether a tool adds to the subject or takes from it, and does nothing else. */
export const isForMatte = (tool: string): boolean => tool === "subject" || tool === "background";

/** Whether a tool is a brush. The others are `look`, `frame` and `crop`. */
export const paints = (tool: string): boolean => tool in BRUSHES;

/** The part of a box that lies on the photo. */
export function onPhoto([left, top, width, height]: Box): Box {
  const cut = (place: number): number => within(place, 0, 1);
  return [cut(left), cut(top), cut(left + width) - cut(left), cut(top + height) - cut(top)];
}

/**
 * What a drag that starts at a place makes of a crop, given where it has come to. It takes a corner that is within
 * `reach`, or moves the box, or else draws a new one. All are in fractions of the photo.
 */
export function cropDrag(crop: Box, [x, y]: Pair, reach: Pair): (to: Pair) => Box {
  const [left, top, width, height] = crop;
  const opposite = (at: number, start: number, length: number, reach: number): number | undefined =>
    Math.abs(at - start) < reach ? start + length : Math.abs(at - start - length) < reach ? start : undefined;
  const [farX, farY] = [opposite(x, left, width, reach[0]), opposite(y, top, height, reach[1])];
  const isCorner = farX !== undefined && farY !== undefined;
  if (!isCorner && width * height < 0.98 && x > left && x < left + width && y > top && y < top + height) {
    return ([toX, toY]) => [within(left + toX - x, 0, 1 - width), within(top + toY - y, 0, 1 - height), width, height];
  }
  const [fromX, fromY] = isCorner ? [farX, farY] : [x, y];
  return ([toX, toY]) => {
    const box = onPhoto([Math.min(fromX, toX), Math.min(fromY, toY), Math.abs(toX - fromX), Math.abs(toY - fromY)]);
    return Math.min(box[2], box[3]) < LEAST_SIDE ? crop : box;
  };
}
