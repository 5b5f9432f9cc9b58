/** Defines Engrave's custom elements. Each fetches its engine when it first nears the viewport. */

import { EngravePortrait } from "./portrait/element.js";
import { EngraveWordmark } from "./wordmark/element.js";

export { EngravePortrait, EngraveWordmark };
export type { PictureSource } from "./host/picture.js";

const ELEMENTS = { "engrave-portrait": EngravePortrait, "engrave-wordmark": EngraveWordmark };

declare global {
  interface HTMLElementTagNameMap {
    "engrave-portrait": EngravePortrait;
    "engrave-wordmark": EngraveWordmark;
  }
}

if (typeof customElements !== "undefined") {
  for (const [tag, element] of Object.entries(ELEMENTS)) {
    if (!customElements.get(tag)) customElements.define(tag, element);
  }
}
