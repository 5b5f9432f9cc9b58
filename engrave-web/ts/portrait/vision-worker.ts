/** Runs the models on one photo, off the page's thread. */

import { analyse, initSync } from "../generated/vision.js";
import type { Question } from "./vision.js";

addEventListener("message", ({ data: { module, pixels } }: MessageEvent<Question>) => {
  try {
    initSync({ module });
    postMessage(analyse(new Uint8Array(pixels.data.buffer), pixels.width, pixels.height));
  } catch (cause) {
    postMessage(String(cause));
  }
});
