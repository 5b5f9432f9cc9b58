/** Fetching the built-in models, and looking for the sitter in each photo in turn. */

import { analyseInWorker } from "../portrait/model-runner.js";
import { bodyOf } from "./progress.js";
import { findingsOf, type Shelf } from "./shelf.js";
import type { Photo } from "./wasm.js";

/** The size of the models' file, which the build gives. */
declare const MODEL_BYTES: number;

export const PACKAGE = new URL("../engrave-web/", import.meta.url);
export const WORKER = new URL("vision-worker.js", PACKAGE);

/** Gives each photo its first analysis, on the shelf. */
export class Models {
  /** What share of the models has come, while they are being fetched. */
  fetched: number | undefined;
  /** Whether they could not be had or run. Until {@link retry}, nothing is looked for. */
  hasFailed = false;

  /** Whether it was the visitor who gave them up. */
  wasSkipped = false;

  /** Hears that an analysis has been put on the shelf. */
  found: (() => void) | undefined;

  readonly #shelf: Shelf;
  readonly #read: (photo: Photo) => Promise<ImageData>;
  readonly #changed: () => void;
  readonly #pending = new Map<string, Promise<void>>();
  #module: Promise<WebAssembly.Module> | undefined;
  #fetching: AbortController | undefined;

  /** `read` gives a photo's pixels, and `changed` hears of each step. */
  constructor(shelf: Shelf, read: (photo: Photo) => Promise<ImageData>, changed: () => void) {
    this.#shelf = shelf;
    this.#read = read;
    this.#changed = changed;
  }

  get isBusy(): boolean {
    return this.#pending.size > 0 || this.fetched !== undefined;
  }

  /** Whether a photo's analysis is still to come. */
  awaits(photo: Photo): boolean {
    return !this.hasFailed && !this.#shelf.findingsFor(photo);
  }

  /** Resolves once a photo has been looked at, or the models have failed. */
  analyse(photo: Photo): Promise<void> {
    let pending = this.#pending.get(photo.file);
    if (pending || !this.awaits(photo)) return pending ?? Promise.resolve();
    // Only one worker holds the models at a time.
    pending = Promise.all(this.#pending.values())
      .then(() => this.#look(photo))
      .catch(() => {
        this.hasFailed = true;
      })
      .finally(() => {
        this.#pending.delete(photo.file);
        this.#changed();
      });
    this.#pending.set(photo.file, pending);
    return pending;
  }

  /** Gives up a download that is too slow, or has stopped. */
  skip(): void {
    this.wasSkipped = true;
    this.#fetching?.abort();
  }

  retry(): void {
    this.hasFailed = this.wasSkipped = false;
    this.#changed();
  }

  /** The wasm that runs every model. It is fetched once, or again after a failure. */
  module(): Promise<WebAssembly.Module> {
    return (this.#module ??= this.#fetch().catch((cause: unknown) => {
      this.#module = undefined;
      throw cause;
    }));
  }

  async #look(photo: Photo): Promise<void> {
    if (this.hasFailed) return;
    const analysis = await analyseInWorker(WORKER, await this.module(), await this.#read(photo));
    this.#shelf.put(new Blob([analysis]), findingsOf(photo));
    this.found?.();
  }

  async #fetch(): Promise<WebAssembly.Module> {
    const tell = (share?: number): void => {
      this.fetched = share;
      this.#changed();
    };
    tell(0);
    try {
      const { signal } = (this.#fetching = new AbortController());
      const wasm = await bodyOf(await fetch(new URL("vision.wasm", PACKAGE), { signal }), MODEL_BYTES, tell);
      return await WebAssembly.compile(await wasm.arrayBuffer());
    } finally {
      tell();
    }
  }
}
