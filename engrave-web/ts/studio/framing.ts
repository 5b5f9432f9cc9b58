/** Which part of its photo a picture shows. A portrait, a template and a picture in characters are framed alike. */

import { number } from "../generated/page.js";
import { type Box, mapped } from "./view.js";
import type { Description, Findings, Settings } from "./wasm.js";
import {
  given,
  ownSettings,
  type Part,
  photoOf,
  settingsOf,
  UNFRAMED,
  withOwnSettings,
  withSettings,
  type Work,
} from "./work.js";

/** The least side of a crop, in fractions of the photo. */
export const LEAST_SIDE = 0.03;

/** The part of a work that has the options of its photo. */
export const photoPart = ({ engine }: Work): Part => (engine === "sheet" ? "fields" : "engine");

/** The value that one of the photo's options has, in lower case; or nothing, if the picture has no such option. */
export function photoSetting(work: Work, name: string): string | undefined {
  const part = photoPart(work);
  const usual = settingsOf(work, part).find((setting) => setting.name === name)?.default;
  return usual && (given(work, part, name)?.trim().toLowerCase() || usual);
}

/** Whether the picture is framed round its heads or its subject. */
export const isFramed = (work: Work): boolean => (photoSetting(work, "frame") ?? "photo") !== "photo";

/** The work with some of the photo's options set, which need what the models find. */
export function withPhotoSettings(work: Work, settings: Readonly<Record<string, string | undefined>>): Work {
  const looking = work.engine === "portrait" ? withSettings(work, "engine", { subject: undefined }) : work;
  return withSettings(looking, photoPart(work), settings);
}

/** The work with some options of framing set. In a set, they are for the photo on the easel alone. */
export function withFraming(work: Work, settings: Settings): Work {
  if (work.photos.length === 1) return withSettings(work, photoPart(work), settings);
  return withOwnSettings(work, { ...ownSettings(work), ...settings });
}

/** The work framed afresh, round one head if `face` counts that from the left. Only its turn is kept. */
export function withFrame(work: Work, frame: string, face?: number): Work {
  const isKept = ([name]: [string, string]): boolean => name !== "crop" && !(name in UNFRAMED);
  const bare = withOwnSettings(work, Object.fromEntries(Object.entries(ownSettings(work)).filter(isKept)));
  if (work.engine === "ascii") return bare;
  const looking = frame === "photo" ? bare : withPhotoSettings(bare, {});
  const chosen = { frame, ...(face && { face: String(face) }) };
  if (work.photos.length === 1) {
    const unset = { face: undefined, zoom: undefined, position: undefined, crop: undefined };
    return withSettings(looking, photoPart(work), { ...unset, ...chosen });
  }
  const isShared = ([name]: [string, string]): boolean => given(looking, photoPart(work), name) !== undefined;
  return withFraming(looking, { ...Object.fromEntries(Object.entries(UNFRAMED).filter(isShared)), ...chosen });
}

/** The work with every photo of its set in the frame of the one on the easel. Each keeps its turn. */
export function withFrameForAll(work: Work): Work {
  const frame = photoSetting(work, "frame");
  const zoom = given(work, photoPart(work), "zoom");
  const photos = work.photos.flatMap((photo) => withFrame({ ...work, photos: [photo], current: 0 }, "photo").photos);
  return { ...withSettings({ ...work, photos: [] }, photoPart(work), { frame, zoom }), photos };
}

/** The work with the photo on the easel cropped by hand, and so no longer framed. Any others stay framed. */
export function withCrop(work: Work, box: Box): Work {
  const isUndone = ([name, usual]: [string, string]): boolean =>
    work.engine !== "ascii" &&
    (photoSetting(work, name) !== usual || (name === "frame" && given(work, photoPart(work), name) !== undefined));
  const undone = Object.fromEntries(Object.entries(UNFRAMED).filter(isUndone));
  const crop = box.map((share) => Number(share.toFixed(4))).join(",");
  return withOwnSettings(work, { ...ownSettings(work), ...undone, crop });
}

/** How far the photo is turned clockwise, in degrees. */
export const turnOf = (work: Work): number => number(photoSetting(work, "rotate") ?? "") ?? 0;

/** The heads in the order that the option `face` counts them: from the left, once the photo is turned. */
export function headsInOrder(work: Work, { heads }: Findings): Findings["heads"] {
  const turn = new DOMMatrix().rotate(turnOf(work));
  const across = ({ box }: Findings["heads"][number]): number => {
    const [left, , width] = mapped(box, turn);
    return left + width / 2;
  };
  return heads.toSorted((one, other) => across(one) - across(other));
}

/** The part of the photo that a proof shows, in fractions of the photo. It may reach past the photo. */
export function windowOf(work: Work, { photo, picture }: Description): Box | undefined {
  if (!photo || !picture || !photoOf(work)) return undefined;
  if (turnOf(work) % 90 === 0 || isFramed(work)) return mapped(picture.box, new DOMMatrix(photo.matrix).inverse());
  // Between quarter turns the picture is a slanted part of its crop, so it is the crop that is moved.
  return givenCrop(work);
}

/** The photo's crop. */
export function givenCrop(work: Work): Box {
  const words = photoSetting(work, "crop")?.match(/[^\s,]+/g) ?? [];
  const [left = 0, top = 0, width = 1, height = 1] = words.map((word) => number(word));
  return [left, top, width, height];
}

/** The nearest box of the same shape that lies on the photo, and is large enough for a crop. */
export function keptOnPhoto([left, top, width, height]: Box): Box {
  const scale = Math.min(Math.max(LEAST_SIDE / Math.min(width, height), 1), 1 / Math.max(width, height));
  const along = (start: number, length: number): number =>
    Math.max(Math.min(start + (length * (1 - scale)) / 2, 1 - length * scale), 0);
  return [along(left, width), along(top, height), width * scale, height * scale];
}
