/** The life of an element while it is in a document: size, colour, time, pointer and visibility. */

import { cancel, schedule } from "./clock.js";
import type { Engine, Kind, Stage } from "./engine.js";
import { isStill, watchPage } from "./page.js";

import type { Shadow, Surface } from "./shadow.js";

/** How far outside the viewport an element starts to load. */
const NEAR = "300px";
/** The time that the first frame after a rest counts for, in seconds. */
const ONE_FRAME = 1 / 60;

/** The element, as its mount sees it. */
export interface Owner {
  readonly element: HTMLElement;
  readonly kind: Kind;
  readonly shadow: Shadow;
  readonly options: Pick<Stage, "text" | "value" | "invalidate">;
  /** Whether the visitor has seen the picture already, in any form. */
  seen: boolean;
  hasFallback(): boolean;
  shaped(aspect: number): void;
  drawn(): void;
  failed(cause: unknown): void;
}

/** Runs one engine for one element. */
export class Mount {
  readonly #owner: Owner;
  readonly #stage: Stage;
  readonly #life = new AbortController();
  /** Aborts when the options change. */
  #attempt = new AbortController();
  #engine: Engine | undefined;
  /** Whether the engine has the current options and sources, and has not failed with them. */
  #configured = false;
  #near = false;
  #onScreen = false;
  #still = isStill();
  #surface: Surface | undefined;
  #colours = "";
  /** The time of the last frame, while frames follow one another. */
  #last: number | undefined;
  /** Whether the engine is waiting for a frame. */
  #wanting = false;

  constructor(owner: Owner) {
    const { element, shadow } = owner;
    const { signal } = this.#life;
    this.#owner = owner;
    this.#stage = {
      ...owner.options,
      element,
      canvas: shadow.canvas,
      input: (x, y, isTap = false): void => {
        const [width, height, ratio] = this.#surface ?? [NaN, NaN, 1];
        this.#engine?.core.input((x * width) / ratio, (y * height) / ratio, isTap);
        this.#want(0);
      },
      redraw: (): void => {
        this.#want(0);
      },
      wake: (): void => {
        if (!this.#still) this.#want(0);
      },
    };
    const near = new IntersectionObserver(
      (entries) => {
        if (!entries.some((entry) => entry.isIntersecting)) return;
        near.disconnect();
        this.#near = true;
        this.update();
      },
      { rootMargin: NEAR },
    );
    const onScreen = new IntersectionObserver((entries) => {
      this.#onScreen = entries.at(-1)?.isIntersecting ?? false;
      owner.seen ||= this.#onScreen && !shadow.fallback.hidden && owner.hasFallback();
      this.#resume();
    });
    // Drawing within the callback shows the new size in the same frame, with no flash.
    const size = new ResizeObserver(this.refresh);
    near.observe(element);
    onScreen.observe(element);
    size.observe(shadow.canvas);
    shadow.sentinel.addEventListener("transitionrun", this.refresh, { signal });
    watchPage(this.refresh, signal);
    signal.addEventListener("abort", () => {
      for (const observer of [near, onScreen, size]) observer.disconnect();
    });
  }

  /** Takes up the current options, once all that are being set now have been. */
  update(): void {
    this.#attempt.abort();
    const { signal } = (this.#attempt = new AbortController());
    this.#configured = false;
    if (!this.#near) return;
    this.#configure(signal).catch((cause: unknown) => {
      if (!signal.aborted) this.#fail(cause);
    });
  }

  /** Redraws if the size, the colours or the page's stillness have changed. */
  readonly refresh = (): void => {
    const was = this.#still;
    this.#still = isStill();
    if (this.#sync() || was !== this.#still) this.#draw(0);
    this.#resume();
  };

  /** Frees the observers, the engine's memory and the canvas's. */
  dispose(): void {
    for (const controller of [this.#life, this.#attempt]) controller.abort();
    cancel(this.#frame);
    this.#engine?.dispose();
    this.#engine = undefined;
    this.#stage.canvas.width = this.#stage.canvas.height = 0;
  }

  async #configure(signal: AbortSignal): Promise<void> {
    const { kind } = this.#owner;
    await Promise.resolve();
    signal.throwIfAborted();
    if (kind.isComplete?.(this.#stage) === false) {
      this.#owner.shadow.show(false);
      return;
    }
    const create = await kind.load();
    signal.throwIfAborted();
    const aspect = await (this.#engine ??= create(this.#stage)).configure(signal);
    signal.throwIfAborted();
    this.#configured = true;
    this.#owner.shaped(aspect);
    this.#resume();
    this.#sync();
    this.#draw(0);
  }

  /** Tells the engine of a new size or new colours, and returns whether there were any. */
  #sync(): boolean {
    const { shadow } = this.#owner;
    const core = this.#engine?.core;
    const surface = this.#configured ? shadow.measure() : undefined;
    if (!core || !surface) return false;
    const colours = shadow.colours();
    const resized = String(surface) !== String(this.#surface);
    const recoloured = String(colours) !== this.#colours;
    if (resized) {
      [shadow.canvas.width, shadow.canvas.height] = this.#surface = surface;
      core.resize(...surface);
    }
    if (recoloured) core.theme(...colours);
    this.#colours = String(colours);
    return resized || recoloured;
  }

  #draw(elapsed: number): void {
    if (!this.#engine || !this.#configured || !this.#surface) return;
    try {
      const next = this.#engine.draw(elapsed, this.#still, this.#owner.seen);
      this.#wanting = false;
      cancel(this.#frame);
      if (next < Infinity) this.#want(next);
      else this.#last = undefined;
      this.#owner.drawn();
    } catch (cause) {
      this.#fail(cause);
    }
  }

  #fail(cause: unknown): void {
    this.#configured = this.#wanting = false;
    this.#owner.failed(cause);
  }

  #want(seconds: number): void {
    this.#wanting = true;
    if (this.#onScreen && !document.hidden) schedule(this.#frame, 1000 * seconds);
  }

  /** Stops or restarts the frames, as the element goes out of sight or comes into it. */
  #resume(): void {
    const isShown = this.#onScreen && !document.hidden;
    this.#engine?.shown?.(isShown);
    if (!isShown) {
      cancel(this.#frame);
      this.#last = undefined;
    } else if (this.#wanting) {
      this.#want(0);
    }
  }

  readonly #frame = (now: number): void => {
    const elapsed = this.#last === undefined ? ONE_FRAME : (now - this.#last) / 1000;
    this.#last = now;
    this.#draw(elapsed);
  };
}
