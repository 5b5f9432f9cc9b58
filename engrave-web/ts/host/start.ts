/** What every engine's chunk does to begin. */

import type { Stage } from "./engine.js";

/** An engine's table: each option's name and default. */
export type Defaults = Record<string, string | number | boolean>;

async function bytesOf(source: URL | BufferSource): Promise<BufferSource> {
  if (!(source instanceof URL)) return source;
  const response = await fetch(source);
  if (!response.ok) throw new Error(`${response.url} answered ${response.status}`);
  return response.arrayBuffer();
}

/** The means to start a wasm module, from its address or its bytes. It is fetched once, or again after a failure. */
export function starter<Started>(
  source: URL | BufferSource,
  init: (input: { module: WebAssembly.Module }) => Started,
): () => Promise<Started> {
  let started: Promise<Started> | undefined;
  return () =>
    (started ??= bytesOf(source)
      .then(async (bytes) => init({ module: await WebAssembly.compile(bytes) }))
      .catch((cause: unknown) => {
        started = undefined;
        throw new Error(`the engine could not be loaded: ${String(cause)}`, { cause });
      }));
}

/** Gives an engine each option in its table: the element's own, or else the default. */
export function setOptions(core: { set(name: string, text: string): void }, stage: Stage, defaults: Defaults): void {
  for (const [name, fallback] of Object.entries(defaults)) core.set(name, stage.text(name) ?? String(fallback));
}
