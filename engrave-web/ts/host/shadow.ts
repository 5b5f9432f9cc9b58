/** An element's shadow tree: its canvas, its fallback, and what it can learn from CSS. */

/**
 * The sentinel takes on the page's colours, so its transitions tell of any change to them with
 * no polling. Mixing a colour with itself brings it into sRGB, whatever space it was given in.
 */
const STYLE =
  ":host{display:block;contain:layout paint}:host([hidden]),[hidden]{display:none!important}div{height:100%}" +
  "p{position:absolute;inset:0;margin:0;padding:inherit;pointer-events:none;display:grid;grid-template:100%/100%}" +
  "p>*,::slotted(img){display:block;grid-area:1/1;width:100%;height:100%}::slotted(img){object-fit:cover}" +
  "i{position:absolute;transition:color 1ms,background-color 1ms,outline-color 1ms;forced-color-adjust:preserve-parent-color;" +
  ["color:currentColor", "background-color:var(--engrave-paper,#0000)", "outline-color:var(--engrave-accent,#e34234)"]
    .map((rule) => rule.replace(/:(.*)/, ":color-mix(in srgb,$1,$1);"))
    .join("") +
  "}";

/** Beyond this, lines are already sharper than the eye. */
const MOST_RATIO = 2;
/** The most pixels, and the longest side, that every browser gives a canvas. */
const MOST_PIXELS = 16_777_216;
const LONGEST_SIDE = 16_384;

/** A backing store's width and height, and its pixels to a CSS pixel. */
export type Surface = readonly [width: number, height: number, ratio: number];

/** The parts of the tree. */
export class Shadow {
  readonly canvas = document.createElement("canvas");
  readonly fallback = document.createElement("slot");
  readonly sentinel = document.createElement("i");
  readonly #image = document.createElement("div");
  readonly #sheet = new CSSStyleSheet();
  readonly #frame = document.createElement("p");
  readonly #style: string;
  #aspect: string | undefined;

  constructor(host: HTMLElement, style: string) {
    this.#style = STYLE + style;
    const root = host.attachShadow({ mode: "open" });
    this.#frame.ariaHidden = "true";
    this.#frame.append(this.canvas);
    this.#image.append(this.fallback, this.sentinel);
    root.append(this.#image, this.#frame);
    root.adoptedStyleSheets = [this.#sheet];
  }

  /** Names the picture. An empty name marks it as decoration. */
  label(name: string): void {
    this.#image.setAttribute("role", "img");
    this.#image.setAttribute("aria-label", name);
    this.#image.setAttribute("aria-hidden", String(!name));
  }

  /** Sets the natural aspect ratio, which the page's own CSS overrides. */
  shape(aspect: number | ""): void {
    if (this.#aspect === String(aspect)) return;
    this.#aspect = String(aspect);
    this.#sheet.replaceSync(`${this.#style}:host{aspect-ratio:auto ${aspect}}`);
  }

  /** Shows either the canvas or the fallback. */
  show(drawn: boolean): void {
    this.fallback.hidden = drawn;
    this.#frame.style.visibility = drawn ? "" : "hidden";
  }

  /** The backing store for the layout box, which no transform changes; none if it has no size. */
  measure(): Surface | undefined {
    if (this.canvas.getClientRects().length === 0) return undefined;
    const style = getComputedStyle(this.canvas);
    const [width, height] = [parseFloat(style.width), parseFloat(style.height)];
    if (!(width > 0 && height > 0)) return undefined;
    const room = Math.min(
      Math.sqrt(MOST_PIXELS / ((width + 1) * (height + 1))),
      LONGEST_SIDE / Math.max(width, height),
    );
    const ratio = Math.min(devicePixelRatio, MOST_RATIO, room);
    const whole = (side: number): number => Math.max(1, Math[ratio < room ? "round" : "floor"](side * ratio));
    return [whole(width), whole(height), ratio];
  }

  /** The ink, the paper and the accent, as 0xRRGGBBAA. */
  colours(): readonly [ink: number, paper: number, accent: number] {
    // A transition that has only just begun would still give the old colours.
    for (const transition of this.sentinel.getAnimations()) transition.finish();
    const style = getComputedStyle(this.sentinel);
    return [pack(style.color), pack(style.backgroundColor), pack(style.outlineColor)];
  }
}

/** Reads a computed `rgb(…)` or `color(srgb …)`. */
function pack(colour: string): number {
  const [red = 0, green = 0, blue = 0, alpha = 1] = (colour.match(/-?[\d.]+(e-?\d+)?/g) ?? []).map(Number);
  const scale = colour.startsWith("rgb") ? 1 : 255;
  const bytes = Uint8ClampedArray.of(red * scale, green * scale, blue * scale, alpha * 255);
  return new DataView(bytes.buffer).getUint32(0);
}
