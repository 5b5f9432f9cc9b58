/** The ways that a photo comes into the studio: picked, dropped, pasted, or from the camera. */

import { open, type Picture } from "../host/picture.js";
import { diagnose } from "./job.js";

/** What is being engraved. */
export interface Source {
  picture: Picture;
  name: string;
}

/** Keeps the current source, and tells of each new one. The latest that was asked for wins. */
export class Sources {
  current: Source | undefined;
  readonly #changed: () => void;
  #asked = new AbortController();
  #stream: MediaStream | undefined;

  constructor(changed: () => void) {
    this.#changed = changed;
  }

  /** Whether the camera is on. */
  get isLive(): boolean {
    return !!this.#stream;
  }

  /** Opens a file, or an address of this site. */
  async open(file: File | string): Promise<void> {
    const signal = this.#ask();
    const picture = await open(file, signal).catch(async (cause: unknown) => {
      const error = typeof file === "string" ? cause : new Error(`${file.name} ${await diagnose(file)}`, { cause });
      if (!signal.aborted) throw error;
    });
    if (picture && !signal.aborted)
      this.#take({ picture, name: typeof file === "string" ? file.replace(/.*\//, "") : file.name });
  }

  /** Turns the camera on; or, if it is on, keeps its last frame and turns it off. */
  async toggleCamera(): Promise<void> {
    const signal = this.#ask();
    if (this.current?.picture instanceof HTMLVideoElement) {
      const picture = await createImageBitmap(this.current.picture);
      if (!signal.aborted) this.#take({ picture, name: "camera.png" });
      return;
    }
    if (!isSecureContext) throw new Error("the camera needs a secure page (https)");
    const stream = await navigator.mediaDevices.getUserMedia({ video: { facingMode: "user", width: { ideal: 1280 } } });
    const picture = Object.assign(document.createElement("video"), {
      srcObject: stream,
      muted: true,
      playsInline: true,
    });
    try {
      await picture.play();
      if (!signal.aborted) this.#take({ picture, name: "camera.png" }, stream);
    } finally {
      if (this.#stream !== stream) stop(stream);
    }
  }

  /** Holds the camera on its frame, or lets it run on. */
  hold(isHeld: boolean): void {
    const picture = this.current?.picture;
    if (!(picture instanceof HTMLVideoElement) || picture.paused === isHeld) return;
    if (isHeld) picture.pause();
    else void picture.play();
    this.#changed();
  }

  #ask(): AbortSignal {
    this.#asked.abort();
    return (this.#asked = new AbortController()).signal;
  }

  #take(source: Source, stream?: MediaStream): void {
    stop(this.#stream);
    [this.current, this.#stream] = [source, stream];
    this.#changed();
  }
}

function stop(stream: MediaStream | undefined): void {
  for (const track of stream?.getTracks() ?? []) track.stop();
}
