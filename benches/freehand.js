// Times perfect-freehand on the strokes that come on standard input, and prints the median seconds.

import { json } from "node:stream/consumers";
import { getStroke } from "perfect-freehand";

// Pressure is then the width over the size, and nothing is smoothed or left out.
const OPTIONS = { size: 1.5, thinning: 1, smoothing: 0, streamline: 0, simulatePressure: false, last: true };

const strokes = (await json(process.stdin)).map((stroke) => stroke.map(([x, y, width]) => [x, y, width / 3]));
const times = Array.from({ length: 9 }, () => {
  const start = performance.now();
  for (const stroke of strokes) getStroke(stroke, OPTIONS);
  return performance.now() - start;
});
console.log(times.sort((a, b) => a - b)[4] / 1000);
