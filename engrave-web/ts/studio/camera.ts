/** A live camera, and taking its picture. */

import { context2d } from "../host/canvas.js";

/** Some pixels as a PNG file. */
export async function toPng(
  picture: CanvasImageSource | ImageData,
  width: number,
  height: number,
  name: string,
): Promise<File> {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  if (picture instanceof ImageData) context2d(canvas).putImageData(picture, 0, 0);
  else Object.assign(context2d(canvas), { imageSmoothingQuality: "high" }).drawImage(picture, 0, 0, width, height);
  const blob = await new Promise<Blob | null>((resolve) => {
    canvas.toBlob(resolve);
  });
  if (!blob) throw new Error(`${name} is too large for this browser`);
  return new File([blob], name);
}

export class Camera {
  /** What it sees, while it is on. */
  video: HTMLVideoElement | undefined;

  readonly #changed: () => void;

  /** The page's Pause switch holds it on its frame. */
  constructor(changed: () => void) {
    this.#changed = changed;
    const root = document.documentElement;
    new MutationObserver(() => {
      if (root.classList.contains("engrave-paused")) this.video?.pause();
      else void this.video?.play();
    }).observe(root, { attributeFilter: ["class"] });
  }

  async start(): Promise<undefined> {
    if (!isSecureContext) throw new Error("the camera needs a secure page (https)");
    const srcObject = await navigator.mediaDevices.getUserMedia({
      video: { facingMode: "user", width: { ideal: 1280 } },
    });
    this.stop();
    this.video = Object.assign(document.createElement("video"), { srcObject, muted: true, playsInline: true });
    await this.video.play();
    this.#changed();
  }

  /** The frame that it shows, if it is on. */
  async picture(): Promise<File | undefined> {
    return this.video && toPng(this.video, this.video.videoWidth, this.video.videoHeight, "camera.png");
  }

  stop(): void {
    for (const track of (this.video?.srcObject as MediaStream | undefined)?.getTracks() ?? []) track.stop();
    this.video = undefined;
    this.#changed();
  }
}
