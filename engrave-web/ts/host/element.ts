/** What every element is to the page: options, `ready`, a label and a fallback. */

import type { Kind } from "./engine.js";
import { Mount, type Owner } from "./mount.js";
import { Shadow } from "./shadow.js";

/** An option's value as a property. `null`, `undefined` and `false` unset it. */
export type OptionValue = string | number | boolean | readonly number[] | null | undefined;

/** A promise, with the means to settle it while it is pending. */
interface Readiness {
  promise: Promise<void>;
  settle?: ((failure?: Error) => void) | undefined;
}

function pending(): Readiness {
  let settle: Readiness["settle"];
  const promise = new Promise<void>((resolve, reject) => {
    settle = (failure): void => {
      if (failure) reject(failure);
      else resolve();
    };
  });
  // A failure also fires `error`, so a page need not handle this.
  promise.catch(() => undefined);
  return { promise, settle };
}

/** Stands in for the DOM on a server, where importing does nothing. */
const Base = (typeof HTMLElement === "undefined" ? Object : HTMLElement) as typeof HTMLElement;

/** The base of every Engrave element. */
export abstract class EngraveElement extends Base {
  /** The names of the options. */
  static observedAttributes: string[] = [];
  /** What the picture shows, for assistive technology. An empty one marks it as decoration. */
  declare alt: string | null | undefined;

  readonly #owner: Owner;
  /** Each option's latest value, whether from its attribute or its property. */
  readonly #values = new Map<string, unknown>();
  #ready = pending();
  #mount: Mount | undefined;
  #aspect: number | undefined;
  #hasDrawn = false;

  /** Gives a subclass an attribute and a property for each option. */
  protected static defineOptions(defaults: Readonly<Record<string, unknown>>): void {
    this.observedAttributes = ["alt", "aria-label", ...Object.keys(defaults)];
    for (const [name, fallback] of Object.entries<unknown>({ alt: undefined, ...defaults })) {
      Object.defineProperty(this.prototype, name, {
        configurable: true,
        get(this: EngraveElement): unknown {
          const value = this.#values.get(name) ?? fallback;
          if (typeof fallback === "boolean") return this.#text(name) !== undefined && value !== "false";
          return typeof fallback === "number" && value !== "" && !Number.isNaN(Number(value)) ? Number(value) : value;
        },
        set(this: EngraveElement, value: unknown): void {
          this.#set(name, value);
        },
      });
    }
  }

  protected constructor(kind: Kind) {
    super();
    const shadow = new Shadow(this, kind.style ?? "");
    this.#owner = {
      element: this,
      kind,
      shadow,
      seen: false,
      options: {
        text: (name): string | undefined => this.#text(name),
        value: (name): unknown => (this as unknown as Record<string, unknown>)[name],
        invalidate: (): void => {
          this.#invalidate();
        },
      },
      hasFallback: (): boolean => this.childElementCount > 0 || !!this.textContent.trim(),
      shaped: (aspect): void => {
        this.#aspect = aspect;
        this.#describe();
      },
      drawn: (): void => {
        if (!this.#ready.settle) return;
        this.#hasDrawn = true;
        shadow.show(true);
        this.#settle();
      },
      failed: (cause): void => {
        this.#fail(cause);
      },
    };
    shadow.show(false);
    shadow.fallback.addEventListener("slotchange", () => {
      this.#describe();
    });
  }

  /**
   * The first frame for the current options and source. It rejects with the cause of a failure.
   * It waits while the element is far from the viewport, has no size or has nothing to draw.
   */
  get ready(): Promise<void> {
    return this.#ready.promise;
  }

  /** Called by the browser. */
  connectedCallback(): void {
    // A property set before the upgrade hides its accessor.
    const own = this as unknown as Record<string, unknown>;
    for (const name of (this.constructor as typeof EngraveElement).observedAttributes) {
      if (!Object.hasOwn(this, name)) continue;
      const value = own[name];
      Reflect.deleteProperty(this, name);
      own[name] = value;
    }
    this.#describe();
    this.#mount?.refresh();
    this.#mount ??= new Mount(this.#owner);
  }

  /** Called by the browser. */
  disconnectedCallback(): void {
    // A move takes an element out and puts it straight back, and should cost nothing.
    queueMicrotask(() => {
      if (this.isConnected) return;
      this.#mount?.dispose();
      this.#mount = undefined;
      this.#owner.seen ||= this.#hasDrawn;
      this.#hasDrawn = false;
      this.#owner.shadow.show(false);
      this.#invalidate();
    });
  }

  /** Called by the browser. */
  attributeChangedCallback(name: string, _old: string | null, value: string | null): void {
    this.#set(name, value);
  }

  #set(name: string, value: unknown): void {
    // An object that is given again may have new content, as a canvas does.
    if (value === this.#values.get(name) && (value === null || typeof value !== "object")) return;
    this.#values.set(name, value);
    if (name === "alt" || name === "aria-label" || name === "text") this.#describe();
    if (name !== "alt" && name !== "aria-label") this.#invalidate();
  }

  #text(name: string): string | undefined {
    const value = this.#values.get(name) as OptionValue;
    if (value === undefined || value === null || value === false) return undefined;
    return value === true ? "" : String(value);
  }

  #describe(): void {
    const { kind, shadow } = this.#owner;
    const image = this.querySelector("img");
    shadow.label(
      this.#text("aria-label") ?? this.#text("alt") ?? this.#text("text") ?? image?.getAttribute("alt") ?? kind.label,
    );
    shadow.shape(this.#aspect ?? (image ? "" : kind.aspect));
  }

  #invalidate(): void {
    if (!this.#ready.settle) this.#ready = pending();
    this.#mount?.update();
  }

  #settle(failure?: Error): void {
    this.#ready.settle?.(failure);
    this.#ready.settle = undefined;
  }

  #fail(cause: unknown): void {
    const { shadow } = this.#owner;
    const error = new Error(`<${this.localName}>: ${cause instanceof Error ? cause.message : String(cause)}`, {
      cause,
    });
    // The author's fallback comes first, then the last good picture, then the label as text.
    shadow.fallback.textContent = this.#text("alt") ?? this.#text("text") ?? "";
    shadow.show(this.#hasDrawn && !this.#owner.hasFallback());
    if (!this.#ready.settle) this.#ready = pending();
    this.#settle(error);
    this.dispatchEvent(new ErrorEvent("error", { error, message: error.message }));
  }
}
