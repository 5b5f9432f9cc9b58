/** What a portrait must fetch for its options. This has to be known before any wasm has come. */

import type { Stage } from "../host/engine.js";

/** The cuts that give each material its own marks. */
export const DRAWN_CUT = /burin|stipple|woodcut|line/i;

function has(stage: Stage, name: string, pattern: RegExp): boolean {
  return pattern.test(stage.text(name) ?? "");
}

/** Whether the options ask for what only an analysis can give. */
export function wantsModels(stage: Stage): boolean {
  if (has(stage, "subject", /all/i)) return false;
  const namesModels = !has(stage, "models", /^\s*(built-in)?\s*$/i);
  return (
    namesModels ||
    has(stage, "cut", DRAWN_CUT) ||
    has(stage, "frame", /bust|head|subject/i) ||
    has(stage, "subject", /auto/i)
  );
}

/** Whether the options ask for more than the plain engine has. A video is never analysed or separated. */
export function wantsBurinEngine(stage: Stage): boolean {
  if (stage.value("source") instanceof HTMLVideoElement) return false;
  const hasInks = !has(stage, "inks", /^\s*(none)?\s*$/i);
  return hasInks || !!stage.value("analysis") || has(stage, "cut", DRAWN_CUT) || wantsModels(stage);
}
