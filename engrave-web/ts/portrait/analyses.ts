/** Where a portrait's analysis comes from: its `analysis` option, or the models. */

import type { Stage } from "../host/engine.js";
import type { Picture } from "../host/picture.js";
import type { EngravePortrait } from "./element.js";
import { wantsModels } from "./models.js";

/** Keeps the latest analysis for as long as what it came from stays the same. */
export class Analyses {
  readonly #stage: Stage;
  #key: unknown[] = [];
  #latest: Promise<Uint8Array> | undefined;

  constructor(stage: Stage) {
    this.#stage = stage;
  }

  /** The bytes that the option gives or names, if it is set. */
  given(): Promise<Uint8Array> | undefined {
    const given = this.#stage.value("analysis") as EngravePortrait["analysis"];
    return given ? this.#once([given], () => read(given)) : undefined;
  }

  /** What the models find in the photo, if the options ask for them. */
  found(photo: Picture | undefined): Promise<Uint8Array> | undefined {
    if (!photo || !wantsModels(this.#stage)) return undefined;
    const element = this.#stage.element.constructor as typeof EngravePortrait;
    const address = photo instanceof HTMLImageElement && photo.currentSrc;
    return this.#once([photo, address, this.#stage.revision("source")], () => element.analyse(photo));
  }

  /** A failure is not kept, so that it is tried again. */
  #once(key: unknown[], make: () => Promise<Uint8Array>): Promise<Uint8Array> {
    if (key.some((part, index) => part !== this.#key[index])) this.#latest = undefined;
    this.#key = key;
    return (this.#latest ??= make().catch((cause: unknown) => {
      this.#key = [];
      throw cause;
    }));
  }
}

async function read(given: string | Blob | BufferSource): Promise<Uint8Array> {
  if (typeof given !== "string") return new Uint8Array(await new Response(given).arrayBuffer());
  const name = given.slice(0, 200);
  const response = await fetch(given).catch((cause: unknown) => {
    throw new Error(`${name} could not be fetched`, { cause });
  });
  if (!response.ok) throw new Error(`${name} answered ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}
