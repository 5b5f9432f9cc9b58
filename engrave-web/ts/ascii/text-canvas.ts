/** Paints patches of photo and characters on the canvas: the twin of `TextCanvas` in `src/ascii.rs`. */

import type { Stage } from "../host/engine.js";
import { isVector, type Picture, sizeOf } from "../host/picture.js";
import { context2d, css } from "../host/canvas.js";
import { drawScaled } from "../host/scale.js";

/** A character's width in most monospace fonts, in ems. The real width is measured. */
const ADVANCE = 0.6;
/** From the middle of a row down to its baseline, in ems. */
const BASELINE = 0.3;
/** The engine's own characters that fonts differ most on. They and the ramp must be of one width. */
const PROBES = ".|#";
/** The size that the font is measured at, in pixels. */
const MEASURE = 200;
/** Keeps two characters from joining, in browsers whose canvas has no setting for that. */
const NON_JOINER = "\u200c";

const blank = (): CanvasRenderingContext2D => context2d(document.createElement("canvas"));

function resize({ canvas }: CanvasRenderingContext2D, width: number, height: number): void {
  [canvas.width, canvas.height] = [width, height];
}

/** Holds the photo at the canvas's size, the mask and the font. */
export class TextCanvas {
  /** What the next {@link begin} takes up. */
  picture: Exclude<Picture, ImageData> | undefined;
  ramp = "";

  readonly #context: CanvasRenderingContext2D;
  /** Measures the font. */
  readonly #ruler: CanvasRenderingContext2D;
  readonly #photo = blank();
  /** The part of the photo that the canvas shows: left, top, width and height, as fractions of the photo. */
  #shown: [number, number, number, number] = [0, 0, 1, 1];
  /** The subject in the paper's colour; of no size if there is none. */
  readonly #paper = blank();
  /** A pixel a cell, opaque where the photo is pulled back. */
  readonly #mask = blank();
  #maskPixels = new ImageData(1, 1);
  /** A cell's width and height, and the font's size, in pixels of the canvas. */
  #cell: readonly [number, number, number] = [1, 1, 1];
  /** The width of a character as the font really sets it. */
  #advance = 1;
  #isMonospace = true;
  #joins = false;
  #baseline = 0;

