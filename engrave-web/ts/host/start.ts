/** What every engine's chunk does to begin. */

import type { Engine, Stage } from "./engine.js";

/** An engine's table: each option's name and default. */
export type Defaults = Record<string, string | number | boolean>;

/** Waits for a wasm module, and then gives the means to make an engine. */
export async function start(wasm: Promise<unknown>, create: (stage: Stage) => Engine): Promise<typeof create> {
  await wasm.catch((cause: unknown) => {
    throw new Error(`the engine could not be loaded: ${String(cause)}`, { cause });
  });
  return create;
}

/** Gives an engine each option in its table: the element's own, or else the default. */
export function setOptions(core: { set(name: string, text: string): void }, stage: Stage, defaults: Defaults): void {
  for (const [name, fallback] of Object.entries(defaults)) core.set(name, stage.text(name) ?? String(fallback));
}
