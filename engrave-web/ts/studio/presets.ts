/** Some good places for a portrait to start from. */

import type { Settings } from "./wasm.js";
import { given, isPhysical, photoOf, withSetting, withSettings, type Work } from "./work.js";

/** Each one's options, and its ink and paper. A pitch is for a picture 800 pixels wide. */
export const PRESETS: Record<string, Settings> = {
  burin: {},
  cameo: { frame: "bust", background: "ruled", vignette: "0.3" },
  vignette: { fade: "0.3" },
  banknote: { cut: "banknote" },
  stamp: { cut: "banknote", pitch: "4", vignette: "0.3", relief: "1.3", ink: "#1d4a3c", paper: "#f4efdc" },
  spiral: { cut: "spiral", pitch: "6" },
  newsprint: { cut: "rows", pitch: "4.5", contrast: "1.15" },
  stipple: { cut: "stipple", frame: "bust" },
  woodcut: { cut: "woodcut", ink: "#3a1c12", paper: "#f1e4c8" },
  line: { cut: "line" },
  night: { pitch: "3.6", vignette: "0.4", ink: "#f2e6c4", paper: "#11141c" },
};

/** The work with a preset applied. A press, a pen or a laser chooses its own pitch. */
export function withPreset(work: Work, name: string): Work {
  const { ink, paper, pitch, ...options } = PRESETS[name] ?? {};
  // A set stays matched, and what was cut out by hand stays cut out.
  const before = work.settings.portrait ?? {};
  const isCutOut = before.background === "none" && !!photoOf(work)?.strokes.length;
  const frame = work.photos.length > 1 ? before.frame : undefined;
  const background = work.photos.length > 1 || isCutOut ? before.background : undefined;
  // Which head it is, and which way up the photo goes, are no part of a look.
  const { face, rotate } = before;
  const cleared = { ...work, engine: "portrait", settings: { ...work.settings, portrait: {} } };
  const styled = withSettings({ ...cleared, photos: [] }, "engine", {
    frame,
    face: (options.frame ?? frame) ? face : undefined,
    rotate,
    background,
    ...options,
    pitch: isPhysical(work) ? undefined : pitch,
  });
  // A photo that was cropped by hand stays so, unless it is the only one and the preset has a frame.
  const withPhotos = { ...styled, photos: work.photos };
  const isReframed = options.frame !== undefined && work.photos.length === 1;
  const framed = isReframed ? withSetting(withPhotos, "engine", "frame", options.frame) : withPhotos;
  // Pens, a material and a separation's inks are things that the visitor owns, and are no part of a look.
  const keepsColours = ["plotter", "laser"].includes(work.destination) || given(framed, "output", "inks") !== undefined;
  return keepsColours ? framed : withSettings(framed, "output", { ink, paper });
}
