/** Pictures from the page: waiting for them, naming what went wrong, and reading their pixels. */

import { context2d } from "./canvas.js";
import { drawScaled, MOST_PIXELS } from "./scale.js";

/** What the `source` property takes. */
export type PictureSource =
  HTMLImageElement | HTMLCanvasElement | HTMLVideoElement | OffscreenCanvas | ImageBitmap | ImageData | Blob;

/** A source that is ready to be read. */
export type Picture = Exclude<PictureSource, Blob>;

/** The longest side that is read back, and the one that an SVG counts as having. */
const LONGEST_SIDE = 8192;
const NO_CORS = "is from another origin, which does not allow it to be read (CORS)";

/** Waits until a URL or a source can be read. */
export async function open(source: unknown, signal: AbortSignal): Promise<Picture> {
  if (typeof source === "string") return fetchImage(source, signal);
  if (source instanceof Blob) {
    return createImageBitmap(source).catch(() => {
      throw new Error(
        `${source instanceof File ? source.name : "the source"} is not a picture that this browser reads`,
      );
    });
  }
  if (source instanceof HTMLImageElement && !source.complete) await loaded(source, "load", signal);
  if (source instanceof HTMLVideoElement && source.readyState < source.HAVE_CURRENT_DATA && !source.error) {
    await loaded(source, "loadeddata", signal);
  }
  const [width, height] = sizeOf(source as Picture);
  if (width > 0 && height > 0) return source as Picture;
  throw new Error("the source has no picture: it must be an image, a canvas, a video or a file that has loaded");
}

/** Settles when an element has loaded or failed, or when `signal` aborts. */
function loaded(element: HTMLElement, event: string, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const waiting = new AbortController();
    const done = (): void => {
      waiting.abort();
      resolve();
    };
    for (const type of [event, "error"]) element.addEventListener(type, done, { signal: waiting.signal });
    signal.addEventListener("abort", done, { signal: waiting.signal });
  });
}

async function fetchImage(url: string, signal: AbortSignal): Promise<HTMLImageElement> {
  const image = new Image();
  image.crossOrigin = "anonymous";
  image.src = url;
  await loaded(image, "load", signal);
  signal.throwIfAborted();
  if (image.naturalWidth > 0) return image;
  // An image does not say why it failed; a fetch of the same address does.
  const cause = await fetch(url, { signal }).then(
    (response) => (response.ok ? "is not a picture that this browser reads" : `answered ${response.status}`),
    () =>
      new URL(image.src).origin === location.origin ? "could not be fetched" : `could not be fetched, or ${NO_CORS}`,
  );
  throw new Error(`${url.slice(0, 200)} ${cause}`);
}

/** A picture's own width and height. */
export function sizeOf(picture: Picture): readonly [number, number] {
  if (picture instanceof HTMLVideoElement) return [picture.videoWidth, picture.videoHeight];
  if (!(picture instanceof HTMLImageElement)) return [picture.width, picture.height];
  const { naturalWidth, naturalHeight } = picture;
  const scale = isVector(picture) ? LONGEST_SIDE / Math.max(naturalWidth, naturalHeight) : 1;
  return [Math.round(naturalWidth * scale), Math.round(naturalHeight * scale)];
}

/** The width that an `<img>` of a picture would have. */
export function naturalWidth(picture: Picture): number {
  return picture instanceof HTMLImageElement ? picture.naturalWidth : sizeOf(picture)[0];
}

/** Whether a picture is an SVG, which the browser draws afresh at any size. */
export function isVector(picture: Picture): boolean {
  return picture instanceof HTMLImageElement && /^data:image\/svg|\.svg($|[?#])/i.test(picture.currentSrc);
}

/** Reads pictures through one canvas, which it keeps only for a video or a canvas, which may be read often. */
export class Reader {
  readonly #canvas = document.createElement("canvas");

  /** The pixels of a picture, at `scale` times its size or at the most that a canvas holds. */
  read(picture: Picture, scale: number): ImageData {
    if (picture instanceof ImageData) return picture;
    const [fullWidth, fullHeight] = sizeOf(picture);
    const fitted = Math.min(
      scale,
      Math.sqrt(MOST_PIXELS / (fullWidth * fullHeight)),
      LONGEST_SIDE / Math.max(fullWidth, fullHeight),
    );
    // Rounding up could carry a photo that was fitted to the limit over it again.
    const side = (full: number): number => Math.max(1, Math[fitted < scale ? "floor" : "round"](full * fitted));
    const [width, height] = [side(fullWidth), side(fullHeight)];
    const canvas = this.#canvas;
    if (canvas.width !== width || canvas.height !== height) [canvas.width, canvas.height] = [width, height];
    const context = context2d(canvas, { willReadFrequently: true });
    context.globalCompositeOperation = "copy";
    try {
      drawScaled(
        context,
        picture,
        isVector(picture) ? [width, height] : [fullWidth, fullHeight],
        [0, 0, width, height],
        "quick",
      );
      return context.getImageData(0, 0, width, height);
    } catch (cause) {
      throw cause instanceof DOMException && cause.name === "SecurityError"
        ? new Error(`the source ${NO_CORS}`)
        : cause;
    } finally {
      if (!(picture instanceof HTMLVideoElement || picture instanceof HTMLCanvasElement))
        canvas.width = canvas.height = 0;
    }
  }
}
