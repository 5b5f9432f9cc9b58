/** Feeds the Rust engine of the mountains and the sea from the page. This is fetched on first use. */

import { initSync, TerrainEngine } from "../generated/terrain.js";
import type { Engine, Natural, Stage } from "../host/engine.js";
import { watchPointer, watchTaps } from "../host/pointer.js";
import { pixelCanvas } from "../host/canvas.js";
import { type Defaults, setOptions, starter } from "../host/start.js";
import { windowOf } from "../host/tree.js";
import { Gpu } from "./gpu.js";

const start = starter(new URL("terrain.wasm", import.meta.url), initSync);

/** Starts the wasm, and gives the means to make an engine: of mountains, if it has a seed. */
export function load(defaults: Defaults, natural: Natural): Promise<(stage: Stage) => Engine> {
  return start().then(() => (stage) => {
    const gpu = new Gpu(stage, TerrainEngine.uniforms());
    const core = new TerrainEngine(pixelCanvas(stage.canvas), gpu);
    const wake = (): void => {
      core.wake();
      if (isAsleep) stage.wake();
    };
    let isAsleep = false;
    let timeRevision = 0;
    return {
      core,

      configure(signal): Promise<Natural> {
        setOptions(core, stage, defaults);
        if (timeRevision !== stage.revision("time")) core.rewind();
        timeRevision = stage.revision("time");
        if ("seed" in defaults) {
          const peaks = stage.value("peaks");
          core.mountains(peaks && typeof peaks === "object" ? JSON.stringify(peaks) : stage.text("peaks"));
        } else {
          watchTaps(stage, ["pointerdown"], signal);
        }
        gpu.use(core.shader());
        watchPointer(stage, signal);
        for (const type of ["pointermove", "pointerdown", "scroll", "visibilitychange"]) {
          windowOf(stage.element).addEventListener(type, wake, { signal, passive: true, capture: true });
        }
        return Promise.resolve(natural);
      },

      draw(elapsed, still, skipIntro): number {
        const next = core.draw(elapsed, still, skipIntro);
        isAsleep = next === Infinity && !gpu.isStill;
        return next;
      },

      shown(isShown): void {
        gpu.shown(isShown);
      },

      dispose(): void {
        gpu.release();
        core.free();
      },
    };
  });
}
