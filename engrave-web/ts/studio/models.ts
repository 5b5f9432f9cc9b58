/** Fetching the models, and looking for the sitter in each photo in turn. */

import type { Answer, Question } from "../portrait/vision.js";
import { findingsOf, type Shelf } from "./shelf.js";
import type { Photo } from "./wasm.js";

/** The size of the models' file, which the build gives. */
declare const MODEL_BYTES: number;

const PACKAGE = new URL("../engrave-web/", import.meta.url);

/** Gives each photo its analysis, on the shelf. */
export class Models {
  /** What share of the models has come, while they are being fetched. */
  fetched: number | undefined;
  /** Whether they could not be had or run. Until {@link retry}, nothing is looked for. */
  hasFailed = false;

  /** Hears that an analysis has been put on the shelf. */
  found: (() => void) | undefined;

  readonly #shelf: Shelf;
  readonly #read: (photo: Photo) => Promise<ImageData>;
  readonly #changed: () => void;
  readonly #pending = new Map<string, Promise<void>>();
  #module: Promise<WebAssembly.Module> | undefined;

  /** `read` gives a photo's pixels, and `changed` hears of each step. */
  constructor(shelf: Shelf, read: (photo: Photo) => Promise<ImageData>, changed: () => void) {
    this.#shelf = shelf;
    this.#read = read;
    this.#changed = changed;
  }

  get isBusy(): boolean {
    return this.#pending.size > 0;
  }

  /** Whether a photo's analysis is still to come. */
  awaits(photo: Photo): boolean {
    return !this.hasFailed && !this.#shelf.has(findingsOf(photo));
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
        this.#module = undefined;
      })
      .finally(() => {
        this.fetched = undefined;
        this.#pending.delete(photo.file);
        this.#changed();
      });
    this.#pending.set(photo.file, pending);
    return pending;
  }

  retry(): void {
    this.hasFailed = false;
    this.#changed();
  }

  async #look(photo: Photo): Promise<void> {
    if (this.hasFailed) return;
    const question: Question = { module: await (this.#module ??= this.#fetch()), pixels: await this.#read(photo) };
    const worker = new Worker(new URL("vision-worker.js", PACKAGE), { type: "module" });
    const answer = await new Promise<Answer>((resolve) => {
      worker.onerror = (): void => {
        resolve("the worker could not be loaded");
      };
      worker.onmessage = ({ data }: MessageEvent<Answer>): void => {
        resolve(data);
      };
      worker.postMessage(question, [question.pixels.data.buffer]);
    });
    worker.terminate();
    if (typeof answer === "string") throw new Error(answer);
    this.#shelf.put(new Blob([answer]), findingsOf(photo));
    this.found?.();
  }

  async #fetch(): Promise<WebAssembly.Module> {
    const tell = (share?: number): void => {
      this.fetched = share;
      this.#changed();
    };
    tell(0);
    const response = await fetch(new URL("vision.wasm", PACKAGE));
    if (!response.ok || !response.body) throw new Error(`the models' address answered ${response.status}`);
    let length = 0;
    const counter = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, next): void {
        tell((length += chunk.length) / MODEL_BYTES);
        next.enqueue(chunk);
      },
    });
    const module = await WebAssembly.compile(await new Response(response.body.pipeThrough(counter)).arrayBuffer());
    tell();
    return module;
  }
}
