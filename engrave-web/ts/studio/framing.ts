/** Which part of its photo a picture shows. A portrait, a template and a picture in characters are framed alike. */

import { number } from "../generated/page.js";
import { type Box, mapped, within } from "./view.js";
import type { Description, Findings, Settings } from "./wasm.js";
import { given, type Part, photoOf, settingsOf, UNFRAMED, withPhoto, withSettings, type Work } from "./work.js";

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

/**
 * The work with some options of framing set, or left alone again. They are for the photo on the easel alone, and hold in
 * whatever is made of it.
 */
export function withFraming(work: Work, settings: Readonly<Record<string, string | undefined>>): Work {
  const framed = (own: Settings = {}): Settings =>
    Object.fromEntries(Object.entries({ ...own, ...settings }).flatMap(([name, text]) => (text ? [[name, text]] : [])));
  return withPhoto(work, (photo) => ({ ...photo, options: framed(photo.options), framing: framed(photo.framing) }));
}

/** The options that undo all framing of the photo on the easel, but for its turn. */
function unframed(work: Work): Record<string, string | undefined> {
  const shared = { ...work, photos: [] };
  const undone = Object.entries({ ...UNFRAMED, crop: "0,0,1,1" }).map(([name, usual]): [string, string | undefined] => [
    name,
    work.engine !== "ascii" && given(shared, photoPart(work), name) !== undefined ? usual : undefined,
  ]);
  return Object.fromEntries(undone);
}

/** The work framed afresh, round one head if `face` counts that from the left. */
export function withFrame(work: Work, frame: string, face?: number): Work {
  const looking = frame === "photo" ? work : withPhotoSettings(work, {});
  return withFraming(looking, { ...unframed(work), frame, ...(face && { face: String(face) }) });
}

/** The work with every photo of its set in the frame of the one on the easel, and at its zoom. */
export function withFrameForAll(work: Work): Work {
  const alike = { ...unframed(work), frame: photoSetting(work, "frame"), zoom: given(work, photoPart(work), "zoom") };
  return {
    ...work,
    photos: work.photos.flatMap((photo) => withFraming({ ...work, photos: [photo], current: 0 }, alike).photos),
  };
}

/** The work with the photo on the easel cropped by hand, and so no longer framed. Any others stay framed. */
export function withCrop(work: Work, box: Box): Work {
  return withFraming(work, { ...unframed(work), frame: "photo", crop: listed(box) });
}

/** Some fractions, as an option takes them. */
export const listed = (shares: readonly number[]): string => shares.map((share) => Number(share.toFixed(4))).join(",");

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
  const scale = within(LEAST_SIDE / Math.min(width, height), 1, 1 / Math.max(width, height));
  const along = (start: number, length: number): number =>
    Math.max(Math.min(start + (length * (1 - scale)) / 2, 1 - length * scale), 0);
  return [along(left, width), along(top, height), width * scale, height * scale];
}
