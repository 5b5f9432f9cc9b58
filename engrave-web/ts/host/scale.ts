/** Drawing a picture smaller with no moiré, also where the browser's own filter is a poor one. */

import { context2d } from "./raster.js";

/** The most pixels that every browser gives a canvas. */
export const MOST_PIXELS = 16_777_216;

let isSmooth: boolean | undefined;

function blank(width: number, height: number): CanvasRenderingContext2D {
  return context2d(Object.assign(document.createElement("canvas"), { width, height }), { willReadFrequently: true });
}

/** Whether the browser counts every pixel when it scales down. One that does not misses this line. */
function scalesSmoothly(): boolean {
  const [large, small] = [blank(32, 32), blank(2, 2)];
  large.fillRect(12, 0, 4, 32);
  small.imageSmoothingQuality = "high";
  small.drawImage(large.canvas, 0, 0, 2, 2);
  return (small.getImageData(0, 0, 1, 1).data[3] ?? 0) > 16;
}

/** Draws a picture of some size into a rectangle: in halvings, if the browser needs that. */
export function drawScaled(
  context: CanvasRenderingContext2D,
  picture: CanvasImageSource,
  [across, down]: readonly [number, number],
  [left, top, width, height]: readonly [number, number, number, number],
): void {
  context.imageSmoothingQuality = "high";
  if ((across < 2 * width && down < 2 * height) || (isSmooth ??= scalesSmoothly())) {
    context.drawImage(picture, left, top, width, height);
    return;
  }
  const share = Math.min(0.5, Math.sqrt(MOST_PIXELS / (across * down)));
  const size = [Math.max(1, Math.floor(across * share)), Math.max(1, Math.floor(down * share))] as const;
  const half = blank(...size);
  half.drawImage(picture, 0, 0, ...size);
  drawScaled(context, half.canvas, size, [left, top, width, height]);
  half.canvas.width = 0;
}
