/** Joins the plates' Rust engine to the page. This is fetched on first use. */

import { initSync, PlateEngine } from "../generated/plate.js";
import { PLATE_DEFAULTS } from "../generated/plate-options.js";
import { Engagement } from "../host/engagement.js";
import type { Engine, Kind, Natural, Stage } from "../host/engine.js";
import { setOptions, starter } from "../host/start.js";
import { PathGroup } from "./path-group.js";

const start = starter(new URL("plate.wasm", import.meta.url), initSync);

/** Starts the wasm, and gives the means to make an engine, which keeps `kind`'s label up to date. */
export const load = (kind: Kind): Promise<(stage: Stage) => Engine> =>
  start().then(() => (stage) => create(stage, kind));

function create(stage: Stage, kind: Kind): Engine {
  const [still, moving] = [new PathGroup().withPaper(), new PathGroup()];
  const core = new PlateEngine(still, moving);
  const engagement = new Engagement(stage);
  stage.canvas.after(still.svg, moving.svg);
  return {
    core,

    configure(): Promise<Natural> {
      setOptions(core, stage, PLATE_DEFAULTS);
      kind.label = core.label() as string;
      return Promise.resolve(kind.natural);
    },

    shown(): void {
      engagement.refresh();
    },

    draw(elapsed, isStill, skipIntro): number {
      const next = core.draw(elapsed, isStill, skipIntro);
      // On a compositing layer of its own, what moves does not have the rest painted again.
      moving.svg.style.willChange = next < Infinity ? "transform" : "";
      return next;
    },

    dispose(): void {
      engagement.dispose();
      for (const { svg } of [still, moving]) svg.remove();
      core.free();
    },
  };
}
