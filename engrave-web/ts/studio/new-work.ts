/** What a new photo takes from the last work. */

import { isSample } from "./sample.js";
import type { Photo, Settings } from "./wasm.js";
import { given, takesPhoto, withSettings, type Work } from "./work.js";

/** The settings that a new photo does not take from the last. A template's `photo` leaves the photo out. */
const OF_ONE_PHOTO = ["face", "rotate", "crop", "photo"];

/** What makes the portraits of a set alike. A lone photo that follows a set does not take these. */
const OF_SET: Settings = { frame: "head", background: "ruled" };

/** A new work on a photo, with the settings of the last. A set is framed alike, unless the visitor has chosen otherwise. */
export function workOn(photo: Photo, last: Work, isSet: boolean): Work {
  const { linkCrop, ...inherited } = last;
  const takesLinkCrop = !isSet && linkCrop !== undefined && isSample(last) && last.photos[0]?.options.crop === linkCrop;
  const work = {
    ...inherited,
    settings: mapValues(last.settings, (settings) => without(settings, isSample(last) ? ["photo"] : OF_ONE_PHOTO)),
    engine: takesPhoto(last) || last.engine === "sheet" ? last.engine : "portrait",
    photos: [takesLinkCrop ? { ...photo, options: { crop: linkCrop } } : photo],
    current: 0,
  };
  if (work.engine !== "portrait") return work;
  const alike = Object.entries(OF_SET);
  if (isSet) {
    const missing = alike.filter(([name]) => given(work, "engine", name) === undefined);
    return withSettings(work, "engine", { ...Object.fromEntries(missing), subject: undefined });
  }
  const unset = alike.filter(([name, text]) => last.photos.length > 1 && given(work, "engine", name) === text);
  return withSettings(work, "engine", Object.fromEntries(unset.map(([name]) => [name, undefined])));
}

function without(settings: Settings, names: string[]): Settings {
  return Object.fromEntries(Object.entries(settings).filter(([name]) => !names.includes(name)));
}

/** A record with each value mapped. */
export function mapValues<From, To>(
  record: Readonly<Record<string, From>>,
  map: (value: From) => To,
): Record<string, To> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, map(value)]));
}
