/** Joins the ornament's Rust engine to the page. This is fetched on first use. */

import { initSync, OrnamentEngine } from "../generated/ornament.js";
import { ORNAMENT_DEFAULTS } from "../generated/ornament-options.js";
import { pixelCanvas } from "../host/canvas.js";
import { Engagement } from "../host/engagement.js";
import type { Engine, Natural, Stage } from "../host/engine.js";
import { setOptions, starter } from "../host/start.js";

const start = starter(new URL("ornament.wasm", import.meta.url), initSync);

/** Starts the wasm, and gives the means to make an engine. */
export const load = (): Promise<typeof create> => start().then(() => create);

function create(stage: Stage): Engine {
  const core = new OrnamentEngine(pixelCanvas(stage.canvas));
  const engagement = new Engagement(stage);
  return {
    core,
    configure(): Promise<Natural> {
      setOptions(core, stage, ORNAMENT_DEFAULTS);
      return Promise.resolve({ width: core.aspect() > 1 ? 600 : 300, aspect: core.aspect() });
    },
    shown(): void {
      engagement.refresh();
    },
    draw: (elapsed, still, skipIntro) => core.draw(elapsed, still, skipIntro),
    dispose(): void {
      engagement.dispose();
      core.free();
    },
  };
}
