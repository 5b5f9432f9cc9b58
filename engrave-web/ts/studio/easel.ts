/** Drawing the proof, or the photo that is being corrected. */

import { context2d } from "../host/canvas.js";
import type { Proofer, Window } from "./proofer.js";
import { between, type Box, mapped, type Pair, placed, View } from "./view.js";
import type { Characters, Description } from "./wasm.js";

/** The most pixels of the canvas to a CSS pixel. A phone needs all three to show fine lines. */
const MOST_RATIO = 3;
/** How strongly the tints lie over a proof, whose lines must still be seen. */
const TINT_ON_PROOF = 0.55;
const MARK = "#e8452c";

/** What lies on the easel, besides the pictures. */
export interface Overlay {
  showsPhoto: boolean;
  /** The share of the proof's width that the photo covers. */
  compare: number;
  /** Whether the photo's tints lie over what is shown. */
  isTinted: boolean;
  /** While the picture is being framed: the part of the photo that the proof shows, and the part that is wanted. */
  reframing: { from: Box; to: Box } | undefined;
  /** The crop, in fractions of the photo, while it is being chosen. */
  crop: Box | undefined;
  /** The stroke that is being painted, and the brush's radius, in the frame. */
  stroke: { points: Pair[]; radius: number } | undefined;
  /** Where the keyboard would tap, in the frame. */
  cursor: Pair | undefined;
}

export class Easel {
  readonly canvas: HTMLCanvasElement;
  readonly #views = { proof: new View(), photo: new View() };
  #ratio = 1;
  /** What the proof's view was last started for. */
  #subject = "";

  constructor(canvas: HTMLCanvasElement) {
    this.canvas = canvas;
  }

  view(showsPhoto: boolean): View {
    return showsPhoto ? this.#views.photo : this.#views.proof;
  }

