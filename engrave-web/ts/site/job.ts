/** The studio's wasm, for the page and for its worker. */

import { initSync, Job } from "../generated/studio.js";
import { starter } from "../host/start.js";

/** What the page asks of the worker. */
export interface Order {
  kind: string;
  settings: [string, string][];
  pixels: ImageData;
}

/** What the worker answers: how far it has come, and then the file or why there is none. */
export type Answer = number | Uint8Array<ArrayBuffer> | string;

/** Resolves when {@link withJob} can be called. */
export const started = starter(new URL("studio.wasm", import.meta.url), initSync)();

/** Reads some settings, and uses them. Throws a message if one is wrong. */
export function withJob<T>(settings: [string, string][], use: (job: Job) => T): T {
  const job = new Job();
  try {
    for (const [name, text] of settings) job.set(name, text);
    return use(job);
  } finally {
    job.free();
  }
}
