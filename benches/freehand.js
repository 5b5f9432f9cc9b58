// Runs perfect-freehand on the strokes that come on standard input, with the options that come with them.
// It prints their outlines; or, given "time", the median seconds that they take.
import { json } from "node:stream/consumers";

import { getStroke } from "perfect-freehand";

const { strokes, options } = await json(process.stdin);

function seconds() {
  const start = performance.now();
  for (const stroke of strokes) getStroke(stroke, options);
  return (performance.now() - start) / 1000;
}

const median = () => Array.from({ length: 9 }, seconds).sort((a, b) => a - b)[4];
console.log(
  JSON.stringify(process.argv[2] === "time" ? median() : strokes.map((stroke) => getStroke(stroke, options))),
);
