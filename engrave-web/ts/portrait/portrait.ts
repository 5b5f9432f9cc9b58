/** Feeds the portrait's Rust engine from the page. This is fetched on first use. */

import init, { PortraitEngine } from "../generated/portrait.js";
import { PORTRAIT_DEFAULTS } from "../generated/portrait-options.js";
import { type Engine, type Stage, starter } from "../host/engine.js";
import { sizeOf } from "../host/picture.js";
import { Slot } from "../host/slot.js";

const start = starter(() => init({ module_or_path: new URL("portrait.wasm", import.meta.url) }));

/** Starts the wasm, and gives the means to make an engine. */
export async function load(): Promise<(stage: Stage) => Engine> {
  await start();
  return create;
}

function create(stage: Stage): Engine {
  const context = stage.canvas.getContext("2d");
  if (!context) throw new Error("this browser has no 2D canvas");
  const core = new PortraitEngine(context);
  const photo = new Slot(stage);
  const slots = [photo, new Slot(stage), new Slot(stage)];
  return {
    core,

    async configure(signal) {
      const sources = [stage.value("source") ?? stage.text("src"), stage.value("guide"), stage.value("depth")];
      const changes = await Promise.all(slots.map((slot, index) => slot.prepare(sources[index], signal)));
      signal.throwIfAborted();
      for (const change of changes) change();
      for (const [name, fallback] of Object.entries(PORTRAIT_DEFAULTS)) core.set(name, stage.text(name) ?? String(fallback));
      const size = photo.picture ? sizeOf(photo.picture) : ([1, 1] as const);
      slots.forEach(({ picture }, index) => {
        if (picture) PortraitEngine.check(index, ...sizeOf(picture), ...size);
      });
      return { aspect: core.aspect(...size), pointer: !!stage.value("loupe") };
    },

    draw(elapsed, still, skipIntro) {
      slots.forEach((slot, index) => {
        slot.feed(still, core.useful.bind(core), core.picture.bind(core, index));
      });
      return core.draw(elapsed, still, skipIntro || photo.picture instanceof HTMLVideoElement);
    },

    dispose() {
      for (const slot of slots) slot.dispose();
      core.free();
    },
  };
}
