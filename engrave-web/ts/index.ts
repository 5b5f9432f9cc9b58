/** Defines Engrave's custom elements. Each fetches its engine when it first nears the viewport. */

import { EngraveAscii } from "./ascii/element.js";
import { EngravePortrait } from "./portrait/element.js";

export { EngraveAscii, EngravePortrait };
export type { PictureSource } from "./host/picture.js";

const ELEMENTS = { "engrave-ascii": EngraveAscii, "engrave-portrait": EngravePortrait };

declare global {
  interface HTMLElementTagNameMap {
    "engrave-ascii": EngraveAscii;
    "engrave-portrait": EngravePortrait;
  }
}

if (typeof customElements !== "undefined") {
  for (const [tag, element] of Object.entries(ELEMENTS)) {
    if (!customElements.get(tag)) customElements.define(tag, element);
  }
}
