/** Framing the picture by hand: dragging and pinching it, and tapping a face or an object. */

import { headsInOrder, keptOnPhoto, photoSetting, windowOf, withCrop, withFrame } from "./framing.js";
import { SITE_HAS_SCENE_FILE } from "./scene-file.js";
import { uniqueName } from "./shelf.js";
import { withStroke } from "./strokes.js";
import type { Studio } from "./studio.js";
import { between, type Box, contains, fractions, type Pair, WHOLE } from "./view.js";
import { beside } from "./wording.js";
import { photoOf, type Work } from "./work.js";

/** How long a wheel or a key must rest before the picture is cut again, in milliseconds. */
const REST = 250;
/** The radius of a tap on an object, as a share of the photo's longer side. */
const TAP_RADIUS = 0.01;

export class Reframer {
  readonly #studio: Studio;
  /** The part of the photo that is wanted, from the first move until its proof has come. */
  #wanted: Box | undefined;
  #isHeld = false;
  #timer = 0;

  constructor(studio: Studio) {
    this.#studio = studio;
  }

  /** Whether the picture has been moved, and the work does not know yet. */
  get isHeld(): boolean {
    return this.#isHeld;
  }

  /** The part of the photo that the proof shows and the part that is wanted, while they differ. */
  get windows(): { from: Box; to: Box } | undefined {
    if (!this.#isHeld && !this.#studio.proofer.isBehind) this.#wanted = undefined;
    const from = this.#wanted && this.#shown;
    return from && this.#wanted && { from, to: this.#wanted };
  }

  get #shown(): Box | undefined {
    const { store, proofer } = this.#studio;
    return proofer.proof && windowOf(store.work, proofer.proof);
  }

  /** Enlarges the photo by a factor, and carries what was at one place of the easel's frame to another. */
  move(factor: number, from: Pair, to: Pair): void {
    const shown = this.#shown;
    const map = this.#studio.easel.photoMap(this.#studio.proofer.proof, false);
    if (!shown || !map) return;
    const window = this.windows?.to ?? shown;
    const moved = map.multiply(between(window, shown));
    const [left, top, width, height] = window;
    const [heldX, heldY] = fractions(from, moved);
    const [x, y] = fractions(to, moved);
    // The photo stops shrinking once it fills the picture, and must not then slide.
    const scale = Math.min(1 / factor, 1 / Math.max(width, height));
    this.#wanted = keptOnPhoto([heldX - (x - left) * scale, heldY - (y - top) * scale, width * scale, height * scale]);
    this.#isHeld = true;
  }

  /** Ends a move once no other has come for a while. */
  endSoon(): void {
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => {
      this.end();
    }, REST);
  }

  /** Crops the photo as it has been moved. */
  end(): void {
    const crop = this.#isHeld && this.#wanted;
    this.#isHeld = false;
    const hasMoved = crop && crop.some((side, index) => Math.abs(side - (this.#shown?.[index] ?? side)) > 1e-3);
    if (hasMoved) this.#studio.change((work) => withCrop(work, crop));
    this.#studio.update();
  }

  /** Frames the head at a place of the easel's frame, or else makes the object there the subject, and frames that. */
  tap(at: Pair): void {
    const studio = this.#studio;
    const { scene, findings, store } = studio;
    const map = studio.easel.photoMap(studio.proofer.proof, false);
    const photo = photoOf(store.work);
    const shown = this.#shown;
    if (!map || !photo || !findings || !shown || store.work.engine === "ascii") return;
    const place = fractions(at, map);
    if (!contains(shown, place) || !contains(WHOLE, place)) return;
    const head = headsInOrder(store.work, findings).findIndex(({ box }) => contains(box, place));
    if (head >= 0) {
      studio.change((work) => withFace(work, head));
    } else if (SITE_HAS_SCENE_FILE && !scene.failure && !studio.models.hasFailed) {
      const object = uniqueName();
      const stroke = {
        tool: "subject",
        radius: TAP_RADIUS,
        points: [[...place] as [number, number]],
        object,
        alone: true,
      };
      scene.findObject(photo, place, object);
      studio.change((work) => withFrame(withStroke(work, stroke), "subject"));
      studio.say(beside("frame", "what you tapped is now the subject: Undo brings the rest back"));
    } else {
      studio.say(beside("frame", "there is no face there, and an object cannot be picked out without the scene model"));
    }
  }
}

/** The work framed round one head, counted from 0 at the left. */
export function withFace(work: Work, head: number): Work {
  return withFrame(work, photoSetting(work, "frame") === "bust" ? "bust" : "head", head + 1);
}
