// Prints the browser's races, each as ratios within one page. An argument picks one by its name.

import { weigh } from "../../engrave-web/tests/support/download.js";
import { ENGINES } from "../../engrave-web/tests/support/elements.js";
import { engrave, launch } from "../../engrave-web/tests/support/launch.js";
import { builtWeights, STUDIO_WEIGHTS } from "../../engrave-web/tests/support/scene.js";
import { serve } from "../../engrave-web/tests/support/server.js";
import { raceStudios } from "./studio-answers.js";
import { measureScene, measureStudio } from "./studio.js";

const [browser, server] = await Promise.all([launch(), serve()]);
const row = (name, figure, ratio = "") => console.log(" ", name.padEnd(32), figure.padStart(10), "  ", ratio);

/** Calls one of page.js's exports in a fresh page. */
async function call(name) {
  const viewport = { width: 820, height: 820 };
  const page = await browser.newPage({ viewport, deviceScaleFactor: 2, reducedMotion: "reduce" });
  await page.goto(`${server.origin}/bench.html`);
  const result = await page.evaluate(async (name) => (await import("/benches/browser/page.js"))[name](), name);
  await page.close();
  return result;
}

function table(title, times, ratio = (time) => `${(times[0][1] / time).toFixed(1)}× as fast`) {
  console.log(`\n${title}`);
  for (const [name, time] of times) row(name, `${time.toFixed(1)} ms`, ratio(time));
}

const RACES = {
  async portrait() {
    table("astronaut.jpg at 800 × 800, ratio 2, pitch 3", await call("portraits"));
    const plain = await call("plainSvg");
    row("Plain JavaScript SVG", `${Math.round(plain / 1000)} kB`);
    for (const cut of ["rows", "banknote"]) {
      const bytes = engrave(
        "svg",
        "portrait",
        "photos/astronaut.jpg",
        "--cut",
        cut,
        "--subject",
        "all",
        "--width",
        800,
      ).length;
      row(`SVG, ${cut}`, `${Math.round(bytes / 1000)} kB`, `1/${(plain / bytes).toFixed(1)} of the size`);
    }
  },
  async burin() {
    const { times, first, usual } = await call("burins");
    table("astronaut.jpg at 800 × 800, ratio 2", times, (time) => `${(time / times[0][1]).toFixed(1)}× the time`);
    const [[, whole], [, contrast]] = times.filter(([name]) => name.startsWith("burin"));
    row("A new contrast, over a whole cut", (contrast / whole).toFixed(2));
    row("The cut's longest task", `${usual.toFixed(1)} ms`, `${first.toFixed(1)} ms the first time`);
  },
  async letters() {
    table("Flushed frames at ratio 2", await call("letters"));
  },
  async plates() {
    console.log(`\n${(await call("plates")).join("\n")}`);
  },
  async terrain() {
    const times = await call("terrainFrames");
    table("WebGL frames at 800 × 400, ratio 2", times, (time) => `${(time / times[0][1]).toFixed(1)}× the time`);
  },
  async studio() {
    console.log("\nThe studio, with a JPEG of 12 megapixels");
    for (const [name, time, remark] of await measureStudio(browser, server.origin))
      row(name, `${time.toFixed(1)} ms`, remark);
  },
  async answers() {
    const earlier = process.env.EARLIER_SITE;
    console.log(`\nHow soon the studio answers, with that JPEG${earlier ? ", and then the site in EARLIER_SITE" : ""}`);
    for (const [name, own, other] of await raceStudios(browser, ["target/site", ...(earlier ? [earlier] : [])]))
      row(
        name.padEnd(58),
        own.toFixed(1),
        other === undefined ? "" : `${other.toFixed(1)}, ${(own / other).toFixed(2)}×`,
      );
  },
  async scene() {
    const weights = builtWeights();
    console.log(`\nThe studio, with the scene model${weights ? "" : ": the site was built without it"}`);
    if (!weights) return;
    server.put(STUDIO_WEIGHTS, weights);
    for (const [name, time, remark] of await measureScene(browser, server.origin))
      row(name, `${time.toFixed(1)} ms`, remark);
    server.put(STUDIO_WEIGHTS, undefined);
  },
  async download() {
    console.log("\nScript and wasm for a page with one element, gzipped");
    const models = {
      title: "The same, with the models",
      tag: "engrave-portrait",
      attributes: 'src="/photos/portrait.jpg" cut="burin"',
    };
    for (const { tag, title = tag, attributes = "" } of [...ENGINES, models]) {
      const page = await browser.newPage();
      const download = weigh(page);
      server.put("/one.html", `<script type="module" src="/engrave-web/index.js"></script><${tag} ${attributes}>`);
      await page.goto(`${server.origin}/one.html`);
      await page.locator(tag).evaluate((element) => element.ready);
      row(title, `${((await download()) / 1000).toFixed(1)} kB`);
      await page.close();
    }
  },
};

try {
  server.put("/bench.html", "<!doctype html><title>Benchmark</title>");
  console.log(`\nChromium ${browser.version()}`);
  for (const [name, race] of Object.entries(RACES)) if (name === (process.argv[2] ?? name)) await race();
} finally {
  await browser.close();
  server.close();
}
