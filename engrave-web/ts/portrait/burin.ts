/** Runs a portrait that has an analysis, the burin cut or several inks, in short tasks. This is fetched on first use. */

import { initSync, PortraitEngine } from "../generated/burin.js";
import { context2d, pixelCanvas } from "../host/canvas.js";
import type { Engine, Natural, Stage } from "../host/engine.js";
import { starter } from "../host/start.js";
import { Analyses } from "./analyses.js";
import { pictures } from "./pictures.js";

/** No new piece of work is begun in a task that has run for this many milliseconds. */
const SLICE = 8;

const start = starter(new URL("burin.wasm", import.meta.url), initSync);

/** Starts the wasm, and gives the means to make an engine. */
export const load = (): Promise<typeof create> => start().then(() => create);

function create(stage: Stage): Engine {
  const { canvas } = stage;
  const core = new PortraitEngine(pixelCanvas(canvas));
  const own = pictures(stage, core);
  const analyses = new Analyses(stage);
  let analysis: Uint8Array | undefined;
  // A timer would wait for 4 ms, and for a second in a hidden tab.
  const { port1: receiver, port2: sender } = new MessageChannel();
  let [isWaiting, isOwnTask] = [false, false];
  receiver.onmessage = (): void => {
    [isWaiting, isOwnTask] = [false, true];
    stage.proceed();
    isOwnTask = false;
  };
  /** The last finished picture, which is stretched over the canvas while the one for a new size is cut. */
  let standIn: HTMLCanvasElement | undefined;
  let isCleared = false;
  return {
    core,
    async configure(signal): Promise<Natural> {
      // The analysis is fetched beside the photo, and its failure is heard of below.
      const given = analyses.given();
      await own.open(signal);
      const stored = await (given ?? analyses.found(own.photo(), signal));
      signal.throwIfAborted();
      try {
        if (stored !== analysis) core.analysis(stored);
      } catch (cause) {
        analyses.discardGiven();
        throw cause;
      }
      analysis = stored;
      core.set_inks(stage.text("inks") ?? "");
      return own.configure(signal);
    },
    resizing(): void {
      isCleared = true;
      if (standIn || canvas.width * canvas.height === 0) return;
      standIn = Object.assign(document.createElement("canvas"), { width: canvas.width, height: canvas.height });
      context2d(standIn).drawImage(canvas, 0, 0);
    },
    draw(elapsed, still, skipIntro): number {
      const started = performance.now();
      if (standIn && isCleared) context2d(canvas).drawImage(standIn, 0, 0, canvas.width, canvas.height);
      isCleared = false;
      own.feed(still);
      const next = core.draw(elapsed, still, skipIntro);
      // A new picture's work starts in a task of its own, since this one has laid the page out or read the photo.
      const deadline = stage.isPrinting() ? Infinity : isOwnTask || core.is_shown() ? started + SLICE : 0;
      let hasMore = true;
      while (hasMore && performance.now() < deadline) hasMore = core.work();
      if (!core.is_shown()) {
        if (!isWaiting) sender.postMessage(null);
        isWaiting = true;
        return NaN;
      }
      standIn = undefined;
      return hasMore ? 0 : next;
    },
    dispose(): void {
      receiver.close();
      own.dispose();
    },
  };
}
