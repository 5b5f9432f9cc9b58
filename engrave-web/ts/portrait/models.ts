import type { Stage } from "../host/engine.js";

/** Whether a portrait's options ask for what only an analysis can give. */
export function wantsModels(stage: Stage): boolean {
  const has = (name: string, word: RegExp): boolean => word.test(stage.text(name) ?? "");
  return !has("subject", /all/i) && (has("cut", /burin/i) || has("frame", /bust|head/i) || has("subject", /auto/i));
}
