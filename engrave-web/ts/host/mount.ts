/** The life of an element while it is in a document: size, colour, time, visibility and recovery. */

import { cancel, schedule } from "./clock.js";
import type { Engine, Kind, Natural, Stage } from "./engine.js";
import { Page } from "./page.js";
import type { Shadow, Surface } from "./shadow.js";
import { controlOf, scrollsSideways, windowOf } from "./tree.js";

/** How far outside the viewport, or a box that scrolls, an element starts to load. */
const NEAR = "300px";
/** The time that the first frame after a rest counts for, in seconds. */
const ONE_FRAME = 1 / 60;

/** The element, as its mount sees it. */
export interface Owner {
  readonly element: HTMLElement;
  readonly kind: Kind;
  readonly shadow: Shadow;
  readonly options: Pick<Stage, "text" | "value" | "revision" | "invalidate">;
  /** Whether the visitor has seen the picture already, in any form. */
  seen: boolean;
  shaped(natural: Natural): void;
  drawn(): void;
  failed(cause: unknown): void;
}

/** Runs one engine for one element. */
export class Mount {
  readonly #owner: Owner;
  readonly #stage: Stage;
  readonly #page: Page;
  readonly #life = new AbortController();
  /** Aborts when the options change. */
  #attempt = new AbortController();
  #engine: Engine | undefined;
  /** What made the engine. Other options may call for another. */
  #create: unknown;
  /** How far the engine has come with the current options and sources. */
  #state: "waiting" | "configured" | "drawn" | "failed" = "waiting";
  /** The size that a draw failed at, which another size may cure. */
  #failedSize: string | undefined;
  #near = false;
  /** Unknown until the browser first says. */
  #onScreen: boolean | undefined;
  #still: boolean;
  /** What the engine was last told. */
  #surface: Surface | undefined;
  #colours = "";
  #inksRevision = 0;
  /** A pointer that came before the engine had a size to place it in. */
  #earlyPointer: [number, number] | undefined;
  /** The time of the last frame, while frames follow one another. */
  #last: number | undefined;
  /** Whether the engine is waiting for a frame. */
  #wanting = false;

