/** Runs a portrait that has no analysis. This is fetched on first use. */

import { initSync, PortraitEngine } from "../generated/portrait.js";
import { pixelCanvas } from "../host/canvas.js";
import type { Engine, Stage } from "../host/engine.js";
import { starter } from "../host/start.js";
import { pictures } from "./pictures.js";

const start = starter(new URL("portrait.wasm", import.meta.url), initSync);

/** Starts the wasm, and gives the means to make an engine. */
export const load = (): Promise<typeof create> => start().then(() => create);

function create(stage: Stage): Engine {
  const core = new PortraitEngine(pixelCanvas(stage.canvas));
  const own = pictures(stage, core);
  return {
    core,
    configure: (signal) => own.open(signal).then(() => own.configure(signal)),
    draw(elapsed, still, skipIntro): number {
      own.feed(still);
      const next = core.draw(elapsed, still, skipIntro || own.photo() instanceof HTMLVideoElement);
      // These cuts are quick enough for one task.
      while (core.work());
      return next;
    },
    dispose: own.dispose,
  };
}
