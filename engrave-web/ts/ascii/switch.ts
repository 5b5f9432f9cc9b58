/** The "ascii ─●─ photo" switch under the picture, and the link that may stand in for it. */

const STYLE =
  "canvas,button{font-family:var(--engrave-font,ui-monospace,Menlo,Consolas,monospace)}canvas{font-weight:var(--engrave-font-weight,bold)}" +
  "button{position:absolute;inset:auto 0 .125rem;margin:auto;width:fit-content;max-width:100%;height:1.5rem;padding:0 .5rem;display:flex;gap:.625rem;align-items:center;" +
  "border:0;border-radius:.75rem;background:none;color:inherit;font-size:.75rem;direction:ltr;cursor:pointer}" +
  "button:focus-visible{outline:2px solid;outline-offset:0}p[style*=hidden]~button{display:none}" +
  // The word at the dot's end is the stronger, and neither is ever faint.
  "span{opacity:calc(1 - .3*var(--share))}span:last-child{opacity:calc(.7 + .3*var(--share))}" +
  "b{width:3rem;min-width:.75rem;border-top:1px solid}" +
  "b::after{content:'';display:block;width:0;margin:calc(-.25rem - .5px) 0 -.25rem calc((100% - .5rem)*var(--share));border:.25rem solid;border-radius:50%}";

/** What takes the focus for everything within it. */
const CONTROLS = "a[href],button,summary,[role=button],[role=link]";

/** The link or button that holds a node, in whichever tree. */
function holderOf(node: Node | null): Element | undefined {
  if (!node) return undefined;
  if (node instanceof ShadowRoot) return holderOf(node.host);
  if (!(node instanceof Element)) return holderOf(node.parentNode);
  return node.matches(CONTROLS) ? node : holderOf(node.assignedSlot ?? node.parentNode);
}

/** Chooses between characters and photo, and shows how far the picture has come. */
export class Switch {
  readonly #element: HTMLElement;
  readonly #changed: () => void;
  readonly #button = document.createElement("button");
  readonly #sheet = new CSSStyleSheet();
  #holder: Element | undefined;
  #holding = new AbortController();
  #isPhoto = true;

  constructor(element: HTMLElement, changed: () => void) {
    [this.#element, this.#changed] = [element, changed];
    const word = (textContent: string): HTMLElement => Object.assign(document.createElement("span"), { textContent });
    const button = Object.assign(this.#button, { type: "button", role: "switch", ariaLabel: "ASCII or photo" });
    button.part.add("switch");
    button.append(word("ascii"), document.createElement("b"), word("photo"));
    button.addEventListener("click", () => {
      this.choose(!this.#isPhoto);
      changed();
    });
    this.#sheet.replaceSync(STYLE);
    element.shadowRoot?.adoptedStyleSheets.push(this.#sheet);
    element.shadowRoot?.append(button);
    this.locate();
  }

  /** What the picture should turn into. A link's hover or focus shows the other side. */
  get wantsPhoto(): boolean {
    return this.#isPhoto !== (this.#holder?.matches(":hover,:focus-visible") ?? false);
  }

  /** Throws the switch. */
  choose(isPhoto: boolean): void {
    this.#button.ariaChecked = String((this.#isPhoto = isPhoto));
  }

  /** Moves the dot. */
  show(share: number): void {
    this.#button.style.setProperty("--share", share.toFixed(3));
  }

  /** Finds out whether the element is within a link, where the switch is only a gauge. */
  locate(): void {
    const holder = holderOf(this.#element);
    if (holder === this.#holder) return;
    this.#holder = holder;
    this.#button.inert = !!holder;
    this.#holding.abort();
    const { signal } = (this.#holding = new AbortController());
    for (const type of ["pointerenter", "pointerleave", "focus", "blur"])
      holder?.addEventListener(type, this.#changed, { signal });
  }

  /** Takes the switch away. */
  dispose(): void {
    this.#holding.abort();
    this.#button.remove();
    const sheets = this.#element.shadowRoot?.adoptedStyleSheets;
    sheets?.splice(sheets.indexOf(this.#sheet), 1);
  }
}
