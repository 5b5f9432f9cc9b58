/** The small pictures on the controls. They have a press of their own, so the proof never waits for one. */

import { Press } from "./press.js";
import { plainJob } from "./proofer.js";
import type { Shelf } from "./shelf.js";
import type { Job, Photo } from "./wasm.js";

/** The longer side of an engraved thumbnail, and the width of a photo's, in pixels. */
const SIDE = 320;
const PHOTO_WIDTH = 160;
/** How long the worker is kept with nothing to do, in milliseconds. It holds a decoded photo. */
const IDLE_TIME = 20_000;

/** A thumbnail that is wanted. */
interface Wish {
  /** The file of its photo, and all that it is made from. */
  file: string;
  key: string;
  make: () => Promise<ImageBitmap>;
}

export class Thumbnails {
  readonly #press = new Press();
  readonly #shelf: Shelf;
  readonly #mayCut: () => boolean;
  readonly #changed: () => void;
  /** What the controls on show want, and what has been made, each by its place. A job that fails has no bitmap. */
  readonly #wishes = new Map<string, Wish>();
  readonly #made = new Map<string, Omit<Wish, "make"> & { bitmap: ImageBitmap | undefined }>();
  #isRunning = false;
  #idleTimer = 0;

  /** `mayCut` says whether there is nothing more urgent to do, and `changed` hears of each new thumbnail. */
  constructor(shelf: Shelf, mayCut: () => boolean, changed: () => void) {
    this.#shelf = shelf;
    this.#mayCut = mayCut;
    this.#changed = changed;
  }

  /** Calls `draw`, which asks for the thumbnails that are now wanted, and sets to work on those. */
  during(draw: () => void): void {
    this.#wishes.clear();
    draw();
    if (!this.#isRunning) void this.#run();
  }

  /** Asks for a job's picture in one place of the controls. Until that has been made, it gives the last one of the same photo. */
  ofJob(place: string, job: Job): ImageBitmap | undefined {
    const make = (): Promise<ImageBitmap> => this.#press.run(this.#shelf.filesOf(job), "thumbnail", job, SIDE);
    return this.#wish(place, { file: job.photos[0]?.file ?? "", key: JSON.stringify(job), make });
  }

  /** Asks for a photo as it is. The browser decodes it where it can, since that is several times as fast. */
  ofPhoto(photo: Photo): ImageBitmap | undefined {
    const reduced = (source: ImageBitmapSource): Promise<ImageBitmap> =>
      createImageBitmap(source, { resizeWidth: PHOTO_WIDTH, resizeQuality: "medium" });
    const job = plainJob(photo);
    const make = (): Promise<ImageBitmap> =>
      reduced(this.#shelf.get(photo.file)).catch(async () =>
        reduced(await this.#press.run(this.#shelf.filesOf(job), "photo", job)),
      );
    return this.#wish(photo.file, { file: photo.file, key: photo.file, make });
  }

  #wish(place: string, wish: Wish): ImageBitmap | undefined {
    this.#wishes.set(place, wish);
    const made = this.#made.get(place);
    return made?.file === wish.file ? made.bitmap : undefined;
  }

  #next(): [string, Wish] | undefined {
    return [...this.#wishes].find(([place, { key }]) => this.#made.get(place)?.key !== key);
  }

  async #run(): Promise<void> {
    this.#isRunning = true;
    for (let next = this.#next(); next && this.#mayCut(); next = this.#next()) {
      clearTimeout(this.#idleTimer);
      const [place, { make, ...wish }] = next;
      this.#made.set(place, { ...wish, bitmap: await make().catch(() => undefined) });
      this.#idleTimer = window.setTimeout(() => {
        this.#press.stop();
      }, IDLE_TIME);
      this.#changed();
    }
    this.#isRunning = false;
  }
}
