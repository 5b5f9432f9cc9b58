// The ASCII portrait at 84 columns: every frame of its motions, each drawn and flushed.

const WIDTH = 84 * 4.75;
const FRAME = 1000 / 60;
const ROUNDS = 5;

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];

/** Plays the motions once, on a clock of its own, and gives the milliseconds of each one's frames. */
async function play(flush) {
  const real = { matchMedia, requestAnimationFrame };
  const element = Object.assign(document.createElement("engrave-ascii"), { src: "/photos/portrait-cutout.webp" });
  element.style.cssText = `position:absolute;top:0;width:${WIDTH}px`;
  let [now, due] = [0, undefined];
  // The benchmark's page asks for reduced motion, which would leave only the still photo.
  window.matchMedia = (query) => real.matchMedia.call(window, query.includes("reduced-motion") ? "not all" : query);
  window.requestAnimationFrame = (callback) => ((due = callback), 1);
  document.body.append(element);
  await element.ready;
  while (!due) await new Promise((resolve) => setTimeout(resolve, 20));

  const [canvas, button] = ["canvas", "button"].map((name) => element.shadowRoot.querySelector(name));
  const frames = (seconds, before) =>
    Array.from({ length: Math.round((1000 * seconds) / FRAME) }, (_, i) => {
      const start = performance.now();
      before?.(i);
      const callback = due;
      due = undefined;
      callback?.((now += FRAME));
      flush(canvas);
      return performance.now() - start;
    });
  const point = (clientX, clientY) => dispatchEvent(new PointerEvent("pointermove", { clientX, clientY }));
  const writing = frames(1.9);
  frames(0.8);
  const develop = frames(2);
  frames(0.5);
  const lens = frames(2, (i) => point(200 + 110 * Math.cos(i / 16), 230 + 130 * Math.sin(i / 16)));
  point(-1, -1);
  frames(0.5);
  button.click();
  const turn = frames(1);
  element.remove();
  await Promise.resolve();
  Object.assign(window, real);
  return { writing, develop, lens, switch: turn };
}

/** The mean frame of each motion, and the slowest of all. Each frame is the median of its rounds. */
export async function asciiFrames(flush) {
  const rounds = [];
  while (rounds.length < ROUNDS) rounds.push(await play(flush));
  const motions = Object.entries(rounds[0]).map(([name, all]) => [
    name,
    all.map((_, i) => median(rounds.map((round) => round[name][i]))),
  ]);
  return [
    ...motions.map(([name, all]) => [`ASCII frame, ${name}`, mean(all)]),
    ["ASCII frame, the slowest", Math.max(...motions.flatMap(([, all]) => all))],
  ];
}
