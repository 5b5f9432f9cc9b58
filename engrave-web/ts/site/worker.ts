/** Writes one file, off the page's thread. */

import { type Answer, type Order, started, withJob } from "./job.js";

function answer(message: Answer): void {
  postMessage(message);
}

addEventListener("message", ({ data: { kind, settings, analysis, pixels } }: MessageEvent<Order>) => {
  let told = 0;
  const report = (share: number): void => {
    if (share >= told + 0.01) answer((told = share));
  };
  const rgba = new Uint8Array(pixels.data.buffer);
  started
    .then(
      () =>
        withJob(settings, analysis, (job) =>
          job.write(kind, rgba, pixels.width, pixels.height, { report }),
        ) as Uint8Array<ArrayBuffer>,
    )
    .then(answer, (cause: unknown) => {
      answer(
        cause instanceof WebAssembly.RuntimeError
          ? "the picture is too large for this browser's memory"
          : String(cause),
      );
    });
});
