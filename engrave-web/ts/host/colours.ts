/** What an element sees in CSS of its ink, its paper and what lies behind it. `src/theme.rs` decides what to draw in. */

import { lineage } from "./tree.js";

/** Red, green, blue and alpha, each from 0 to 1. */
type Rgba = readonly [number, number, number, number];

/**
 * The twin of `PageColours` in `src/theme.rs`. The colours are the text, the paper, the accent, the backdrop and the
 * background, each as 0xRRGGBBAA.
 */
export type PageColours = readonly [colours: Uint32Array, hasPicture: boolean, isPrinting: boolean];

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

/** The sentinel's transitions tell of any change to the watched colours, with no polling. */
export const SENTINEL_STYLE =
  "i{position:absolute;transition:all 1ms;forced-color-adjust:preserve-parent-color;" +
  Object.entries(WATCHED)
    .map(([property, colour]) => `${property}:${inSrgb(colour)};`)
    .join("") +
  "}";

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

  /** The colours that the element has now. */
  read(isPrinting: boolean): PageColours {
    // A transition that has only just begun would still give the old colours.
    for (const transition of this.sentinel.getAnimations()) transition.finish();
    const style = getComputedStyle(this.sentinel);
    const [text, paper, accent, backdrop, canvas] = Object.keys(WATCHED).map((property) =>
      parse(style.getPropertyValue(property)),
    ) as [Rgba, Rgba, Rgba, Rgba, Rgba];
    const { colour, hasPicture } = this.#background(canvas);
    return [Uint32Array.from([text, paper, accent, backdrop, colour], pack), hasPicture, isPrinting];
  }

  /** The background colours round the element, laid over the page's canvas; and whether an image shows among them. */
  #background(canvas: Rgba): { colour: Rgba; hasPicture: boolean } {
    let colour = canvas;
    let hasPicture = false;
    for (const outer of lineage(this.#host).reverse()) {
      const { backgroundColor, backgroundImage } = getComputedStyle(outer);
      const [red, green, blue, alpha] = this.#convert(backgroundColor);
      const mix = (under: number, over: number): number => under + (over - under) * alpha;
      colour = [mix(colour[0], red), mix(colour[1], green), mix(colour[2], blue), 1];
      hasPicture = backgroundImage !== "none" || (hasPicture && alpha < 1);
    }
    return { colour, hasPicture };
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

function pack(colour: Rgba): number {
  return new DataView(Uint8ClampedArray.from(colour, (channel) => channel * 255).buffer).getUint32(0);
}
