/** Feeds the ASCII portrait's Rust engine from the page. This is fetched on first use. */

import { initSync, AsciiEngine } from "../generated/ascii.js";
import { ASCII_DEFAULTS } from "../generated/ascii-options.js";
import type { Engine, Natural, Stage } from "../host/engine.js";
import { watchFont } from "../host/font.js";
import { naturalWidth, sizeOf } from "../host/picture.js";
import { watchPointer, watchTaps } from "../host/pointer.js";
import { Slot } from "../host/slot.js";
import { setOptions, starter } from "../host/start.js";
import { TextCanvas } from "./text-canvas.js";
import { Switch } from "./switch.js";

const start = starter(new URL("ascii.wasm", import.meta.url), initSync);

/** Starts the wasm, and gives the means to make an engine. */
export const load = (): Promise<typeof create> => start().then(() => create);

function create(stage: Stage): Engine {
  const textCanvas = new TextCanvas(stage);
  const core = new AsciiEngine(textCanvas);
  const photo = new Slot(stage);
  let isStill = false;
  const input: Stage["input"] = (x, y, isTap) => {
    if (!isStill) stage.input(x, y, isTap);
  };
  // `wake` asks for nothing on a still page, but input does.
  const redraw = (): void => {
    if (isStill) stage.input(NaN, NaN);
    else stage.wake();
  };
  const control = new Switch(stage.element, redraw);
  const life = new AbortController();
  let font = "";
  const checkFont = (): void => {
    if (life.signal.aborted) return;
    const was = font;
    font = textCanvas.fontSignature();
    if (was && was !== font) stage.repaint();
    // WebKit fires no event when a font has loaded, and one of the same size leaves the probe as it is.
    if (was !== font) void textCanvas.loadFont().then(checkFont);
  };
  watchFont(stage, checkFont, life.signal).textContent = "0@";
  let viewRevision: number | undefined;
  let clock = (): number => NaN;
  return {
    core,

    async configure(signal): Promise<Natural> {
      const view = (stage.text("view") ?? "photo").trim().toLowerCase();
      if (view !== "ascii" && view !== "photo") throw new Error("view must be ascii or photo");
      const nextClock = findClock(stage);
      const source = stage.value("source") ?? stage.text("src");
      const change = await photo.prepare(source, stage.revision("source"), signal);
      // Bare pixels cannot be drawn at another size, and may be more than a canvas holds.
      const bitmap = source instanceof ImageData ? await createImageBitmap(source) : undefined;
      signal.throwIfAborted();
      change();
      setOptions(core, stage, ASCII_DEFAULTS);
      textCanvas.ramp = stage.text("ramp") ?? ASCII_DEFAULTS.ramp;
      textCanvas.picture = photo.picture instanceof ImageData ? bitmap : photo.picture;
      clock = nextClock;
      if (viewRevision !== stage.revision("view")) control.choose(view === "photo");
      viewRevision = stage.revision("view");
      core.input(NaN, NaN, false);
      watchPointer({ ...stage, input }, signal);
      // A touch that scrolls is cancelled, and so never comes up.
      watchTaps({ ...stage, input }, ["pointerup"], signal);
      checkFont();
      const [width, height] = photo.picture ? sizeOf(photo.picture) : [1, 1];
      const [across = 1, down = 1] = core.cropped();
      return {
        width: across * (photo.picture ? naturalWidth(photo.picture) : 1),
        aspect: (across * width) / (down * height),
      };
    },

    restyled: checkFont,

    shown(): void {
      control.locate();
    },

    draw(elapsed, still, skipIntro): number {
      isStill = still;
      photo.feed(still, core.useful.bind(core), core.picture.bind(core));
      core.turn(control.wantsPhoto);
      core.clock(clock());
      try {
        const next = core.draw(elapsed, still, skipIntro);
        control.show(core.share());
        return next;
      } finally {
        textCanvas.end();
      }
    },

    dispose(): void {
      life.abort();
      for (const part of [photo, textCanvas, control]) part.dispose();
      core.free();
    },
  };
}

/** Reads the seconds since the `clock` element's animation began, or NaN if there is no clock. */
function findClock(stage: Stage): () => number {
  const selector = stage.text("clock");
  let keeper: Element | null;
  try {
    keeper = selector
      ? ((stage.element.getRootNode() as ParentNode).querySelector(selector) ??
        stage.element.ownerDocument.querySelector(selector))
      : null;
  } catch (cause) {
    throw new Error("clock must be a CSS selector", { cause });
  }
  if (!keeper) return () => NaN;
  // An animation that has finished is no longer listed, and then the intro is late.
  const [animation] = keeper.getAnimations();
  return () =>
    animation
      ? (Number(stage.element.ownerDocument.timeline.currentTime) - Number(animation.startTime ?? NaN)) / 1000
      : Infinity;
}