  constructor(owner: Owner) {
    const { element, shadow } = owner;
    const { signal } = this.#life;
    const view = windowOf(element);
    this.#owner = owner;
    this.#page = new Page(element, { changed: this.#refresh, restyled: this.#restyle }, signal);
    this.#still = this.#page.isStill;
    this.#stage = {
      ...owner.options,
      element,
      canvas: shadow.canvas,
      input: (x, y, isTap = false): void => {
        if (!this.#surface && !isTap) this.#earlyPointer = [x, y];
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
      proceed: (): void => {
        this.#draw(0);
      },
      isPrinting: (): boolean => this.#page.isPrinting,
      repaint: (): void => {
        this.#surface = undefined;
        this.#colours = "";
        this.#refresh();
      },
    };
    const near = new view.IntersectionObserver(
      (entries) => {
        if (!entries.some((entry) => entry.isIntersecting)) return;
        near.disconnect();
        this.#near = true;
        this.update();
      },
      { rootMargin: NEAR, scrollMargin: NEAR },
    );
    const onScreen = new view.IntersectionObserver((entries) => {
      const wasOffScreen = this.#onScreen === false;
      this.#onScreen = entries.at(-1)?.isIntersecting ?? false;
      owner.seen ||= this.#onScreen && this.#state !== "drawn" && shadow.showing !== "picture" && shadow.hasFallback;
      if (this.#onScreen && wasOffScreen) this.#retry();
      this.#offerInput();
      this.#resume();
    });
    const size = new view.ResizeObserver(() => {
      // Drawing within the callback shows the new size in the same frame, with no flash.
      this.#refresh();
      // Changing the size within it would be reported to the page as an error.
      view.setTimeout(() => {
        if (!signal.aborted) shadow.keepGivenWidth();
      });
    });
    near.observe(element);
    onScreen.observe(element);
    size.observe(shadow.canvas);
    shadow.palette.sentinel.addEventListener("transitionrun", this.#refresh, { signal });
    // When the browser's graphics process restarts, every canvas comes back blank.
    shadow.canvas.addEventListener("contextrestored", this.#stage.repaint, { signal });
    view.addEventListener("online", this.#retry, { signal });
    signal.addEventListener("abort", () => {
      for (const observer of [near, onScreen, size]) observer.disconnect();
    });
    shadow.keepGivenWidth();
    this.#offerTabStop();
  }

  /** Takes up the current options, once all that are being set now have been. */
  update(): void {
    this.#attempt.abort();
    const { signal } = (this.#attempt = new AbortController());
    this.#state = "waiting";
    this.#failedSize = undefined;
    this.#offerTabStop();
    if (!this.#near) return;
    this.#configure(signal).catch((cause: unknown) => {
      if (!signal.aborted) this.#fail(cause);
    });
  }

  /** Takes up the element's new place in the same document. */
  move(): void {
    this.#page.locate();
    this.#refresh();
    this.#offerInput();
  }

  /** Frees the observers, the engine's memory and the canvas's. */
  dispose(): void {
    for (const controller of [this.#life, this.#attempt]) controller.abort();
    this.#dropEngine();
    this.#stage.canvas.width = this.#stage.canvas.height = 0;
  }

  get #isConfigured(): boolean {
    return this.#state === "configured" || this.#state === "drawn";
  }

  async #configure(signal: AbortSignal): Promise<void> {
    const { kind } = this.#owner;
    await Promise.resolve();
    signal.throwIfAborted();
    if (kind.isComplete?.(this.#stage) === false) {
      this.#owner.shadow.show("fallback");
      return;
    }
    const create = await kind.load(this.#stage);
    signal.throwIfAborted();
    if (create !== this.#create) {
      this.#owner.seen ||= this.#owner.shadow.showing === "picture";
      this.#dropEngine();
      this.#create = create;
    }
    const natural = await (this.#engine ??= create(this.#stage)).configure(signal);
    signal.throwIfAborted();
    this.#state = "configured";
    // The page's colours must be judged again for other inks. That repaints everything, so no other option does it.
    const inksRevision = this.#stage.revision("inks");
    if (inksRevision !== this.#inksRevision) this.#colours = "";
    this.#inksRevision = inksRevision;
    this.#owner.shaped(natural);
    this.#resume();
    this.#sync();
    this.#draw(0);
    this.#offerInput();
  }

  /** Tries again after a failure, whose cause may have passed. */
  readonly #retry = (): void => {
    if (this.#state === "failed") this.#stage.invalidate();
  };

  /** Refreshes only if the colours or the stillness have changed, since a page may restyle in every frame. */
  readonly #restyle = (): void => {
    this.#owner.shadow.keepGivenWidth();
    this.#engine?.restyled?.();
    const { isStill, isPrinting } = this.#page;
    const isRecoloured = this.#isConfigured && String(this.#owner.shadow.palette.read(isPrinting)) !== this.#colours;
    if (isRecoloured || isStill !== this.#still) this.#refresh();
  };

  /** Redraws if the size, the colours or the page's stillness have changed. */
  readonly #refresh = (): void => {
    const was = this.#still;
    this.#still = this.#page.isStill;
    if (this.#failedSize && this.#failedSize !== String(this.#owner.shadow.measure())) this.#retry();
    const { isPrinting } = this.#page;
    if (isPrinting) this.#engine?.core.input(NaN, NaN, false);
    if (this.#sync() || was !== this.#still || isPrinting) this.#draw(0);
    this.#offerTabStop();
    this.#resume();
  };

  #offerTabStop(): void {
    const { kind, element, shadow } = this.#owner;
    const wanted = kind.isComplete?.(this.#stage) === false ? undefined : kind.tabStop?.(this.#stage);
    shadow.tabStop(controlOf(element) || (wanted === "picture" && this.#still) ? undefined : wanted);
  }

  /** Takes a finger's sideways drags, unless they would scroll something. */
  #offerInput(): void {
    const { kind, element, shadow } = this.#owner;
    shadow.takeDrags(!!kind.takesDrags?.(this.#stage) && !scrollsSideways(element));
  }

  /** Tells the engine of a new size or new colours, and returns whether there were any. */
  #sync(): boolean {
    const { shadow } = this.#owner;
    const core = this.#engine?.core;
    const surface = this.#isConfigured ? shadow.measure() : undefined;
    if (!core || !surface) return false;
    const colours = shadow.palette.read(this.#page.isPrinting);
    const resized = String(surface) !== String(this.#surface);
    const recoloured = String(colours) !== this.#colours;
    if (resized) {
      this.#engine?.resizing?.();
      [shadow.canvas.width, shadow.canvas.height] = this.#surface = surface;
      core.resize(...surface);
      if (this.#earlyPointer) this.#stage.input(...this.#earlyPointer);
      this.#earlyPointer = undefined;
    }
    if (recoloured) shadow.replaceColours(core.theme(...colours));
    this.#colours = String(colours);
    return resized || recoloured;
  }

  #draw(elapsed: number): void {
    const { shadow, seen } = this.#owner;
    if (!this.#engine || !this.#isConfigured || !this.#surface) return;
    try {
      const next = this.#engine.draw(elapsed, this.#still, seen);
      this.#wanting = false;
      cancel(this.#frame);
      if (next < Infinity) this.#want(next);
      else this.#last = undefined;
      if (Number.isNaN(next)) return;
      // Out of sight, an intro waits at its blank start, so the children stay until it can play.
      const mayBeBlank = next < Infinity && !seen && !this.#onScreen;
      if (shadow.showing !== "picture" && !(mayBeBlank && shadow.hasFallback)) shadow.show("picture");
      this.#state = "drawn";
      this.#owner.drawn();
    } catch (cause) {
      const size = String(this.#surface);
      this.#fail(cause);
      this.#failedSize = size;
    }
  }

  #fail(cause: unknown): void {
    this.#state = "failed";
    this.#wanting = false;
    // An engine that has trapped was stopped half way through a change, and cannot be used again.
    if (cause instanceof WebAssembly.RuntimeError) {
      this.#attempt.abort();
      this.#dropEngine();
    }
    this.#owner.failed(cause);
  }

  #dropEngine(): void {
    const engine = this.#engine;
    this.#engine = this.#surface = undefined;
    this.#colours = "";
    cancel(this.#frame);
    try {
      engine?.dispose();
    } catch (cause) {
      // After a trap, wasm refuses to free an engine that it still takes to be in use.
      if (this.#state !== "failed") throw cause;
    }
  }

  #want(seconds: number): void {
    this.#wanting = true;
    if (this.#onScreen && this.#page.isVisible) schedule(this.#frame, 1000 * seconds);
  }

  /** Stops or restarts the frames, as the element goes out of sight or comes into it. */
  #resume(): void {
    const isShown = !!this.#onScreen && this.#page.isVisible;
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
