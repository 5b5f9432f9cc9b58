/** The steps of the panel, and which of them a work has. */

import { takesPhoto, type Work } from "./work.js";

export type Step = "make" | "words" | "design" | "picture" | "style" | "output" | "retouch" | "more";

/** The steps that do anything for a work, in their order. */
export function stepsOf(work: Work): Step[] {
  const { engine } = work;
  const has: [Step, boolean][] = [
    ["make", true],
    ["words", engine === "sheet"],
    ["design", engine !== "sheet" && !takesPhoto(work)],
    ["picture", takesPhoto(work)],
    ["style", true],
    ["output", engine !== "ascii"],
    ["retouch", takesPhoto(work) && engine !== "ascii"],
    ["more", true],
  ];
  return has.flatMap(([step, isThere]) => (isThere ? [step] : []));
}
