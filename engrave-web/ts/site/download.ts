/** Has a worker write a file, and hands it to the visitor. */

import type { Answer, Order } from "./job.js";
import { save } from "./save.js";

/** Saves the file as `name`. Aborting `signal` stops the worker, and saves nothing. */
export function download(
  order: Order,
  name: string,
  progress: (share: number) => void,
  signal: AbortSignal,
): Promise<void> {
  if (signal.aborted) return Promise.resolve();
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  return new Promise<void>((resolve, reject) => {
    signal.addEventListener("abort", () => {
      resolve();
    });
    worker.addEventListener("error", () => {
      reject(new Error("the exporter could not be loaded"));
    });
    worker.addEventListener("message", ({ data }: MessageEvent<Answer>) => {
      if (typeof data === "number") {
        progress(data);
      } else if (typeof data === "string") {
        reject(new Error(data));
      } else {
        save(data, order.kind === "png" ? "image/png" : "image/svg+xml", name);
        resolve();
      }
    });
    worker.postMessage(order, [order.pixels.data.buffer]);
  }).finally(() => {
    worker.terminate();
  });
}
