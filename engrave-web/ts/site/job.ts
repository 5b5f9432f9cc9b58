/** The studio's wasm, for the page and for its worker. */

import { initSync, Job } from "../generated/studio.js";
import { starter } from "../host/start.js";

/** What the page asks of the worker. */
export interface Order {
  kind: string;
  settings: [string, string][];
  analysis: Uint8Array | undefined;
  pixels: ImageData;
}

/** What the worker answers: how far it has come, and then the file or why there is none. */
export type Answer = number | Uint8Array<ArrayBuffer> | string;

/** Resolves when {@link withJob} can be called. */
export const started = starter(new URL("studio.wasm", import.meta.url), initSync)();

/** Reads some settings and the photo's analysis, and uses them. Throws a message if one is wrong. */
export function withJob<T>(settings: [string, string][], analysis: Uint8Array | undefined, use: (job: Job) => T): T {
  const job = new Job();
  try {
    for (const [name, text] of settings) job.set(name, text);
    if (analysis) job.analysis(analysis);
    return use(job);
  } finally {
    job.free();
  }
}

/** Why some settings cannot be used, if they cannot. */
export function faultIn(settings: [string, string][]): string | undefined {
  try {
    withJob(settings, undefined, () => undefined);
    return undefined;
  } catch (cause) {
    return String(cause);
  }
}

/** Why a browser could not decode a file, in words that can follow its name. */
export async function diagnose(file: Blob): Promise<string> {
  /** Browsers begin to refuse pictures at about this many pixels. */
  const MANY_PIXELS = 100e6;
  /** Enough of a file's start to hold its header. */
  const HEADER_BYTES = 1 << 20;
  const pixels = Job.stated_pixels(new Uint8Array(await file.slice(0, HEADER_BYTES).arrayBuffer()));
  if (pixels === undefined) return "is not a picture";
  if (pixels > MANY_PIXELS) return `is too large for this browser, at ${Math.round(pixels / 1e6)} megapixels`;
  return "is damaged, or of a kind that this browser does not read";
}
