/** The jobs of the thumbnails that show one cut or one background. */

import { photoSetting } from "./framing.js";
import { jobOf } from "./jobs.js";
import type { Studio } from "./studio.js";
import type { Job, Settings } from "./wasm.js";
import { BLANK, photoOf, withSettings } from "./work.js";

/** A thumbnail is cut at this width and height, so that it has few lines and each can be seen. */
const SIDE = "170";
/** The pitches that suit that size, for the cuts that would not choose one. */
const PITCHES: Settings = { banknote: "2.6", rows: "3", spiral: "3.6" };

/** A small square of the photo on the easel, in the work's cut and background unless `changes` give others. */
export function swatchJob(studio: Studio, changes: Settings): Job {
  const { work } = studio.store;
  const photo = photoOf(work);
  const kept = ["cut", "background", "rotate", "face"].map((name) => [name, photoSetting(work, name)] as const);
  const options = { ...Object.fromEntries(kept), ...changes };
  const small = withSettings(withSettings(BLANK, "output", { width: SIDE, height: SIDE }), "engine", {
    ...options,
    pitch: PITCHES[options.cut ?? ""],
  });
  return jobOf(small, photo ? [studio.shelf.withFindings({ ...photo, options: {}, framing: {} })] : []);
}
