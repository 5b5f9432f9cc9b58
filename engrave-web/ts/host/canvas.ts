/** A 2D canvas, as the Rust engines that make their own pixels see it. */

/** The twin of `PixelCanvas` in `src/canvas.rs`. */
export interface PixelCanvas {
  put(rgba: Uint8Array<ArrayBuffer>, width: number, left: number, top: number): void;
}

/** A canvas's 2D context. */
export function context2d(
  canvas: HTMLCanvasElement,
  settings?: CanvasRenderingContext2DSettings,
): CanvasRenderingContext2D {
  const context = canvas.getContext("2d", settings);
  if (!context) throw new Error("this browser has no 2D canvas");
  return context;
}

/** Puts pixels on a canvas straight from wasm's memory. */
export function pixelCanvas(canvas: HTMLCanvasElement): PixelCanvas {
  const context = context2d(canvas);
  return {
    put(rgba, width, left, top): void {
      context.putImageData(
        new ImageData(new Uint8ClampedArray(rgba.buffer, rgba.byteOffset, rgba.length), width),
        left,
        top,
      );
    },
  };
}

/** 0xRRGGBBAA as CSS. */
export function css(colour: number): string {
  return `#${(colour >>> 0).toString(16).padStart(8, "0")}`;
}
