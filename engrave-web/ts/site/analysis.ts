/** The analysis of the studio's photo, which is made once, and only if the settings need it. */

import type { Picture } from "../host/picture.js";
import type { EngravePortrait } from "../portrait/element.js";

/** Keeps the analysis of the latest photo that it was asked about. */
export class Analyst {
  readonly #changed: (failure?: unknown) => void;
  #picture: Picture | undefined;
  #pending: Promise<Uint8Array<ArrayBuffer>> | undefined;
  #found: Uint8Array<ArrayBuffer> | undefined;

  /** `changed` hears when the analysis has come, or why it could not. */
  constructor(changed: (failure?: unknown) => void) {
    this.#changed = changed;
  }

  /** A photo's analysis if it has come. If not, the models are set to work. */
  known(picture: Picture): Uint8Array<ArrayBuffer> | undefined {
    if (picture !== this.#picture) void this.awaited(picture).catch(() => undefined);
    return this.#found;
  }

  /** The same, once it has come. After a failure, this tries again. */
  awaited(picture: Picture): Promise<Uint8Array<ArrayBuffer>> {
    if (picture !== this.#picture) [this.#picture, this.#pending, this.#found] = [picture, undefined, undefined];
    return (this.#pending ??= this.#analyse(picture));
  }

  /** Whether the models are at work. */
  get isBusy(): boolean {
    return !!this.#pending && !this.#found;
  }

  async #analyse(picture: Picture): Promise<Uint8Array<ArrayBuffer>> {
    const element = (await customElements.whenDefined("engrave-portrait")) as unknown as typeof EngravePortrait;
    try {
      const found = await element.analyse(picture);
      if (picture === this.#picture) {
        this.#found = found;
        this.#changed();
      }
      return found;
    } catch (cause) {
      const failure = new Error("the sitter could not be looked for. Try again, or set Subject to “The whole photo”", {
        cause,
      });
      if (picture === this.#picture) {
        this.#pending = undefined;
        this.#changed(failure);
      }
      throw failure;
    }
  }
}
