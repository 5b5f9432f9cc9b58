/** Defines Engrave's custom elements. Each fetches its engine when it first nears the viewport. */

import { EngravePlate } from "./plate/element.js";
import { EngravePortrait } from "./portrait/element.js";

export { EngravePlate, EngravePortrait };
export type { PictureSource } from "./host/picture.js";

const ELEMENTS = { "engrave-portrait": EngravePortrait, "engrave-plate": EngravePlate };

declare global {
  interface HTMLElementTagNameMap {
    "engrave-portrait": EngravePortrait;
    "engrave-plate": EngravePlate;
  }
}

if (typeof customElements !== "undefined") {
  for (const [tag, element] of Object.entries(ELEMENTS)) {
    if (!customElements.get(tag)) customElements.define(tag, element);
  }
}
