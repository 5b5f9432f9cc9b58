// Pictures to feed in, and measures of what comes out.

import { PNG } from "pngjs";

/** A PNG whose pixel is a grey from 0 to 1, or four bytes. */
export function png(width, height, pixel) {
  const image = new PNG({ width, height });
  for (let i = 0; i < width * height; i++) {
    const value = pixel(i % width, Math.floor(i / width));
    image.data.set(Array.isArray(value) ? value : [...Array(3).fill(Math.round(value * 255)), 255], 4 * i);
  }
  return PNG.sync.write(image);
}

/** The mean darkness of a rectangle, from 0 to 1, or of one channel of it. */
export function dark(image, [left, top, width, height] = [0, 0, image.width, image.height], channel = 1) {
  let sum = 0;
  for (let y = top; y < top + height; y++)
    for (let x = left; x < left + width; x++) sum += image.data[4 * (y * image.width + x) + channel];
  return 1 - sum / (255 * width * height);
}

/** The darkness of each square of a side. */
export function tones(image, side) {
  const all = [];
  for (let y = 0; y + side <= image.height; y += side)
    for (let x = 0; x + side <= image.width; x += side) all.push(dark(image, [x, y, side, side]));
  return all;
}

export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** How far apart two pictures are in each square. */
export function gaps(a, b, side) {
  const other = tones(b, side);
  return tones(a, side).map((tone, i) => Math.abs(tone - other[i]));
}

/** Pearson's correlation. */
export function correlation(a, b) {
  const [x, y] = [a, b].map((values) => ((middle) => values.map((value) => value - middle))(mean(values)));
  const dot = (p, q) => mean(p.map((value, i) => value * q[i]));
  return dot(x, y) / Math.sqrt(dot(x, x) * dot(y, y));
}

/** The lines that one column crosses between two rows. */
export function crossings(image, x, top, bottom) {
  const column = Array.from({ length: bottom - top }, (_, y) => dark(image, [x, top + y, 1, 1]));
  // The last step up to a line's darkest pixel may be tiny, so the rise is measured from where it began.
  const foot = (y) => (column[y - 1] < column[y] ? foot(y - 1) : column[y]);
  return column.filter((value, y) => value >= column[y + 1] && value > foot(y) + 0.02).length;
}
