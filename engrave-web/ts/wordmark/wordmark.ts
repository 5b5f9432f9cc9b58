/** Feeds the wordmark's Rust engine from the page. This is fetched on first use. */

import { initSync, WordmarkEngine } from "../generated/wordmark.js";
import { WORDMARK_DEFAULTS } from "../generated/wordmark-options.js";
import type { Engine, Natural, Stage } from "../host/engine.js";
import { open, type Picture, Reader, sizeOf } from "../host/picture.js";
import { watchPointer } from "../host/pointer.js";
import { setOptions, starter } from "../host/start.js";
import { controlOf } from "../host/tree.js";
import { pathCanvas } from "./path-canvas.js";
import { watchInput } from "./input.js";
import { MASK_PIXELS, Typesetter } from "./type.js";

/** The height that it takes when CSS gives it no size, in CSS pixels: enough to show its lines. */
const NATURAL_HEIGHT = 100;

const start = starter(new URL("wordmark.wasm", import.meta.url), initSync);

/** Starts the wasm, and gives the means to make an engine. */
export const load = (): Promise<typeof create> => start().then(() => create);

/** A logo's pixels. It may have wide margins, so it is read larger than a word is set. */
function read(logo: Picture): ImageData {
  const [width, height] = sizeOf(logo);
  return new Reader().read(logo, Math.min(1, Math.sqrt((2 * MASK_PIXELS) / (width * height))));
}

function create(stage: Stage): Engine {
  const core = new WordmarkEngine(pathCanvas(stage.canvas));
  const typesetter = new Typesetter(stage);
  /** The logo's address or the word's signature, of the shape that the engine holds. */
  let held: string | undefined;
  let listening = new AbortController();
  let arrangement: [isTorch: boolean, control: Element | undefined] | undefined;

  // Listeners outlast a change of options, so the lamp stays in the hand and the slider keeps focus.
  const listen = (isTorch: boolean): void => {
    const control = controlOf(stage.element);
    if (arrangement?.[0] === isTorch && arrangement[1] === control) return;
    arrangement = [isTorch, control];
    listening.abort();
    const { signal } = (listening = new AbortController());
    let isOver = false;
    const input = (x: number, y: number): void => {
      // Only a pointer that has been over the picture takes the lamp away when it leaves.
      if (isOver || !Number.isNaN(x)) stage.input(x, y);
      isOver = !Number.isNaN(x);
    };
    // A finger leaves the lamp where it lifts, so it is not followed as a pointer is.
    watchPointer({ ...stage, input }, signal, false);
    watchInput(stage, isTorch, core.aim.bind(core), signal);
  };

  return {
    core,

    async configure(signal): Promise<Natural> {
      const src = stage.text("src") ?? "";
      await typesetter.load(src ? "" : (stage.text("text") ?? ""));
      const logo = src && src !== held ? await open(src, signal) : undefined;
      signal.throwIfAborted();
      setOptions(core, stage, WORDMARK_DEFAULTS);
      const wanted = src || typesetter.signature();
      if (wanted !== held) {
        const { data, width, height } = logo ? read(logo) : typesetter.draw();
        core.picture(new Uint8Array(data.buffer), width, height);
        held = wanted;
      }
      listen(!!stage.value("torch"));
      const aspect = core.aspect();
      return { width: NATURAL_HEIGHT * aspect, aspect };
    },

    shown(): void {
      // It may have been moved into a link, or out of one.
      if (arrangement) listen(arrangement[0]);
    },

    restyled: typesetter.check,

    draw: core.draw.bind(core),

    dispose(): void {
      listening.abort();
      typesetter.dispose();
      core.free();
    },
  };
}
