/** Framing the picture by hand: dragging and pinching it, and tapping a face or an object. */

import { number } from "../generated/page.js";
import {
  headsInOrder,
  keptOnPhoto,
  listed,
  photoSetting,
  windowOf,
  withCrop,
  withFrame,
  withFraming,
} from "./framing.js";
import { SITE_HAS_SCENE_FILE } from "./scene-file.js";
import { uniqueName } from "./shelf.js";
import { withStroke } from "./strokes.js";
import type { Studio } from "./studio.js";
import { between, type Box, contains, fractions, type Pair, WHOLE, within } from "./view.js";
import type { Findings, Job } from "./wasm.js";
import { beside } from "./wording.js";
import { photoOf, type Work } from "./work.js";

/** How long a wheel or a key must rest before the picture is cut again, in milliseconds. */
const REST = 250;
/** The radius of a tap on an object, as a share of the photo's longer side. */
const TAP_RADIUS = 0.01;

/** How wide and how tall a body is taken to be, in heads. */
const BODY = [3, 4] as const;
/** The least and the most zoom. */
const ZOOMS = [0.2, 5] as const;
/** Two parts of a photo count as the same if they are nearer than this, in fractions of the photo. */
const NEAR = 1e-3;

const distance = (one: Box, other: Box): number => Math.hypot(...one.map((side, index) => side - (other[index] ?? 0)));

/** Whose head is at a place of the photo, or else whose body; or -1. */
function ownerAt(heads: Findings["heads"], place: Pair): number {
  const bodyOf = ([left, top, width, height]: Box): Box => [left - width, top, BODY[0] * width, BODY[1] * height];
  const remoteness = heads.map(({ box }) =>
    contains(box, place) ? 0 : contains(bodyOf(box), place) ? Math.abs(place[0] - box[0] - box[2] / 2) : Infinity,
  );
  const least = Math.min(...remoteness);
  return Number.isFinite(least) ? remoteness.indexOf(least) : -1;
}

/** The zoom of a job's first photo. */
function zoomOf({ engine, options, fields, photos: [photo] }: Job): number {
  const text = engine === "sheet" ? (photo?.framing?.zoom ?? fields.zoom) : (photo?.options.zoom ?? options.zoom);
  return number(text ?? "") ?? 1;
}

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
    const scale = 1 / factor;
    const wanted: Box = [heldX - (x - left) * scale, heldY - (y - top) * scale, width * scale, height * scale];
    const cropped = keptOnPhoto(wanted);
    const nudged = this.#nudge(wanted)?.window;
    this.#wanted = nudged && distance(nudged, wanted) <= distance(cropped, wanted) ? nudged : cropped;
    this.#isHeld = true;
  }

  /**
   * The zoom and the position that bring a frame nearest to a part of the photo, and the part that it then shows. Unlike a
   * crop, a frame may reach past the photo.
   */
  #nudge(wanted: Box): { zoom: number; position: Pair; window: Box } | undefined {
    const { proof } = this.#studio.proofer;
    const shown = this.#shown;
    if (!proof?.pivot || !proof.photo || !shown) return undefined;
    const toProof = new DOMMatrix(proof.photo.matrix);
    const [left, top, width, height] = proof.pivot.travel;
    const pivot = fractions(proof.pivot.at, toProof);
    const before = zoomOf(proof.job);
    const zoom = within((before * shown[2]) / wanted[2], ...ZOOMS);
    const { x, y } = toProof.multiply(between(wanted, shown)).transformPoint({ x: pivot[0], y: pivot[1] });
    const position: Pair = [within((x - left) / width, 0, 1), within((y - top) / height, 0, 1)];
    // The window is as far from the pivot as the one on show is from where the pivot is to be, but for the zoom.
    const target = fractions([left + position[0] * width, top + position[1] * height], toProof);
    const scale = before / zoom;
    const corner = (axis: 0 | 1): number => pivot[axis] - (target[axis] - shown[axis]) * scale;
    return { zoom, position, window: [corner(0), corner(1), shown[2] * scale, shown[3] * scale] };
  }

  /** Ends a move once no other has come for a while. */
  endSoon(): void {
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => {
      this.end();
    }, REST);
  }

  /** Frames the photo as it has been moved: by its zoom and its position if they reach that far, or else by a crop. */
  end(): void {
    const wanted = this.#isHeld && this.#wanted;
    this.#isHeld = false;
    this.#studio.update();
    if (!wanted || distance(wanted, this.#shown ?? wanted) < NEAR) return;
    const nudge = this.#nudge(wanted);
    this.#studio.change((work) =>
      nudge && distance(nudge.window, wanted) < NEAR
        ? withFraming(work, { zoom: listed([nudge.zoom]), position: listed(nudge.position) })
        : withCrop(work, wanted),
    );
  }

  /** Frames whoever is at a place of the easel's frame, or else makes the object there the subject, and frames that. */
  tap(at: Pair): void {
    const studio = this.#studio;
    const { scene, findings, store } = studio;
    const map = studio.easel.photoMap(studio.proofer.proof, false);
    const photo = photoOf(store.work);
    const shown = this.#shown;
    if (!map || !photo || !findings || !shown || store.work.engine === "ascii") return;
    const place = fractions(at, map);
    if (!contains(shown, place) || !contains(WHOLE, place)) return;
    const head = ownerAt(headsInOrder(store.work, findings), place);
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
      studio.say(beside("frame", "what you tapped is now the subject: Bare paper leaves it on its own"));
    } else {
      studio.say(beside("frame", "there is no face there, and an object cannot be picked out without the scene model"));
    }
  }
}

/** The work framed round one head, counted from 0 at the left. */
export function withFace(work: Work, head: number): Work {
  return withFrame(work, photoSetting(work, "frame") === "bust" ? "bust" : "head", head + 1);
}
