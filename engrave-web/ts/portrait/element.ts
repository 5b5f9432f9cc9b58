import { PORTRAIT_DEFAULTS, type PortraitOptions } from "../generated/portrait-options.js";
import { EngraveElement } from "../host/element.js";
import type { Kind, Stage } from "../host/engine.js";
import { imported } from "../host/script.js";
import type { PictureSource } from "../host/picture.js";
import { wantsModels } from "./models.js";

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
  /** What `engrave analyse` or {@link EngravePortrait.analyse} made of the photo: its address or its bytes. */
  analysis: string | Blob | BufferSource | null | undefined;
  /** Two to six inks that the photo's colours are separated into, in place of the CSS `color`, such as `black, crimson`. */
  inks: string | null | undefined;
  /** Whether a lens follows a fine pointer, and cuts the spot under it at twice the scale. */
  loupe: boolean;
}

/** Fetches the script that suits a portrait's options. A video is never analysed or separated. */
function script(stage: Stage): Promise<Pick<Kind, "load">> {
  const [cut, analysis] = [stage.text("cut") ?? "auto", stage.value("analysis")];
  if (!(stage.value("source") instanceof HTMLVideoElement)) {
    if (/^(?!\s*(none)?\s*$)/i.test(stage.text("inks") ?? "")) return imported(() => import("./inks.js"));
    if (/burin/i.test(cut) || (analysis && /auto/i.test(cut))) return imported(() => import("./burin.js"));
    if (analysis || wantsModels(stage)) return imported(() => import("./analysed.js"));
  }
  return imported(() => import("./portrait.js"));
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
      analysis: undefined,
      inks: undefined,
      loupe: false,
    });
  }

  constructor() {
    super({
      label: "An engraved picture",
      natural: { width: 300, aspect: 1 },
      takesDrags: (stage) => !!stage.value("loupe"),
      isComplete: (stage) => !!(stage.value("source") ?? stage.text("src")),
      load: async (stage) => (await script(stage)).load(stage),
    });
  }

  /** Finds the subject and the faces of a photo, in a worker, and gives the bytes for `analysis`. It fetches the models. */
  static async analyse(source: string | PictureSource): Promise<Uint8Array<ArrayBuffer>> {
    return (await imported(() => import("./vision.js"))).analyse(source);
  }
}