  constructor({ canvas, repaint }: Stage) {
    this.#context = context2d(canvas);
    this.#ruler = context2d(canvas.ownerDocument.createElement("canvas"));
    // These lose their pixels along with the element's own canvas, and may come back after it.
    for (const { canvas } of [this.#photo, this.#paper, this.#mask])
      canvas.addEventListener("contextrestored", repaint);
  }

  /** Text that differs whenever the characters would look different. */
  fontSignature(): string {
    this.#ruler.font = this.#font(MEASURE);
    const { width, actualBoundingBoxAscent, actualBoundingBoxRight } = this.#ruler.measureText(PROBES + "@");
    return [this.#ruler.font, width, actualBoundingBoxAscent, actualBoundingBoxRight].join();
  }

  /** Settles when the font has loaded, or has failed to. */
  async loadFont(): Promise<void> {
    await this.#context.canvas.ownerDocument.fonts.load(this.#font(MEASURE), PROBES + this.ramp).catch(() => undefined);
  }

  /** Takes the part of the photo that is to be shown from the next {@link begin} on. */
  frame(left: number, top: number, width: number, height: number): void {
    this.#shown = [left, top, width, height];
  }

  /** Starts afresh, with a grid and colours as 0xRRGGBBAA. */
  begin(columns: number, rows: number, ink: number, paper: number): void {
    const { width, height } = this.#context.canvas;
    this.#context.fillStyle = css(ink);
    this.#maskPixels = new ImageData(columns, rows);
    resize(this.#mask, columns, rows);
    this.#cell = [width / columns, height / rows, Math.min(width / columns / ADVANCE, height / rows)];
    this.#setFont();
    this.#cover(width, height);
    const hasPaper = Number((paper & 255) > 0);
    resize(this.#paper, width * hasPaper, height * hasPaper);
    this.#paper.drawImage(this.#photo.canvas, 0, 0);
    this.#paper.globalCompositeOperation = "source-in";
    this.#paper.fillStyle = css(paper);
    this.#paper.fillRect(0, 0, width, height);
  }

  /** Takes how much of the photo shows in each cell. */
  mask(mask: Uint8Array): void {
    const { data } = this.#maskPixels;
    for (let i = 0; i < mask.length; i++) data[4 * i + 3] = 255 - (mask[i] ?? 0);
    this.#mask.putImageData(this.#maskPixels, 0, 0);
  }

  /** Replaces some cells of a row with their backdrop, and clips the text that follows to them. */
  patch(row: number, first: number, end: number, hasPhoto: boolean, isMasked: boolean): void {
    const context = this.#context;
    const [across, down, size] = this.#cell;
    // On whole pixels, patches meet with no seam, whichever frame each was painted in.
    const [x, y] = [Math.round(first * across), Math.round(row * down)];
    const [width, height] = [Math.round(end * across) - x, Math.round((row + 1) * down) - y];
    const copy = ({ canvas }: CanvasRenderingContext2D): void => {
      if (canvas.width > 0) context.drawImage(canvas, x, y, width, height, x, y, width, height);
    };
    this.end();
    context.save();
    context.beginPath();
    context.rect(x, y, width, height);
    context.clip();
    context.clearRect(x, y, width, height);
    if (hasPhoto) copy(this.#photo);
    if (isMasked) {
      // Erasing by the inverse needs no layer of its own, as `destination-in` would.
      context.globalCompositeOperation = "destination-out";
      context.drawImage(this.#mask.canvas, 0, 0, context.canvas.width, context.canvas.height);
    }
    context.globalCompositeOperation = "destination-over";
    copy(this.#paper);
    context.globalCompositeOperation = "source-over";
    // One character is now exactly one cell, however the font or its hinting has rounded it.
    context.scale(across / this.#advance, 1);
    this.#baseline = Math.round(y + height / 2 + BASELINE * size);
  }

  /** Writes a line in the last patch. */
  text(text: string, column: number, opacity: number): void {
    const context = this.#context;
    const advance = this.#advance;
    context.globalAlpha = opacity;
    if (this.#isMonospace) {
      context.fillText(this.#joins ? Array.from(text).join(NON_JOINER) : text, column * advance, this.#baseline);
      return;
    }
    context.textAlign = "center";
    Array.from(text).forEach((character, i) => {
      if (character !== " ") context.fillText(character, (column + i + 0.5) * advance, this.#baseline, advance);
    });
  }

  /** Lifts the last patch's clip. */
  end(): void {
    this.#context.restore();
  }

  /** Frees the canvases. */
  dispose(): void {
    for (const context of [this.#photo, this.#paper, this.#mask]) resize(context, 0, 0);
  }

  #font(size: number): string {
    const { fontFamily, fontWeight } = getComputedStyle(this.#context.canvas);
    return `${fontWeight} ${size}px ${fontFamily}`;
  }

  #setFont(): void {
    const context = this.#context;
    context.font = this.#font(this.#cell[2]);
    context.direction = "ltr";
    this.#joins = !("letterSpacing" in CanvasRenderingContext2D.prototype);
    // Each of these turns ligatures off, in one browser or another.
    context.textRendering = "optimizeSpeed";
    context.letterSpacing = "0.001px";
    context.fontKerning = "none";
    const RUN = 64;
    const advanceOf = (character: string): number => context.measureText(character.repeat(RUN)).width / RUN;
    this.#advance = advanceOf("0") || 1;
    // A character that the font lacks comes from another, and may then be of any width.
    this.#isMonospace = Array.from(` ${PROBES}${this.ramp}`).every(
      (character) => Math.abs(advanceOf(character) / this.#advance - 1) < 1e-4,
    );
  }

  /** Scales the photo to cover the canvas, once, so that a patch only copies pixels. */
  #cover(width: number, height: number): void {
    const { picture } = this;
    resize(this.#photo, width, height);
    if (!picture) return;
    const [across, down] = sizeOf(picture);
    const [left, top, shownAcross, shownDown] = this.#shown;
    const size = [width / shownAcross, height / shownDown] as const;
    const corner = [-left * size[0], -top * size[1]] as const;
    const quality = picture instanceof HTMLVideoElement ? "quick" : "best";
    drawScaled(this.#photo, picture, isVector(picture) ? size : [across, down], [...corner, ...size], quality);
  }
}
