/** A worker that cuts and writes, as the page sees it. */

import type { Answer, Kind, Order, Tasks } from "./worker.js";

/** The wasm of each kind of press that has been asked for. */
const modules = new Map<Kind, Promise<WebAssembly.Module>>();
/** The kind that a press starts as. Once the whole press has been fetched, it costs no more than the light one. */
let usualKind: Kind = "light_press";
/** What must have come before any press is fetched. */
let gate: Promise<unknown> = Promise.resolve();

/** Fetches one of the studio's modules of wasm. */
export async function compile(name: string): Promise<WebAssembly.Module> {
  const response = await fetch(new URL(`${name}.wasm`, import.meta.url)).catch(() => undefined);
  if (!response?.ok) throw new Error("a part of the studio could not be fetched: check the connection");
  return WebAssembly.compile(await response.arrayBuffer());
}

/** Keeps the presses off the network until something more urgent has settled. */
export function fetchPressesAfter(urgent: Promise<unknown>): void {
  gate = Promise.allSettled([urgent]);
}

/** A press's wasm. It is fetched once, or again after a failure. */
function moduleOf(kind: Kind): Promise<WebAssembly.Module> {
  let module = modules.get(kind);
  if (!module) {
    module = gate.then(() => compile(kind));
    modules.set(kind, module);
    module.then(
      () => kind === "whole_press" && (usualKind = kind),
      () => modules.delete(kind),
    );
  }
  return module;
}

/** The light press was given a task that needs fonts, or the decoder of a rare format. */
class NeedsWholePress extends Error {}

/** Carries out one task at a time, in the order that they were asked for. */
export class Press {
  /** Hears what share of a file has been written. */
  progress: ((share: number) => void) | undefined;

  #worker: Worker | undefined;
  #last: Promise<unknown> = Promise.resolve();
  #fail: ((cause: Error) => void) | undefined;

  /** Runs a task in the worker, with these files. If none are given, the worker uses the files that it holds. */
  run<Task extends keyof Tasks>(
    files: Order["files"],
    task: Task,
    ...args: Parameters<Tasks[Task]>
  ): Promise<Awaited<ReturnType<Tasks[Task]>>> {
    const order = { files, task, args };
    const result = this.#last.then(() =>
      this.#ask(order, usualKind).catch((cause: unknown) => {
        if (!(cause instanceof NeedsWholePress)) throw cause;
        return this.#ask(order, "whole_press");
      }),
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

  /** Gives the worker an order. If there is no worker, one of this kind is started. */
  async #ask(order: Order, kind: Kind): Promise<unknown> {
    const start = this.#worker
      ? undefined
      : await new Promise<Order["start"]>((resolve, reject) => {
          this.#fail = reject;
          moduleOf(kind).then((module) => {
            resolve({ kind, module });
          }, reject);
        });
    const worker = (this.#worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" }));
    return new Promise((resolve, reject) => {
      this.#fail = reject;
      worker.onerror = (): void => {
        this.stop(new Error("the press could not be loaded"));
      };
      worker.onmessage = ({ data }: MessageEvent<Answer>): void => {
        if ("share" in data) this.progress?.(data.share);
        else if ("result" in data) resolve(data.result);
        else if ("needsWholePress" in data) this.stop(new NeedsWholePress());
        else if (data.hasTrapped) this.stop(new Error(data.failure));
        else reject(new Error(data.failure));
      };
      worker.postMessage({ ...order, start });
    });
  }
}

/** Does some work on a press of its own, which is then ended. So is the work, if `signal` aborts. */
export async function onOwnPress<T>(work: (press: Press) => Promise<T>, signal?: AbortSignal): Promise<T> {
  const press = new Press();
  signal?.addEventListener("abort", () => {
    press.stop();
  });
  try {
    return await work(press);
  } finally {
    press.stop();
  }
}
