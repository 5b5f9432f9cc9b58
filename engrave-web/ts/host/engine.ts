/** What the host and an engine know of each other. */

/** The methods that every Rust engine exports: the twin of `export_engine!` in `src/engine.rs`. */
export interface Core {
  resize(width: number, height: number, ratio: number): void;
  /** Colours are 0xRRGGBBAA. */
  theme(ink: number, paper: number): void;
  /** A fine pointer's place in CSS pixels, or NaN. */
  input(x: number, y: number): void;
  /** Returns the seconds until the next frame is due, or infinity. */
  draw(elapsed: number, still: boolean, skipIntro: boolean): number;
  free(): void;
}

/** What an engine may use and ask for. */
export interface Stage {
  readonly canvas: HTMLCanvasElement;
  /** An option as text, or `undefined` if it is not set. */
  text(name: string): string | undefined;
  /** An option as it was given. */
  value(name: string): unknown;
  /** Asks for a frame. None comes while the element is out of sight or the page is still. */
  readonly wake: () => void;
  /** Says that a source has changed, so that the engine must be configured again. */
  readonly invalidate: () => void;
}

/** What an engine needs of the host, for the options that it was last given. */
export interface Needs {
  /** The natural width over the natural height. */
  aspect: number;
  /** Whether to track the pointer. */
  pointer: boolean;
}

/** A Rust engine, with whatever feeds it from the page. */
export interface Engine {
  readonly core: Core;
  /** Reads the options and waits for the sources. Once `signal` aborts, it changes nothing more. */
  configure(signal: AbortSignal): Promise<Needs>;
  /** Draws, as {@link Core.draw} does. */
  draw(elapsed: number, still: boolean, skipIntro: boolean): number;
  /** Lets go of everything. */
  dispose(): void;
}

/** One kind of element. */
export interface Kind {
  /** What assistive technology calls it when the author says nothing. */
  label: string;
  /** The aspect ratio before the engine gives one. `engrave.css` has the same. */
  aspect: number;
  /** Whether there is anything to draw yet. */
  isComplete?(stage: Stage): boolean;
  /** Fetches the engine's script and wasm. */
  load(): Promise<(stage: Stage) => Engine>;
}

/** Starts a wasm module on the first call, and again after a failure. */
export function starter(start: () => Promise<unknown>): () => Promise<unknown> {
  let started: Promise<unknown> | undefined;
  return () =>
    (started ??= start().catch((cause: unknown) => {
      started = undefined;
      throw new Error(`the engine could not be loaded: ${String(cause)}`, { cause });
    }));
}
