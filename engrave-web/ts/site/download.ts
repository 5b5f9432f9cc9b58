/** Has a worker write a file, and hands it to the visitor. */

import type { Answer, Order } from "./job.js";

/** Saves the file as `name`. Aborting `signal` stops the worker, and saves nothing. */
export function download(
  order: Order,
  name: string,
  progress: (share: number) => void,
  signal: AbortSignal,
): Promise<void> {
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
        const href = URL.createObjectURL(
          new Blob([data], { type: order.kind === "png" ? "image/png" : "image/svg+xml" }),
        );
        Object.assign(document.createElement("a"), { href, download: name }).click();
        setTimeout(URL.revokeObjectURL.bind(URL), 60_000, href);
        resolve();
      }
    });
    worker.postMessage(order, [order.pixels.data.buffer]);
  }).finally(() => {
    worker.terminate();
  });
}
