/** Runs a press, off the page's thread. */

import * as light from "../generated/light_press.js";
import * as whole from "../generated/whole_press.js";
import { describe, type Description, filesIn, type Findings, type Job } from "./wasm.js";

const BINDINGS = { light_press: light, whole_press: whole };

/** Which wasm a press runs. The light one has no fonts, and no decoders of rare formats. */
export type Kind = keyof typeof BINDINGS;

/** Hears what share of a file has been written. */
let report: (share: number) => void;
let press: light.Press | whole.Press;
/** The names of the files that the press holds. */
const held = new Set<string>();

const blob = (bytes: Uint8Array): Blob => new Blob([bytes as Uint8Array<ArrayBuffer>]);

/** RGBA that has its width after it. */
function unpacked(bytes: Uint8Array): ImageData {
  const length = bytes.length - 4;
  const width = new DataView(bytes.buffer).getUint32(length, true);
  return new ImageData(new Uint8ClampedArray(bytes.buffer as ArrayBuffer, 0, length), width);
}

/** What the page may ask for. A task that takes a job works on its first photo. */
const TASKS = {
  show: (job: Job): Description => JSON.parse(press.show(JSON.stringify(job))) as Description,
  pixels: (left: number, top: number, scale: number, width: number, height: number): Promise<ImageBitmap> =>
    createImageBitmap(unpacked(press.pixels(left, top, scale, width, height))),
  async draft(job: Job, isRough: boolean, side: number): Promise<ImageBitmap | undefined> {
    const pixels = press.draft(JSON.stringify(job), isRough, side);
    return pixels && createImageBitmap(unpacked(pixels));
  },
  findings: (job: Job): Findings => JSON.parse(press.findings(JSON.stringify(job))) as Findings,
  thumbnail: (job: Job, side: number): Promise<ImageBitmap> =>
    createImageBitmap(unpacked(press.thumbnail(JSON.stringify(job), side))),
  photo: (job: Job): ImageData => unpacked(press.photo(JSON.stringify(job))),
  tints: (job: Job, side: number, ofMaterials: boolean): Promise<ImageBitmap> =>
    createImageBitmap(unpacked(press.tints(JSON.stringify(job), side, ofMaterials))),
  analysis: (job: Job): Blob => blob(press.analysis(JSON.stringify(job))),
  write(job: Job): { file: Blob; photoNotes: string[] } {
    const photoNotes: string[] = [];
    const listener = { progress: report, photoNote: (note: string): number => photoNotes.push(note) };
    return { file: blob(press.write(JSON.stringify(job), listener)), photoNotes };
  },
  zip: (): Blob => blob(press.zip([...held])),
  save: (job: Job): Blob => blob(press.save(JSON.stringify(job))),
  async open(project: Blob): Promise<[Job, Record<string, Blob>]> {
    const job = JSON.parse(press.open(new Uint8Array(await project.arrayBuffer()))) as Job;
    const files = filesIn(job).map((name) => [name, blob(press.take(name) ?? new Uint8Array())] as const);
    return [job, Object.fromEntries(files)];
  },
};

export type Tasks = typeof TASKS;

/** What the page asks. With `files`, the press is to hold these files and no others. */
export interface Order {
  /** The wasm of a worker that has none yet. */
  start?: { kind: Kind; module: WebAssembly.Module } | undefined;
  files: Record<string, Blob> | undefined;
  task: keyof Tasks;
  args: unknown[];
}

/** How far a task has come, and then its result or its failure. After a trap, the worker is of no more use. */
export type Answer =
  { share: number } | { result: unknown } | { needsWholePress: true } | { failure: string; hasTrapped: boolean };

function answer(message: Answer, transfer: Transferable[] = []): void {
  postMessage(message, { transfer });
}

async function carryOut({ start, files, task, args }: Order): Promise<void> {
  if (start) {
    BINDINGS[start.kind].initSync({ module: start.module });
    press = BINDINGS[start.kind].newPress();
  }
  for (const name of files ? [...held].filter((name) => !Object.hasOwn(files, name)) : []) {
    press.take(name);
    held.delete(name);
  }
  for (const [name, file] of Object.entries(files ?? {}).filter(([name]) => !held.has(name))) {
    press.put(name, new Uint8Array(await file.arrayBuffer()));
    held.add(name);
  }
  let told = 0;
  report = (share): void => {
    if (share >= told + 0.01) answer({ share: (told = share) });
  };
  const result: unknown = await (TASKS[task] as (...args: unknown[]) => unknown)(...args);
  answer(
    { result },
    result instanceof ImageBitmap ? [result] : result instanceof ImageData ? [result.data.buffer] : [],
  );
}

addEventListener("message", ({ data }: MessageEvent<Order>) => {
  carryOut(data).catch((cause: unknown) => {
    if (cause instanceof light.NeedsWholePress) {
      answer({ needsWholePress: true });
      return;
    }
    const hasTrapped = cause instanceof WebAssembly.RuntimeError || cause instanceof RangeError;
    answer({
      failure: hasTrapped ? "the picture is damaged, or too large for this browser's memory" : describe(cause),
      hasTrapped,
    });
  });
});
