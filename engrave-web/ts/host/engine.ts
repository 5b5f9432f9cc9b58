/** What the host and an engine know of each other. */

import type { PageColours } from "./colours.js";

/** The methods that every Rust engine exports: the twin of `export_engine!` in `src/engine.rs`. */
export interface Core {
  resize(width: number, height: number, ratio: number): void;
  /** Takes what is seen of the page. For print, it may return an ink, a paper and a ground to replace the page's. */
  theme(...seen: PageColours): Uint32Array | undefined;
  /** The place of a fine pointer or a tap in CSS pixels, or NaN. */
  input(x: number, y: number, isTap: boolean): void;
  /** Returns the seconds until the next frame is due, or infinity. */
  draw(elapsed: number, still: boolean, skipIntro: boolean): number;
  free(): void;
}

/** What an engine may use and ask for. */
export interface Stage {
  readonly element: HTMLElement;
  /** It fills the element's box. Whatever is put after it lies over it. */
  readonly canvas: HTMLCanvasElement;
  /** Passes on the place of a pointer or a tap, in fractions of the canvas or NaN, and draws. */
  readonly input: (x: number, y: number, isTap?: boolean) => void;
  /** An option as text, or `undefined` if it is not set. */
  text(name: string): string | undefined;
  /** An option as it was given. */
  value(name: string): unknown;
  /** A count that rises each time an option is set, even to the value that it had. */
  revision(name: string): number;
  /** Asks for a frame. None comes while the element is out of sight or the page is still. */
  readonly wake: () => void;
  /** Asks for a frame even if the page is still, since what was drawn has been lost. */
  readonly redraw: () => void;
  /** Draws at once, even out of sight: an engine whose picture was unfinished is ready to go on. */
  readonly proceed: () => void;
  /** Whether the page is being printed, so that nothing can wait for a later task. */
  readonly isPrinting: () => boolean;
  /** Has the engine draw everything afresh, as after a change of size. */
  readonly repaint: () => void;
  /** Says that a source has changed, so that the engine must be configured again. */
  readonly invalidate: () => void;
}

/** A Rust engine, with whatever feeds it from the page. */
export interface Engine {
  readonly core: Core;
  /**
   * Reads the options, waits for the sources, and gives the natural size. Once `signal`
   * aborts, it changes nothing more and stops listening.
   */
  configure(signal: AbortSignal): Promise<Natural>;
  /** Hears that the element has come into sight, or gone out of it. */
  shown?(isShown: boolean): void;
  /** Hears that the CSS that the element inherits may have changed. */
  restyled?(): void;
  /** Hears that the canvas is about to be given a size, which clears it. */
  resizing?(): void;
  /** Draws, as {@link Core.draw} does; or returns NaN if the picture is unfinished, and calls `proceed` later. */
  draw(elapsed: number, still: boolean, skipIntro: boolean): number;
  /** Lets go of everything. */
  dispose(): void;
}

/** The size that an element takes when CSS gives it none: its width in CSS pixels, and that over its height. */
export interface Natural {
  width: number;
  aspect: number;
}

/** The picture itself while it may move, a control that the engine adds, or nothing. */
export type TabStop = "picture" | "control" | undefined;

/** One kind of element. */
export interface Kind {
  /** What assistive technology calls it when the author says nothing. */
  label: string;
  /** The natural size before the engine gives one. `engrave.css` must agree with it. */
  natural: Natural;
  /** The options whose effect wears off, so that setting one to the value that it has counts. */
  fleeting?: readonly string[];
  /** Rules for its shadow tree, besides those of every element. */
  style?: string;
  /** Whether there is anything to draw yet. */
  isComplete?(stage: Stage): boolean;
  /** What takes the focus when the element is outside a link or a button. */
  tabStop?(stage: Stage): TabStop;
  /** Whether a finger's sideways drag moves something in the picture. */
  takesDrags?(stage: Stage): boolean;
  /** Fetches the script and the wasm of the engine that suits the options, and gives the means to make one. */
  load(stage: Stage): Promise<(stage: Stage) => Engine>;
}
