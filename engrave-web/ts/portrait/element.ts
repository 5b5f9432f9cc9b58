import { PORTRAIT_DEFAULTS, type PortraitOptions } from "../generated/portrait-options.js";
import { EngraveElement } from "../host/element.js";
import { imported } from "../host/script.js";
import type { PictureSource } from "../host/picture.js";

/** The portrait's options, as properties. */
export interface EngravePortrait extends PortraitOptions {
  /** The photo's address. One from another origin must allow CORS. */
  src: string | null | undefined;
  /** An image, a canvas, a video or a file, in place of `src`. Set it again to read a canvas anew. */
  source: PictureSource | null | undefined;
  /** A picture of the photo's shape: red marks the subject, and blue its clothing. */
  guide: string | PictureSource | null | undefined;
  /** A picture of the photo's shape, white where it is near, for the lines to bend over. */
  depth: string | PictureSource | null | undefined;
  /** Whether a lens follows a fine pointer, and cuts the spot under it at twice the scale. */
  loupe: boolean;
}

/** `<engrave-portrait>`: a photo or a video, engraved live. */
export class EngravePortrait extends EngraveElement {
  static {
    this.defineOptions({
      ...PORTRAIT_DEFAULTS,
      src: undefined,
      source: undefined,
      guide: undefined,
      depth: undefined,
      loupe: false,
    });
  }

  constructor() {
    super({
      label: "An engraved picture",
      natural: { width: 300, aspect: 1 },
      takesDrags: (stage) => !!stage.value("loupe"),
      isComplete: (stage) => !!(stage.value("source") ?? stage.text("src")),
      load: async () => (await imported(() => import("./portrait.js"))).load(),
    });
  }
}
