/** A worker that cuts and writes, as the page sees it. */

import type { Answer, Order, Tasks } from "./worker.js";

/** Carries out one task at a time, in the order that they were asked for. */
export class Press {
  /** Hears what share of a file has been written. */
  progress: ((share: number) => void) | undefined;

  readonly #module: WebAssembly.Module;
  #worker: Worker | undefined;
  #last: Promise<unknown> = Promise.resolve();
  #fail: ((cause: Error) => void) | undefined;

  constructor(module: WebAssembly.Module) {
    this.#module = module;
  }

  /** Runs a task in the worker, with these files. If none are given, the worker uses the files that it holds. */
  run<Task extends keyof Tasks>(
    files: Order["files"],
    task: Task,
    ...args: Parameters<Tasks[Task]>
  ): Promise<Awaited<ReturnType<Tasks[Task]>>> {
    const result = this.#last.then(() =>
      this.#ask({ module: this.#worker ? undefined : this.#module, files, task, args }),
    );
    this.#last = result.catch(() => undefined);
    return result as Promise<Awaited<ReturnType<Tasks[Task]>>>;
  }

  /** Ends the worker and the task that it is on. The next task starts another. */
  stop(cause = new Error("it was stopped")): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#fail?.(cause);
  }

  #ask(order: Order): Promise<unknown> {
    const worker = (this.#worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" }));
    return new Promise((resolve, reject) => {
      this.#fail = reject;
      worker.onerror = (): void => {
        this.stop(new Error("the press could not be loaded"));
      };
      worker.onmessage = ({ data }: MessageEvent<Answer>): void => {
        if ("share" in data) this.progress?.(data.share);
        else if ("result" in data) resolve(data.result);
        else if (data.hasTrapped) this.stop(new Error(data.failure));
        else reject(new Error(data.failure));
      };
      worker.postMessage(order);
    });
  }
}

/** Does some work on a press of its own, which is then ended. So is the work, if `signal` aborts. */
export async function onOwnPress<T>(
  module: WebAssembly.Module,
  work: (press: Press) => Promise<T>,
  signal?: AbortSignal,
): Promise<T> {
  const press = new Press(module);
  signal?.addEventListener("abort", () => {
    press.stop();
  });
  try {
    return await work(press);
  } finally {
    press.stop();
  }
}
