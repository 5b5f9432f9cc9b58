/** An element's shadow tree: its canvas, its fallback, its label and its natural size. */

import { Palette, SENTINEL_STYLE } from "./colours.js";
import type { Natural, TabStop } from "./engine.js";
import { css } from "./canvas.js";
import { windowOf } from "./tree.js";

/** The `div` has the image's role, and holds the fallback. The `p` frames the canvas, and the `s` is the width's probe. */
const STYLE = `
  :host { display: block; contain: layout paint; min-width: 0; break-inside: avoid }
  :host([hidden]), [hidden] { display: none !important }
  s { display: none; width: inherit }
  /* The host clips its paint, so the focus ring goes inside. */
  div { height: 100%; outline-offset: -2px }
  div::before { content: ""; display: grid }
  p {
    position: absolute; inset: 0; margin: 0; padding: inherit; pointer-events: none;
    display: grid; grid-template: 100% / 100%;
    -webkit-print-color-adjust: exact; print-color-adjust: exact;
  }
  p > *, ::slotted(img) { display: block; grid-area: 1 / 1; width: 100%; height: 100% }
  ::slotted(img) { object-fit: cover }
  ${SENTINEL_STYLE}
`;

/**
 * For a host whose width is a length. A flex item then shrinks no further than its content, which is made as wide.
 * Any other host has no least width, since one that came from its height and its shape would burst a grid's column.
 */
const KEPT_WIDTH_STYLE = `
  :host { min-width: auto }
  :host::before { content: ""; display: block; width: inherit; max-width: 100% }
`;

/** The greatest pixel ratio that is used. Beyond it, lines are already sharper than the eye. */
const MOST_RATIO = 2;
/** The most pixels, and the longest side, that every browser gives a canvas. */
const MOST_PIXELS = 16_777_216;
const LONGEST_SIDE = 16_384;

/** A backing store's width and height, and its pixels to a CSS pixel. */
export type Surface = readonly [width: number, height: number, ratio: number];

/** What an element shows: its children while it waits, its canvas, or after a failure its children or its label. */
export type Showing = "fallback" | "picture" | "failure";

/** The parts of the tree. */
export class Shadow {
  readonly canvas = document.createElement("canvas");
  readonly fallback = document.createElement("slot");
  readonly palette: Palette;
  readonly #root: ShadowRoot;
  readonly #image = document.createElement("div");
  readonly #words = document.createElement("span");
  readonly #frame = document.createElement("p");
  /** It is not laid out, so it tells the host's width as the page wrote it, such as `auto`. */
  readonly #widthProbe = document.createElement("s");
  readonly #style: string;
  #sheet: CSSStyleSheet | undefined;
  #size = "";
  #keepsWidth = false;
  #showing: Showing = "fallback";
  #tabStop: TabStop;

  constructor(host: HTMLElement, style: string) {
    this.#style = STYLE + style;
    this.#root = host.attachShadow({ mode: "open" });
    this.palette = new Palette(host);
    this.#frame.setAttribute("aria-hidden", "true");
    this.#frame.append(this.canvas);
    this.#image.append(this.fallback, this.#words, this.palette.sentinel);
    this.#root.append(this.#widthProbe, this.#image, this.#frame);
    this.show("fallback");
  }

  /** What it shows now. */
  get showing(): Showing {
    return this.#showing;
  }

  /** Whether the element has children that can be seen. */
  get hasFallback(): boolean {
    return this.fallback
      .assignedNodes()
      .some((node) =>
        "tagName" in node ? getComputedStyle(node as Element).display !== "none" : node.textContent?.trim(),
      );
  }

  /** Names the picture. An empty name marks it as decoration. */
  label(name: string): void {
    this.#image.setAttribute("role", "img");
    this.#image.setAttribute("aria-label", name);
    this.#image.setAttribute("aria-hidden", String(!name));
    this.#words.textContent = name;
    this.tabStop(this.#tabStop);
  }

  /** Sets the natural size, which the page's own CSS overrides. With none, a child image gives it. */
  shape(natural: Natural | undefined): void {
    // The empty grid is as wide as that where there is room, and gives way where there is not, as an image does.
    const size = natural
      ? `:host{aspect-ratio:auto ${natural.aspect}}div::before{grid-template-columns:minmax(0,${natural.width}px)}`
      : "";
    if (this.#sheet && size === this.#size) return;
    this.#size = size;
    this.#writeSheet();
  }

  /** Looks at whether the page has given the host a width that it should keep in a flex row, as an image does. */
  keepGivenWidth(): void {
    const isLength = getComputedStyle(this.#widthProbe).width.endsWith("px");
    if (isLength === this.#keepsWidth) return;
    this.#keepsWidth = isLength;
    this.#writeSheet();
  }

  #writeSheet(): void {
    this.#sheet ??= new (windowOf(this.#root.host).CSSStyleSheet)();
    this.#sheet.replaceSync(this.#style + this.#size + (this.#keepsWidth ? KEPT_WIDTH_STYLE : ""));
    this.#root.adoptedStyleSheets = [this.#sheet];
  }

  /** Drops the style sheet, which belongs to one document. The next {@link shape} makes another. */
  leaveDocument(): void {
    this.#sheet = undefined;
  }

  /** Shows the canvas, or what stands in for it. */
  show(showing: Showing): void {
    this.#showing = showing;
    this.fallback.hidden = showing === "picture";
    this.#words.hidden = showing !== "failure" || this.hasFallback;
    this.#frame.style.visibility = showing === "picture" ? "" : "hidden";
    this.tabStop(this.#tabStop);
  }

  /** Says what takes the focus. Until an engine has made its control, the image holds its place. */
  tabStop(tabStop: TabStop): void {
    this.#tabStop = tabStop;
    const isStop = tabStop === "picture" ? this.#showing !== "failure" : !!tabStop && this.#showing === "fallback";
    if (isStop && this.#words.textContent) {
      if (this.#image.tabIndex < 0) this.#image.tabIndex = 0;
      return;
    }
    if (this.#root.activeElement === this.#image)
      this.#root.querySelector<HTMLElement>("button,[role=slider]")?.focus();
    this.#image.removeAttribute("tabindex");
  }

  /** Says whether a finger's sideways drag goes to the engine. Other gestures always go to the page. */
  takeDrags(takes: boolean): void {
    this.#image.style.touchAction = takes ? "pan-y pinch-zoom" : "";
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
    const ratio = Math.min(windowOf(this.canvas).devicePixelRatio, MOST_RATIO, room);
    const whole = (side: number): number => Math.max(1, Math[ratio < room ? "round" : "floor"](side * ratio));
    return [whole(width), whole(height), ratio];
  }

  /** Overrides the ink, the paper and the ground for whatever is drawn in CSS. `undefined` restores the page's own. */
  replaceColours(colours: Uint32Array | undefined): void {
    ["color", "--engrave-paper", "background"].forEach((property, index) => {
      const colour = colours?.[index];
      this.#frame.style.setProperty(property, colour === undefined ? "" : css(colour));
    });
  }
}
