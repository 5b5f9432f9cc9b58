/** Sets a word in the CSS font that its element inherits. */

import type { Stage } from "../host/engine.js";
import { watchFont } from "../host/font.js";
import { context2d } from "../host/canvas.js";

/** A mask has about this many pixels, and at most this many along a side. */
export const MASK_PIXELS = 1_200_000;
const LONGEST_SIDE = 8000;
/** The size that a word is measured at, and the largest that it is set at, in pixels. */
const MEASURE = 200;
const LARGEST = 2000;
/** Clear room round the letters, in ems: a browser's measure of their ink is rough. */
const BORDER = 0.03;
const MOST_CHARACTERS = 200;
/** The blocks of Unicode whose scripts run from right to left, and the marks that force that. */
const RIGHT_TO_LEFT = /[\u0590-\u08ff\u200f\u202b\u202e\u2067\ufb1d-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;
/** Canvas takes a font's width only as one of these words, which CSS gives as percentages. */
const STRETCHES: [number, CanvasFontStretch][] = [
  [56, "ultra-condensed"],
  [68, "extra-condensed"],
  [81, "condensed"],
  [93, "semi-condensed"],
  [106, "normal"],
  [118, "semi-expanded"],
  [137, "expanded"],
  [175, "extra-expanded"],
  [Infinity, "ultra-expanded"],
];

/** A word in one element's font. It hears of any change to that font, with no polling. */
export class Typesetter {
  readonly #stage: Stage;
  /** A canvas has the fonts of the document that made it. */
  readonly #canvas: HTMLCanvasElement;
  readonly #probe: HTMLElement;
  readonly #life = new AbortController();
  #word = "";
  /** What {@link signature} last gave. */
  #signature: string | undefined;

  constructor(stage: Stage) {
    this.#stage = stage;
    this.#canvas = stage.element.ownerDocument.createElement("canvas");
    this.#probe = watchFont(stage, this.check, this.#life.signal);
  }

  /** Has the word set again if its font has changed. */
  readonly check = (): void => {
    if (this.#signature && this.#signature !== this.signature()) this.#stage.invalidate();
  };

  /** Takes a word, or none, and waits for its font. If that fails to load, the next in the list serves. */
  async load(text: string): Promise<void> {
    if (Array.from(text).length > MOST_CHARACTERS)
      throw new Error(`text must be at most ${MOST_CHARACTERS} characters`);
    this.#signature = undefined;
    this.#probe.textContent = this.#word = text.replace(/[\n\r\t]/g, " ");
    if (text)
      await this.#canvas.ownerDocument.fonts.load(this.#font(MEASURE), text + this.#cased()).catch(() => undefined);
  }

  /** Text that differs whenever the word would look different. */
  signature(): string {
    const context = this.#context(MEASURE);
    const state = [this.#cased(), context.font, context.direction, context.letterSpacing, this.#box(context)];
    return (this.#signature = state.join());
  }

  /** The word, black on clear. */
  draw(): ImageData {
    const [left, top, width, height] = this.#box(this.#context(MEASURE));
    const scale = Math.min(
      Math.sqrt(MASK_PIXELS / (width * height)),
      LONGEST_SIDE / Math.max(width, height),
      LARGEST / MEASURE,
    );
    const canvas = this.#canvas;
    [canvas.width, canvas.height] = [Math.ceil(width * scale), Math.ceil(height * scale)];
    // Scaled, not set larger, so that an optical size is the one that was measured.
    const context = this.#context(MEASURE);
    context.scale(scale, scale);
    context.fillText(this.#cased(), left, top);
    const pixels = context.getImageData(0, 0, canvas.width, canvas.height);
    canvas.width = canvas.height = 1;
    return pixels;
  }

  dispose(): void {
    this.#life.abort();
  }

  get #style(): CSSStyleDeclaration {
    return getComputedStyle(this.#stage.element);
  }

  #stretch(): CanvasFontStretch {
    const percent = parseFloat(this.#style.getPropertyValue("font-stretch"));
    return STRETCHES.find(([limit]) => percent < limit)?.[1] ?? "normal";
  }

  #font(size: number): string {
    const { fontStyle, fontVariantCaps, fontWeight, fontFamily } = this.#style;
    const caps = fontVariantCaps === "small-caps" ? fontVariantCaps : "";
    return `${fontStyle} ${caps} ${fontWeight} ${this.#stretch()} ${size}px ${fontFamily}`;
  }

  #language(): string | undefined {
    const language = this.#stage.element.closest("[lang]")?.getAttribute("lang") ?? "";
    return /^[a-z]{2,3}(-|$)/i.test(language) ? language : undefined;
  }

  /** The word after `text-transform`. */
  #cased(): string {
    const word = this.#word;
    const locale = this.#language()?.split("-")[0];
    const { textTransform } = this.#style;
    if (textTransform === "uppercase") return word.toLocaleUpperCase(locale);
    if (textTransform === "lowercase") return word.toLocaleLowerCase(locale);
    return textTransform === "capitalize"
      ? word.replace(/(?:^|\s)\p{L}/gu, (first) => first.toLocaleUpperCase(locale))
      : word;
  }

  #context(size: number): CanvasRenderingContext2D {
    const { direction, fontSize, letterSpacing } = this.#style;
    return Object.assign(context2d(this.#canvas, { willReadFrequently: true }), {
      lang: this.#language() ?? "inherit",
      font: this.#font(size),
      direction,
      textAlign: "left",
      letterSpacing: `${Math.round((size * parseFloat(letterSpacing)) / parseFloat(fontSize)) || 0}px`,
    });
  }

  /** Where the word starts within the box round its ink, and the size of that box. */
  #box(context: CanvasRenderingContext2D): [left: number, top: number, width: number, height: number] {
    const ink = context.measureText(this.#cased());
    const border = BORDER * MEASURE;
    // Where a word runs both ways, Firefox measures the ink of only a part of it.
    const [before, after] = RIGHT_TO_LEFT.test(this.#word)
      ? [Math.max(ink.actualBoundingBoxLeft, 0), Math.max(ink.actualBoundingBoxRight, ink.width)]
      : [ink.actualBoundingBoxLeft, ink.actualBoundingBoxRight];
    const [left, top] = [before + border, ink.actualBoundingBoxAscent + border];
    return [left, top, left + after + border, top + ink.actualBoundingBoxDescent + border];
  }
}
