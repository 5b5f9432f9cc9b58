/** Drawing a picture smaller with no moiré, also where the browser's own filter is a poor one. */

import { context2d } from "./canvas.js";

/** The most pixels that every browser gives a canvas. */
export const MOST_PIXELS = 16_777_216;

/** A picture is blurred before a halving once it is less than this many times too large. */
const BLURRED_FROM = 8;

let isSmooth: boolean | undefined;

function blank(width: number, height: number): CanvasRenderingContext2D {
  return context2d(Object.assign(document.createElement("canvas"), { width, height }), { willReadFrequently: true });
}

/** Whether the browser counts every pixel when it scales down. One that does not misses this line. */
function scalesSmoothly(): boolean {
  if (isSmooth !== undefined) return isSmooth;
  const [large, small] = [blank(32, 32), blank(2, 2)];
  large.fillRect(12, 0, 4, 32);
  small.imageSmoothingQuality = "high";
  small.drawImage(large.canvas, 0, 0, 2, 2);
  return (isSmooth = (small.getImageData(0, 0, 1, 1).data[3] ?? 0) > 16);
}

/**
 * Draws a picture of some size into a rectangle. It goes by halvings, and since a halving alone
 * folds fine stripes into coarse ones, the last few follow a slight blur. For a `quick` result, a
 * browser that counts every pixel is left to do it alone.
 */
export function drawScaled(
  context: CanvasRenderingContext2D,
  picture: CanvasImageSource,
  [across, down]: readonly [number, number],
  [left, top, width, height]: readonly [number, number, number, number],
  quality: "quick" | "best",
): void {
  const excess = (): number => Math.min(across / width, down / height);
  let held: HTMLCanvasElement | undefined;
  const redraw = (size: readonly [number, number], draw: (next: CanvasRenderingContext2D) => void): void => {
    const next = blank(...size);
    draw(next);
    if (held) held.width = 0;
    [across, down] = size;
    picture = held = next.canvas;
  };
  while (excess() >= 2 && (quality === "best" || !scalesSmoothly())) {
    if (excess() < BLURRED_FROM && Math.min(across, down) > 8 && across * down <= MOST_PIXELS) {
      // Moved by half a pixel, each pixel becomes the mean of four. It is moved there and back, and
      // the rim, which has no neighbours on one side, stays as it was.
      const moved = blank(across - 1, down - 1);
      const inner = [across - 2, down - 2] as const;
      moved.drawImage(picture, -0.5, -0.5, across, down);
      redraw([across, down], (next) => {
        next.drawImage(picture, 0, 0, across, down);
        next.clearRect(1, 1, ...inner);
        next.drawImage(moved.canvas, 0.5, 0.5, ...inner, 1, 1, ...inner);
      });
      moved.canvas.width = 0;
    }
    const share = Math.min(0.5, Math.sqrt(MOST_PIXELS / (across * down)));
    const size = [Math.max(1, Math.floor(across * share)), Math.max(1, Math.floor(down * share))] as const;
    redraw(size, (next) => {
      next.drawImage(picture, 0, 0, ...(share < 0.5 ? size : ([across / 2, down / 2] as const)));
    });
  }
  context.imageSmoothingQuality = "high";
  context.drawImage(picture, left, top, width, height);
  if (held) held.width = 0;
}
