/** A 2D canvas, as the wordmark's Rust engine sees it. */

import { context2d, css } from "../host/canvas.js";

/** The twin of `PathCanvas` in `src/wordmark.rs`. Places are in CSS pixels, and colours are 0xRRGGBBAA. */
export interface PathCanvas {
  begin(ratio: number, ink: number, paper: number): void;
  rect(left: number, top: number, right: number, bottom: number): void;
  start(x: number, y: number): void;
  line(x: number, y: number): void;
  wipe(): void;
  fill(): void;
  stroke(width: number): void;
}

/** Draws on a canvas in its own pixels. */
export function pathCanvas(canvas: HTMLCanvasElement): PathCanvas {
  const context = context2d(canvas);
  let scale = 1;
  // A clip on whole pixels leaves no seam between what is redrawn and what is kept.
  const whole = (at: number): number => Math.round(at * scale);
  return {
    begin(ratio, ink, paper): void {
      scale = ratio;
      context.restore();
      Object.assign(context, { strokeStyle: css(ink), fillStyle: css(paper), miterLimit: 2 });
    },
    rect(left, top, right, bottom): void {
      context.rect(whole(left), whole(top), whole(right) - whole(left), whole(bottom) - whole(top));
    },
    start(x, y): void {
      context.moveTo(x * scale, y * scale);
    },
    line(x, y): void {
      context.lineTo(x * scale, y * scale);
    },
    wipe(): void {
      // Lifts the clip of the frame before.
      context.restore();
      context.save();
      context.clip();
      context.clearRect(0, 0, canvas.width, canvas.height);
      context.beginPath();
    },
    fill(): void {
      context.fill();
      context.beginPath();
    },
    stroke(width): void {
      context.lineWidth = width * scale;
      context.stroke();
      context.beginPath();
    },
  };
}
