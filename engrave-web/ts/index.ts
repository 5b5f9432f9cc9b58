/** Defines Engrave's custom elements. Each fetches its engine when it first nears the viewport. */

import { EngravePortrait } from "./portrait/element.js";
import { EngraveMountains, EngraveSea } from "./terrain/element.js";

export { EngraveMountains, EngravePortrait, EngraveSea };
export type { Peak } from "./terrain/element.js";
export type { PictureSource } from "./host/picture.js";

const ELEMENTS = { "engrave-portrait": EngravePortrait, "engrave-mountains": EngraveMountains, "engrave-sea": EngraveSea };

declare global {
  interface HTMLElementTagNameMap {
    "engrave-portrait": EngravePortrait;
    "engrave-mountains": EngraveMountains;
    "engrave-sea": EngraveSea;
  }
}

if (typeof customElements !== "undefined") {
  for (const [tag, element] of Object.entries(ELEMENTS)) {
    if (!customElements.get(tag)) customElements.define(tag, element);
  }
}
