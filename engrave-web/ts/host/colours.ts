/** What an element learns from CSS of its ink, its paper and what lies behind it. */

import { lineage } from "./tree.js";

/** Red, green, blue and alpha, each from 0 to 1. */
type Rgba = readonly [number, number, number, number];

/** Each is 0xRRGGBBAA. `behind` is clear if it is not known. */
export type Colours = readonly [ink: number, paper: number, accent: number, behind: number];

/** Mixing a colour with itself brings it into sRGB, whatever space it was given in. */
const inSrgb = (colour: string): string => `color-mix(in srgb,${colour},${colour})`;

/** The property of the sentinel that takes on each colour of the page. */
const WATCHED = {
  color: "currentColor",
  "background-color": "var(--engrave-paper,#0000)",
  "outline-color": "var(--engrave-accent,#e34234)",
  "border-top-color": "var(--engrave-backdrop,#0000)",
  "border-left-color": "Canvas",
};

/** The sentinel's transitions tell of any change to those colours, with no polling. */
export const SENTINEL_STYLE =
  "i{position:absolute;transition:all 1ms;forced-color-adjust:preserve-parent-color;" +
  Object.entries(WATCHED)
    .map(([property, colour]) => `${property}:${inSrgb(colour)};`)
    .join("") +
  "}";

/** A background that differs from the ink by less than this cannot be what the ink is seen against. */
const LEAST_CONTRAST = 0.2;
const CLEAR: Rgba = [0, 0, 0, 0];
const BLACK: Rgba = [0, 0, 0, 1];
const WHITE: Rgba = [1, 1, 1, 1];

/** Reads the colours of one element. */
export class Palette {
  /** Put it in the shadow tree, under {@link SENTINEL_STYLE}. */
  readonly sentinel = document.createElement("i");
  /** Converts a colour to sRGB. */
  readonly #converter = this.sentinel.appendChild(document.createElement("u"));
  readonly #host: Element;

  constructor(host: Element) {
    this.#host = host;
  }

  /**
   * The colours to draw in, and whether they replace the page's. A printer leaves backgrounds out,
   * so for print, light ink gives way to black on white.
   */
  read(isForPrint: boolean): [Colours, isReplaced: boolean] {
    // A transition that has only just begun would still give the old colours.
    for (const transition of this.sentinel.getAnimations()) transition.finish();
    const style = getComputedStyle(this.sentinel);
    const [ink, paper, accent, backdrop, canvas] = Object.keys(WATCHED).map((property) =>
      parse(style.getPropertyValue(property)),
    ) as [Rgba, Rgba, Rgba, Rgba, Rgba];
    const behind = [paper, backdrop].find(([, , , alpha]) => alpha >= 0.5) ?? this.#background(ink, canvas);
    const isReplaced = isForPrint && luminance(ink) > (behind === CLEAR ? 0.5 : luminance(behind));
    const chosen = isReplaced ? [BLACK, paper[3] > 0 ? WHITE : CLEAR, accent, WHITE] : [ink, paper, accent, behind];
    return [chosen.map(pack) as unknown as Colours, isReplaced];
  }

  /** The backgrounds round the element, laid over one another and over the page's canvas. */
  #background(ink: Rgba, canvas: Rgba): Rgba {
    const seen = lineage(this.#host).reduceRight((under, outer) => {
      const [red, green, blue, alpha] = this.#convert(getComputedStyle(outer).backgroundColor);
      const mix = (over: number, channel: 0 | 1 | 2): number => under[channel] + (over - under[channel]) * alpha;
      return [mix(red, 0), mix(green, 1), mix(blue, 2), 1] as const;
    }, canvas);
    // White ink on a white page must really lie over a picture or a gradient.
    return ([0, 1, 2] as const).some((channel) => Math.abs(ink[channel] - seen[channel]) >= LEAST_CONTRAST)
      ? seen
      : CLEAR;
  }

  #convert(colour: string): Rgba {
    if (colour.startsWith("rgb")) return parse(colour);
    this.#converter.style.color = inSrgb(colour);
    return parse(getComputedStyle(this.#converter).color);
  }
}

/** Reads a computed `rgb(…)` or `color(srgb …)`. */
function parse(colour: string): Rgba {
  const [red = 0, green = 0, blue = 0, alpha = 1] = (colour.match(/-?[\d.]+(e-?\d+)?/g) ?? []).map(Number);
  const full = colour.startsWith("rgb") ? 255 : 1;
  return [red / full, green / full, blue / full, alpha];
}

function luminance([red, green, blue]: Rgba): number {
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

function pack(colour: Rgba): number {
  return new DataView(Uint8ClampedArray.from(colour, (channel) => channel * 255).buffer).getUint32(0);
}
