// Each plate at 400 pixels: its first build and a moving frame, from geometry to the paths being
// set, and apart from those the painting of what moves and of the whole.

const NAMES = ["map", "cart", "bank", "skyline", "ship", "lighthouse", "balloon", "locomotive", "observatory", "watch"];
const ROUNDS = 9;
const FRAMES = 12;

const median = (times) => times.sort((a, b) => a - b)[times.length >> 1];
const pause = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve, 50)));

async function timed(job) {
  await pause();
  const start = performance.now();
  await job();
  return performance.now() - start;
}

/** Lets a plate play under the pointer, and gives the mean time of the frames in which it is redrawn. */
async function played(element) {
  const real = { matchMedia, requestAnimationFrame };
  const [changes, times] = [new MutationObserver(() => undefined), []];
  const tell = () => document.dispatchEvent(new Event("visibilitychange"));
  changes.observe(element.shadowRoot, { subtree: true, attributeFilter: ["d"] });
  await new Promise((resolve) => {
    // The benchmark's page asks for reduced motion.
    window.matchMedia = () => real.matchMedia.call(window, "not all");
    window.requestAnimationFrame = (callback) =>
      real.requestAnimationFrame.call(window, (now) => {
        const start = performance.now();
        callback(now);
        if (changes.takeRecords().length > 0 && times.push(performance.now() - start) === FRAMES) resolve();
      });
    tell();
    element.dispatchEvent(new PointerEvent("pointerenter", { pointerType: "mouse" }));
  });
  Object.assign(window, real);
  changes.disconnect();
  tell();
  return times.reduce((sum, time) => sum + time) / FRAMES;
}

/** A page cannot time its own painting, so the same paths are filled on a canvas at ratio 2. */
function painter(paths) {
  const context = new OffscreenCanvas(800, 600).getContext("2d");
  const shapes = [...paths].map((path) => new Path2D(path.getAttribute("d")));
  context.scale(0.1, 0.1);
  return () => {
    for (const shape of shapes) context.fill(shape);
    context.getImageData(0, 0, 1, 1);
  };
}

/** Lines of a table. `baseline` takes a turn in each round, so that a busy spell slows all alike. */
export async function measurePlates(baseline) {
  const element = document.body.appendChild(document.createElement("engrave-plate"));
  element.style.cssText = "position:absolute;top:0;width:400px";
  const change = (options) => () => Object.assign(element, options).ready;
  const paths = (selector) => element.shadowRoot.querySelectorAll(selector);
  const [plain, times] = [[], NAMES.map(() => [[], [], [], []])];
  for (let round = -1; round < ROUNDS; round++) {
    for (const [index, name] of NAMES.entries()) {
      if (index % 5 === 0) plain.push(await timed(baseline));
      const taken = [await timed(change({ name })), await played(element)];
      taken.push(await timed(painter(paths("svg+svg path"))), await timed(painter(paths("path"))));
      if (round >= 0) taken.forEach((time, job) => times[index][job].push(time));
    }
  }
  element.remove();
  const row = (cells) => cells.map((cell, column) => (column ? cell.padStart(18) : cell.padEnd(12))).join("");
  const cell = (all, job) =>
    `${median(all).toFixed(1)} ms${job < 2 ? ` 1/${(median(plain) / median(all)).toFixed(0)}` : ""}`;
  return [
    `Plates at 400 px, as shares of the plain JavaScript portrait's ${median(plain).toFixed(0)} ms`,
    row(["", "first build", "moving frame", "paint, moving", "paint, whole"]),
    ...NAMES.map((name, index) => row([name, ...times[index].map(cell)])),
  ];
}
