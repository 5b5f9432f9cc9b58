/** Has a worker analyse a photo. This and the models are fetched on first use. */

import { open, type PictureSource, Reader, sizeOf } from "../host/picture.js";
import { starter } from "../host/start.js";

/** What the page asks of the worker. */
export interface Question {
  module: WebAssembly.Module;
  pixels: ImageData;
}

/** The stored analysis, or why there is none. */
export type Answer = Uint8Array<ArrayBuffer> | string;

/** The longer side that a photo is read at. The models could use more only for faces too small to engrave. */
const LONGER_SIDE = 1600;

const compile = starter(new URL("vision.wasm", import.meta.url), ({ module }) => module);
const WORKER = new URL("vision-worker.js", import.meta.url);

/** The photo before. Each waits for that, so that only one worker holds memory at a time. */
let queue: Promise<unknown> = Promise.resolve();

/** The stored form of a photo's analysis. */
export async function analyse(source: string | PictureSource): Promise<Uint8Array<ArrayBuffer>> {
  const [module, picture] = await Promise.all([compile(), open(source, new AbortController().signal)]);
  const answer = queue.then(() =>
    ask({ module, pixels: new Reader().read(picture, Math.min(1, LONGER_SIDE / Math.max(...sizeOf(picture)))) }),
  );
  queue = answer.catch(() => undefined);
  return answer;
}

function ask(question: Question): Promise<Uint8Array<ArrayBuffer>> {
  // Turbopack gives an address that has no origin.
  const script = new URL(WORKER, location.href);
  // A worker's script must be of the page's own origin, but it may import one that is not.
  const importer =
    script.origin === location.origin
      ? ""
      : URL.createObjectURL(new Blob([`import ${JSON.stringify(script)}`], { type: "text/javascript" }));
  const worker = new Worker(importer || script, { type: "module" });
  return new Promise<Uint8Array<ArrayBuffer>>((resolve, reject) => {
    worker.addEventListener("error", () => {
      reject(new Error("the worker that runs the models could not be loaded"));
    });
    worker.addEventListener("message", ({ data }: MessageEvent<Answer>) => {
      if (typeof data === "string") reject(new Error(`the photo could not be analysed: ${data}`));
      else resolve(data);
    });
    worker.postMessage(question);
  }).finally(() => {
    worker.terminate();
    URL.revokeObjectURL(importer);
  });
}
