/** One of an engine's pictures, from the option that names it to the pixels that the engine holds. */

import type { Stage } from "./engine.js";
import { open, type Picture, Reader, sizeOf } from "./picture.js";

/** The seconds that stand for a picture which follows no other. */
const ALONE = -1;
/** How often a video is read in a browser that does not tell of its frames, in milliseconds. */
const FRAME_TIME = 33;

/** Follows one source, and says when its pixels must be read again. */
export class Slot {
  /** The picture, once it can be read. */
  picture: Picture | undefined;
  readonly #stage: Stage;
  #source: unknown;
  /** The revision of its option and its size when it was taken up; `undefined` once it has loaded anew. */
  #version: string | undefined;
  #watching = new AbortController();
  /** A canvas that has held a forbidden picture is spoilt, so each source has its own. */
  #reader = new Reader();
  /** The scale that the engine's pixels were read at; 0 if it has none that are current. */
  #scale = 0;
  /** For a video: whether it has moved on, the callback that will say so, and when it last did. */
  #moved = false;
  #cancelCallback: (() => void) | undefined;
  #time: number | undefined;

  constructor(stage: Stage) {
    this.#stage = stage;
  }

  /**
   * Waits for a source. Calling the result makes it this slot's, so that all can change at once.
   * An object is read anew only if `revision` says that it was given again, or it has changed by itself.
   */
  async prepare(source: unknown, revision: number, signal: AbortSignal): Promise<() => void> {
    const versionOf = (picture?: Picture): string => String([revision, picture && sizeOf(picture)]);
    const isFixed = typeof source === "string" || source instanceof Blob || !source;
    if (source === this.#source && (isFixed || this.#version === versionOf(this.picture))) return () => undefined;
    const picture = source ? await open(source, signal) : undefined;
    return () => {
      const reader = source === this.#source ? this.#reader : new Reader();
      this.dispose();
      this.#reader = reader;
      this.#source = source;
      this.picture = picture;
      this.#version = versionOf(picture);
      const { signal } = (this.#watching = new AbortController());
      if (!(source instanceof HTMLElement)) return;
      const reloaded = (): void => {
        this.#version = undefined;
        this.#stage.invalidate();
      };
      for (const type of ["load", "loadeddata", "resize", "error"]) source.addEventListener(type, reloaded, { signal });
      const sought = (): void => {
        this.#time = undefined;
        this.#moveOn();
      };
      source.addEventListener("seeked", sought, { signal });
      source.addEventListener("play", this.#moveOn, { signal });
    };
  }

  /**
   * Hands over new pixels if the engine needs any: the first, those for a new size, or a video's next
   * frame. `useful` gives the scale that suffices for a picture of some size.
   */
  feed(
    still: boolean,
    useful: (width: number, height: number) => number,
    take: (rgba: Uint8Array, width: number, seconds: number) => void,
  ): void {
    const { picture } = this;
    if (!picture) {
      if (this.#scale === 0) take(new Uint8Array(), 0, ALONE);
      this.#scale = 1;
      return;
    }
    const video = picture instanceof HTMLVideoElement ? picture : undefined;
    // The callback is renewed only by a draw, so an unseen or paused page hears of no frames.
    if (video && !still) this.#cancelCallback ??= onNextFrame(video, this.#moveOn);
    const [width, height] = sizeOf(picture);
    if (width === 0) return;
    // In halvings, so that a small change of size reads nothing again.
    const scale = 2 ** Math.ceil(Math.log2(useful(width, height)));
    if (scale === this.#scale && !(this.#moved && !still)) return;

    const pixels = this.#reader.read(picture, scale);
    const seconds = video && this.#time !== undefined ? video.currentTime - this.#time : ALONE;
    this.#scale = scale;
    this.#moved = false;
    this.#time = video?.currentTime;
    take(new Uint8Array(pixels.data.buffer, pixels.data.byteOffset, pixels.data.length), pixels.width, seconds);
  }

  /** Lets go of the source. */
  dispose(): void {
    this.#watching.abort();
    this.#stopWaiting();
    if (this.#source instanceof Blob && this.picture instanceof ImageBitmap) this.picture.close();
    this.#source = this.picture = this.#time = undefined;
    this.#reader = new Reader();
    this.#scale = 0;
  }

  #stopWaiting(): void {
    this.#cancelCallback?.();
    this.#cancelCallback = undefined;
  }

  readonly #moveOn = (): void => {
    this.#stopWaiting();
    this.#moved = true;
    this.#stage.wake();
  };
}

/** Calls back when a video has moved on, and returns the means to cancel that. */
function onNextFrame(video: HTMLVideoElement, moved: () => void): () => void {
  if ((video as Partial<HTMLVideoElement>).requestVideoFrameCallback) {
    return video.cancelVideoFrameCallback.bind(video, video.requestVideoFrameCallback(moved));
  }
  return clearTimeout.bind(window, video.paused ? undefined : setTimeout(moved, FRAME_TIME));
}
