/** Feeds the ASCII portrait's Rust engine from the page. This is fetched on first use. */

import { initSync, AsciiEngine } from "../generated/ascii.js";
import { ASCII_DEFAULTS } from "../generated/ascii-options.js";
import type { Engine, Stage } from "../host/engine.js";
import { sizeOf } from "../host/picture.js";
import { watchPointer } from "../host/pointer.js";
import { Slot } from "../host/slot.js";
import { setOptions, starter } from "../host/start.js";
import { Press } from "./press.js";
import { Switch } from "./switch.js";

const start = starter(new URL("ascii.wasm", import.meta.url), initSync);

/** Starts the wasm, and gives the means to make an engine. */
export const load = (): Promise<typeof create> => start().then(() => create);

function create(stage: Stage): Engine {
  const press = new Press(stage.canvas);
  const core = new AsciiEngine(press);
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
  let view: string | undefined;
  let clock = (): number => NaN;
  return {
    core,

    async configure(signal): Promise<number> {
      const nextView = (stage.text("view") ?? "photo").trim().toLowerCase();
      if (nextView !== "ascii" && nextView !== "photo") throw new Error("view must be ascii or photo");
      const nextClock = findClock(stage);
      const source = stage.value("source") ?? stage.text("src");
      const change = await photo.prepare(source, signal);
      // Bare pixels cannot be drawn at another size, and may be more than a canvas holds.
      const bitmap = source instanceof ImageData ? await createImageBitmap(source) : undefined;
      signal.throwIfAborted();
      change();
      setOptions(core, stage, ASCII_DEFAULTS);
      press.ramp = stage.text("ramp") ?? ASCII_DEFAULTS.ramp;
      press.picture = photo.picture instanceof ImageData ? bitmap : photo.picture;
      clock = nextClock;
      if (view !== nextView) control.choose((view = nextView) === "photo");
      core.input(NaN, NaN, false);
      listen({ ...stage, input }, signal);
      const reset = (): void => {
        core.repaint();
        redraw();
      };
      document.fonts.addEventListener("loadingdone", reset, { signal });
      stage.canvas.addEventListener("contextrestored", reset, { signal });
      const [width, height] = photo.picture ? sizeOf(photo.picture) : [1, 1];
      return width / height;
    },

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
        press.end();
      }
    },

    dispose(): void {
      for (const part of [photo, press, control]) part.dispose();
      core.free();
    },
  };
}

/** Passes on a fine pointer for the lens, and taps for the ring. */
function listen(stage: Stage, signal: AbortSignal): void {
  watchPointer(stage, signal);
  // A touch that scrolls is cancelled, and so never comes up.
  const tap = ({ pointerType, clientX, clientY }: PointerEvent): void => {
    const { left, top, width, height, bottom } = stage.canvas.getBoundingClientRect();
    if (pointerType === "touch" && clientY <= bottom)
      stage.input((clientX - left) / width, (clientY - top) / height, true);
  };
  stage.element.addEventListener("pointerup", tap, { signal, passive: true });
}

/** Reads the seconds since the `clock` element's animation began, or NaN if there is no clock. */
function findClock(stage: Stage): () => number {
  const selector = stage.text("clock");
  let keeper: Element | null;
  try {
    keeper = selector
      ? ((stage.element.getRootNode() as ParentNode).querySelector(selector) ?? document.querySelector(selector))
      : null;
  } catch (cause) {
    throw new Error("clock must be a CSS selector", { cause });
  }
  if (!keeper) return () => NaN;
  // An animation that has finished is no longer listed, and then the intro is late.
  const [animation] = keeper.getAnimations();
  return () =>
    animation ? (Number(document.timeline.currentTime) - Number(animation.startTime ?? NaN)) / 1000 : Infinity;
}
