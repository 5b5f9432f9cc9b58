// Prints speed and size as ratios to the plain JavaScript portrait, all from one page.

import { weigh } from "../../engrave-web/tests/support/download.js";
import { engrave, launch } from "../../engrave-web/tests/support/launch.js";
import { serve } from "../../engrave-web/tests/support/server.js";

const [browser, server] = await Promise.all([launch(), serve()]);
try {
  const page = await browser.newPage({
    viewport: { width: 820, height: 820 },
    deviceScaleFactor: 2,
    reducedMotion: "reduce",
  });
  const download = weigh(page);
  server.put("/bench.html", "<!doctype html><title>Benchmark</title>");
  await page.goto(`${server.origin}/bench.html`);
  const { times, baselineSvg } = await page.evaluate(async () => (await import("/benches/browser/page.js")).measure());

  console.log(`\nastronaut.jpg at 800 × 800, ratio 2, pitch 3, in Chromium ${browser.version()}\n`);
  const row = (name, figure, ratio) => console.log(name.padEnd(28), figure.padStart(10), "  ", ratio);
  for (const [name, time] of times) row(name, `${time.toFixed(1)} ms`, `${(times[0][1] / time).toFixed(1)}× as fast`);
  console.log();
  row("Plain JavaScript SVG", `${Math.round(baselineSvg / 1000)} kB`, "");
  for (const cut of ["rows", "banknote"]) {
    const bytes = engrave("svg", "portrait", "photos/astronaut.jpg", "--cut", cut, "--width", 800).length;
    row(`SVG, ${cut}`, `${Math.round(bytes / 1000)} kB`, `1/${(baselineSvg / bytes).toFixed(1)} of the size`);
  }
  row("Script and wasm, gzipped", `${((await download()) / 1000).toFixed(1)} kB`, "");
  console.log(`\n${(await page.evaluate(async () => (await import("/benches/browser/page.js")).plates())).join("\n")}`);
} finally {
  await browser.close();
  server.close();
}