  /** Takes up the size of its frame. */
  measure(): void {
    this.#ratio = Math.min(devicePixelRatio, MOST_RATIO);
    for (const view of Object.values(this.#views))
      view.frame = [Math.max(this.canvas.clientWidth, 1), Math.max(this.canvas.clientHeight, 1)];
  }

  /** The pixels of a proof that are in the frame. `subject` says what it is of, and a new one starts the view afresh. */
  window(proof: Description, subject = this.#subject): Window {
    const view = this.#views.proof;
    view.size = proof.size;
    if (subject !== this.#subject) {
      this.#subject = subject;
      view.zoom = 1;
    }
    const [left, top, width, height] = this.#inPixels(view.box);
    const scale = view.scale * this.#ratio;
    const along = (start: number, length: number, room: number): Pair => [
      Math.max(-start, 0) / scale,
      Math.max(Math.min(start + length, Math.round(room * this.#ratio)) - Math.max(start, 0), 1),
    ];
    const [[x, across], [y, down]] = [along(left, width, view.frame[0]), along(top, height, view.frame[1])];
    return [x, y, scale, across, down];
  }

  /** The map from fractions of the photo to the frame, if the photo has a place there. A proof may show it turned. */
  photoMap(proof: Description | undefined, showsPhoto: boolean): DOMMatrix | undefined {
    const [left, top, width, height] = this.view(showsPhoto).box;
    const toFrame = new DOMMatrix([width, 0, 0, height, left, top]);
    if (showsPhoto) return toFrame;
    if (!proof?.photo) return undefined;
    return toFrame.scale(1 / proof.size[0], 1 / proof.size[1]).multiply(new DOMMatrix(proof.photo.matrix));
  }

  draw(proofer: Proofer, { showsPhoto, compare, isTinted, reframing, crop, stroke, cursor }: Overlay): void {
    const { canvas } = this;
    const { proof, photo, tints, draft } = proofer;
    const [width = 1, height = 1] = this.#views.proof.frame.map((side) => Math.round(side * this.#ratio));
    if (canvas.width !== width || canvas.height !== height) [canvas.width, canvas.height] = [width, height];
    const context = context2d(canvas);
    context.clearRect(0, 0, width, height);
    if (photo) this.#views.photo.size = [photo.bitmap.width, photo.bitmap.height];
    const box = this.#inPixels(this.view(showsPhoto).box);
    const onPhoto = this.photoMap(proof, showsPhoto);
    const toCanvas = onPhoto && new DOMMatrix().scale(this.#ratio).multiply(onPhoto);
    const picture = showsPhoto || !proof ? rectangle(box) : outline(proof, box);
    /** Draws something within the picture. */
    const inPicture = (draw: () => void): void => {
      context.save();
      context.clip(picture);
      draw();
      context.restore();
    };
    const layOnPhoto = (bitmap: ImageBitmap | undefined, map = toCanvas): void => {
      context.setTransform(map);
      if (bitmap && map) context.drawImage(bitmap, 0, 0, 1, 1);
    };

    if (!showsPhoto) drawProof(context, proofer, box);
    if (draft && proof && !showsPhoto) {
      inPicture(() => {
        context.drawImage(draft, ...pictureBox(proof, box));
      });
    }
    if (reframing && toCanvas) {
      const moved = toCanvas.multiply(between(reframing.to, reframing.from));
      inPicture(() => {
        // The photo shows where the proof has no lines yet.
        context.clearRect(...box);
        layOnPhoto(photo?.bitmap, moved);
        context.setTransform(moved.multiply(toCanvas.inverse()));
        context.clip(picture);
        drawProof(context, proofer, box);
      });
    }
    if (showsPhoto || compare > 0) {
      inPicture(() => {
        context.clip(rectangle([box[0], box[1], box[2] * (showsPhoto ? 1 : compare), box[3]]));
        layOnPhoto(photo?.bitmap);
      });
    }
    if (isTinted) {
      inPicture(() => {
        context.globalAlpha = showsPhoto ? 1 : TINT_ON_PROOF;
        layOnPhoto(tints);
      });
    }
    context.save();
    context.scale(this.#ratio, this.#ratio);
    if (crop && onPhoto) frame(context, mapped(crop, onPhoto), mapped([0, 0, 1, 1], onPhoto));
    if (cursor) cross(context, cursor);
    if (stroke) trace(context, stroke.points, stroke.radius);
    context.restore();
  }

  /** A box of the frame, in whole pixels of the canvas. */
  #inPixels([left, top, width, height]: Box): Box {
    const whole = (side: number): number => Math.round(side * this.#ratio);
    return [whole(left), whole(top), whole(width), whole(height)];
  }
}

function rectangle(box: Box): Path2D {
  const path = new Path2D();
  path.rect(...box);
  return path;
}

/** Where the picture lies in a proof that fills a box. */
function pictureBox({ picture, size: [across, down] }: Description, box: Box): Box {
  const [left, top, width, height] = picture?.box ?? [0, 0, across, down];
  return placed([left / across, top / down, width / across, height / down], box);
}

/** The edge of the picture in a proof that fills a box. */
function outline(proof: Description, box: Box): Path2D {
  const [left, top, width, height] = pictureBox(proof, box);
  if (!proof.picture?.isOval) return rectangle([left, top, width, height]);
  const path = new Path2D();
  path.ellipse(left + width / 2, top + height / 2, width / 2, height / 2, 0, 0, 2 * Math.PI);
  return path;
}

/** Draws the latest proof within a box. */
function drawProof(context: CanvasRenderingContext2D, { proof, tiles }: Proofer, box: Box): void {
  if (proof?.characters) type(context, proof.characters, box);
  for (const { bitmap, box: own } of tiles) {
    const [left, top, across, down] = placed(own, box);
    // Pixels that were made for this view go down one for one, which keeps them sharp.
    if (Math.abs(across - bitmap.width) < 2) context.drawImage(bitmap, Math.round(left), Math.round(top));
    else context.drawImage(bitmap, left, top, across, down);
  }
}

/** A picture in characters, on a canvas of its own. */
export function typeset(characters: Characters, width: number, height: number): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  type(context2d(canvas), characters, [0, 0, width, height]);
  return canvas;
}

/** Sets a picture in characters within a box. */
function type(context: CanvasRenderingContext2D, { ink, paper, columns, bands }: Characters, box: Box): void {
  const [left, top, width, height] = box;
  context.save();
  context.fillStyle = paper;
  context.fillRect(...box);
  Object.assign(context, { fillStyle: ink, font: "bold 20px monospace", textBaseline: "middle", fontKerning: "none" });
  const scale = width / columns / context.measureText("M").width;
  context.transform(scale, 0, 0, scale, left, top);
  for (const { opacity, rows } of bands) {
    context.globalAlpha = opacity;
    rows.forEach((row, index) => {
      context.fillText(row, 0, ((index + 0.5) * height) / rows.length / scale, width / scale);
    });
  }
  context.restore();
}

/** Dims what a crop leaves out of the photo, and marks its corners. */
function frame(context: CanvasRenderingContext2D, crop: Box, photo: Box): void {
  const [left, top, width, height] = crop;
  context.beginPath();
  context.rect(...photo);
  context.rect(...crop);
  context.fillStyle = "#000a";
  context.fill("evenodd");
  Object.assign(context, { strokeStyle: "white", fillStyle: MARK, lineWidth: 1.5 });
  context.strokeRect(...crop);
  for (const x of [left, left + width]) for (const y of [top, top + height]) context.fillRect(x - 7, y - 7, 14, 14);
}

/** A cross that shows on a dark ground and on a light one. */
function cross(context: CanvasRenderingContext2D, [x, y]: Pair): void {
  const arms = new Path2D(`M${x} ${y}m-12 0h24m-12 -12v24`);
  Object.assign(context, { strokeStyle: "white", lineWidth: 5, lineCap: "square" }).stroke(arms);
  Object.assign(context, { strokeStyle: MARK, lineWidth: 2 }).stroke(arms);
}

function trace(context: CanvasRenderingContext2D, points: Pair[], radius: number): void {
  Object.assign(context, {
    strokeStyle: MARK,
    globalAlpha: 0.5,
    lineWidth: 2 * radius,
    lineCap: "round",
    lineJoin: "round",
  });
  context.beginPath();
  for (const [x, y] of points) context.lineTo(x, y);
  // A line of no length would draw nothing.
  if (points[0]) context.lineTo((points.at(-1)?.[0] ?? 0) + 0.01, points.at(-1)?.[1] ?? 0);
  context.stroke();
}
