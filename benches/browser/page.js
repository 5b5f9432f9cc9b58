// The timed work. Each job runs from decoded pixels to a flushed canvas.

import "/engrave-web/index.js";
import { cut, paint, toSvg } from "../baseline/portrait.js";
import { wordmarkJobs } from "./wordmark.js";
import { measurePlates } from "./plates.js";
import { asciiFrames } from "./ascii.js";

const SIDE = 800;
const ROUNDS = 21;

async function decoded(url) {
  const context = new OffscreenCanvas(SIDE, SIDE).getContext("2d");
  context.imageSmoothingQuality = "high";
  context.drawImage(await createImageBitmap(await (await fetch(url)).blob()), 0, 0, SIDE, SIDE);
  return context.getImageData(0, 0, SIDE, SIDE);
}

/** Reading a pixel back makes the browser finish drawing. */
const flush = (canvas) => canvas.getContext("2d").getImageData(0, 0, 1, 1);

function plainCanvas() {
  const canvas = Object.assign(document.createElement("canvas"), { width: 2 * SIDE, height: 2 * SIDE });
  canvas.style.cssText = `position:absolute;width:${SIDE}px`;
  return document.body.appendChild(canvas);
}

function baseline(pixels) {
  const canvas = plainCanvas();
  const context = canvas.getContext("2d");
  context.scale(2, 2);
  return () => {
    context.clearRect(0, 0, SIDE, SIDE);
    paint(context, cut(pixels, 3));
    flush(canvas);
  };
}

function upload() {
  const [canvas, frame] = [plainCanvas(), new ImageData(2 * SIDE, 2 * SIDE)];
  return () => {
    canvas.getContext("2d").putImageData(frame, 0, 0);
    flush(canvas);
  };
}

function mounted(options) {
  const element = Object.assign(document.createElement("engrave-portrait"), options);
  element.style.cssText = `position:absolute;width:${SIDE}px`;
  return document.body.appendChild(element);
}

async function drawn(element) {
  await element.ready;
  flush(element.shadowRoot.querySelector("canvas"));
}

/** A whole portrait, from setting its source to each of `sources` in turn. */
function portrait(cut, ...sources) {
  const element = mounted({ cut });
  let turn = 0;
  return () => drawn(Object.assign(element, { source: sources[turn++ % sources.length] }));
}

/** A portrait that is there already, from a change of its contrast. */
function contrast(options) {
  const element = mounted({ ...options, contrast: 1.1 });
  return () => drawn(Object.assign(element, { contrast: 2.3 - element.contrast }));
}

/** The median milliseconds of each job. They take turns, so that a busy spell slows all alike. */
async function race(jobs) {
  const times = Object.fromEntries(Object.keys(jobs).map((name) => [name, []]));
  for (let round = -5; round < ROUNDS; round++) {
    for (const [name, job] of Object.entries(jobs)) {
      await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve, 150)));
      const start = performance.now();
      await job();
      if (round >= 0) times[name].push(performance.now() - start);
    }
  }
  return Object.entries(times).map(([name, all]) => [name, all.sort((a, b) => a - b)[ROUNDS >> 1]]);
}

const astronaut = () => decoded("/photos/astronaut.jpg");

export { terrainFrames } from "./terrain.js";
export const plates = async () => measurePlates(baseline(await astronaut()));
export const plainSvg = async () => toSvg(cut(await astronaut(), 3), SIDE, SIDE).length;

export async function portraits() {
  const pixels = await astronaut();
  const [canvas, other] = [0, 1].map(() => {
    const canvas = Object.assign(document.createElement("canvas"), { width: SIDE, height: SIDE });
    canvas.getContext("2d").putImageData(pixels, 0, 0);
    return canvas;
  });
  const jobs = (cut) => ({
    [`${cut}, from pixels`]: portrait(cut, pixels),
    [`${cut}, from a canvas again`]: portrait(cut, canvas),
    [`${cut}, from a new canvas`]: portrait(cut, canvas, other),
    [`${cut}, a change of contrast`]: contrast({ cut, source: canvas }),
  });
  return race({
    "Plain JavaScript rows": baseline(pixels),
    "putImageData alone": upload(),
    ...jobs("rows"),
    ...jobs("banknote"),
  });
}

/** The burin cut from a stored analysis, and the longest task that it or the models put on the main thread. */
export async function burins() {
  const pixels = await astronaut();
  const analysis = await customElements.get("engrave-portrait").analyse(pixels);
  const element = mounted({ analysis });
  let longest = 0;
  // A message is answered as soon as the task before it has ended.
  async function watched(job) {
    const { port1, port2 } = new MessageChannel();
    let last = performance.now();
    port1.onmessage = () => {
      longest = Math.max(longest, performance.now() - last);
      last = performance.now();
      port2.postMessage(null);
    };
    port2.postMessage(null);
    await job();
    port1.close();
  }
  await watched(() => Object.assign(element, { source: pixels }).ready);
  const first = longest;
  // A photo is analysed only once, so each round's differs in one byte.
  const copy = new ImageData(pixels.data.slice(), pixels.width);
  const unseen = () => {
    copy.data[0] = (copy.data[0] + 1) % 256;
    return copy;
  };
  const times = await race({
    "Plain JavaScript rows": baseline(pixels),
    "burin, from a stored analysis": () => drawn(Object.assign(element, { source: pixels })),
    "burin, a change of contrast": contrast({ analysis, source: pixels }),
    "the models, in a worker": () => element.constructor.analyse(unseen()),
  });
  const tasks = [];
  for (let round = 0; round < ROUNDS; round++) {
    longest = 0;
    await watched(() => Object.assign(element, { source: pixels }).ready);
    tasks.push(longest);
  }
  return { times, first, usual: tasks.sort((a, b) => a - b)[ROUNDS >> 1] };
}

export async function letters() {
  const times = await race({ "Plain JavaScript rows": baseline(await astronaut()), ...(await wordmarkJobs(flush)) });
  return [...times, ...(await asciiFrames(flush))];
}
