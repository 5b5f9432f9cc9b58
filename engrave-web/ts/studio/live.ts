/**
 * The element that stands over the easel. It cuts what the camera sees, and the first proof of a photo, which so needs
 * only the browser's decoder and the smallest engine.
 */

import { colour } from "../generated/page.js";
import { DRAWN_CUT } from "../portrait/needs.js";
import { missing } from "../site/part.js";
import { INK } from "./destinations.js";
import { jobOf } from "./jobs.js";
import type { Studio } from "./studio.js";
import { TABLES } from "./tables.js";
import { BLANK, photoOf, takesPhoto, type Work } from "./work.js";

/** The longer side that a photo is reduced to for its first proof, in pixels. */
const FIRST_SIDE = 1100;
/** The lines across the picture, and their least pitch in CSS pixels. */
const LINES_ACROSS = 220;
const FINEST_PITCH = 2;
/** The longest that a first proof is waited for, in milliseconds. */
const LONGEST_WAIT = 1500;
/** The options that would make the element fetch the models, and those that depend on its size. */
const LEFT_OUT = ["subject", "frame", "face", "background", "fit", "pitch"];

/** The file of a photo that is wanted on the easel, and has no proof yet. */
function unproved({
  arriving,
  shelf,
  showsPhoto,
  store: { work },
  proofer: { proof, failure },
}: Studio): Blob | undefined {
  const photo = photoOf(work);
  const isAwaited = photo && takesPhoto(work) && !showsPhoto && !failure && proof?.job.photos[0]?.file !== photo.file;
  return arriving ?? (isAwaited && shelf.has(photo.file) ? shelf.get(photo.file) : undefined);
}

/** A photo as the browser decodes it, reduced. */
async function reduced(file: Blob): Promise<ImageBitmap> {
  const whole = await createImageBitmap(file);
  const resizeWidth = Math.ceil(whole.width * Math.min(FIRST_SIDE / Math.max(whole.width, whole.height), 1));
  return createImageBitmap(whole, { resizeWidth, resizeQuality: "medium" }).finally(() => {
    whole.close();
  });
}

export class Live {
  readonly #element = document.querySelector("template")?.content.querySelector("engrave-portrait") ?? missing("live");
  readonly #frame: HTMLElement;
  #file: Blob | undefined;
  #bitmap: ImageBitmap | undefined;
  #finish: () => void = () => undefined;
  /** Resolves once a first proof has been shown, or there can be none. */
  readonly shown = new Promise<void>((resolve) => (this.#finish = resolve));

  constructor(frame: HTMLElement) {
    this.#frame = frame;
  }

  /** Shows the camera, a first proof or nothing, as the studio needs. */
  show(studio: Studio): void {
    const file = unproved(studio);
    if (file !== this.#file) {
      this.#file = file;
      this.#bitmap = undefined;
      if (file) void this.#decode(studio, file);
    }
    if (!file) this.#finish();
    const element = this.#element;
    const source = studio.camera.video ?? this.#bitmap;
    if (element.source !== source) element.source = source;
    this.#frame.classList.toggle("live", !!source);
    if (!source) {
      element.remove();
      return;
    }
    this.#dress(studio.store.work, source === this.#bitmap);
    const [width, height] = studio.view.frame;
    const shape = source instanceof ImageBitmap ? source.width / source.height : width / height;
    const across = Math.min(width, height * shape);
    Object.assign(element.style, { width: `${across}px`, height: `${across / shape}px` });
    const pitch = String(Math.max(across / LINES_ACROSS, FINEST_PITCH));
    if (element.getAttribute("pitch") !== pitch) element.setAttribute("pitch", pitch);
    if (!element.isConnected) this.#frame.append(element);
  }

  async #decode(studio: Studio, file: Blob): Promise<void> {
    const bitmap = await reduced(file).catch(() => undefined);
    if (file !== this.#file) return;
    this.#bitmap = bitmap;
    this.show(studio);
    // An element that is not seen draws no frame, and must not hold the presses back for long.
    setTimeout(this.#finish, LONGEST_WAIT);
    if (bitmap)
      await customElements.whenDefined(this.#element.localName).then(() => Promise.allSettled([this.#element.ready]));
    this.#finish();
  }

  /** Gives the element the work's colours, and those of a portrait's options that need no models. */
  #dress(work: Work, isPhoto: boolean): void {
    const element = this.#element;
    const job = jobOf(work.engine === "portrait" && work.destination === "screen" ? work : BLANK, []);
    for (const { name } of TABLES.get("portrait") ?? []) {
      if (LEFT_OUT.includes(name)) continue;
      const text = job.options[name];
      if (text === undefined || DRAWN_CUT.test(text)) element.removeAttribute(name);
      else if (element.getAttribute(name) !== text) element.setAttribute(name, text);
    }
    const [color, background] = [job.output.ink ?? INK, job.output.paper ?? ""].map(colour);
    Object.assign(element.style, { color, background });
    const label = isPhoto ? "A first proof" : "What the camera sees, engraved";
    if (element.alt !== label) element.alt = label;
  }
}
