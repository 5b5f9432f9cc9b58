/** Feeds the portrait's Rust engine from the page. This is fetched on first use. */

import { initSync, PortraitEngine } from "../generated/portrait.js";
import { PORTRAIT_DEFAULTS } from "../generated/portrait-options.js";
import type { Engine, Natural, Stage } from "../host/engine.js";
import { naturalWidth, sizeOf } from "../host/picture.js";
import { watchPointer } from "../host/pointer.js";
import { pixelCanvas } from "../host/canvas.js";
import { Slot } from "../host/slot.js";
import { setOptions, starter } from "../host/start.js";

const start = starter(new URL("portrait.wasm", import.meta.url), initSync);

/** Starts the wasm, and gives the means to make an engine. */
export const load = (): Promise<typeof create> => start().then(() => create);

function create(stage: Stage): Engine {
  const core = new PortraitEngine(pixelCanvas(stage.canvas));
  const photo = new Slot(stage);
  const slots = [photo, new Slot(stage), new Slot(stage)];
  return {
    core,

    async configure(signal): Promise<Natural> {
      const sources = [stage.value("source") ?? stage.text("src"), stage.value("guide"), stage.value("depth")];
      const revisions = ["source", "guide", "depth"].map((name) => stage.revision(name));
      const changes = await Promise.all(
        slots.map((slot, index) => slot.prepare(sources[index], revisions[index] ?? 0, signal)),
      );
      signal.throwIfAborted();
      for (const change of changes) change();
      setOptions(core, stage, PORTRAIT_DEFAULTS);
      const size = photo.picture ? sizeOf(photo.picture) : ([1, 1] as const);
      const aspect = core.aspect(...size);
      slots.forEach(({ picture }, index) => {
        if (picture) PortraitEngine.check(index, ...sizeOf(picture), ...size);
      });
      if (stage.value("loupe")) watchPointer(stage, signal);
      else core.input(NaN, NaN, false);
      return { width: core.cropped(photo.picture ? naturalWidth(photo.picture) : 1), aspect };
    },

    draw(elapsed, still, skipIntro): number {
      slots.forEach((slot, index) => {
        slot.feed(still, core.useful.bind(core), core.picture.bind(core, index));
      });
      return core.draw(elapsed, still, skipIntro || photo.picture instanceof HTMLVideoElement);
    },

    dispose(): void {
      for (const slot of slots) slot.dispose();
      core.free();
    },
  };
}
