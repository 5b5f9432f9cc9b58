import assert from "node:assert/strict";
import { test } from "node:test";
import { PNG } from "pngjs";
import { shot, show } from "./support/harness.js";
import { engrave } from "./support/launch.js";
import { dark, gaps, mean } from "./support/pixels.js";

const markup = (more = "") => `<engrave-ornament id="it" seed="7" ${more}></engrave-ornament>`;

test("each kind has its own shape, and is the command's picture", async (t) => {
  for (const [kind, height] of Object.entries({ rosette: 420, band: 60, border: 280, oval: 525, ground: 280 })) {
    const css = "#it{width:420px;--engrave-accent:#a50}";
    const page = await show(t, markup(`kind="${kind}"`), { css, viewport: { width: 640, height: 600 } });
    await page.evaluate(() => settle());
    const flags = ["--seed", 7, "--width", 420, "--accent", "#a50", "--scale", 1];
    const [shown, file] = [await shot(page), PNG.sync.read(engrave("png", "ornament", kind, ...flags))];
    assert.deepEqual([shown.height, file.height], [height, height]);
    assert.ok(dark(file) > 0.03 && mean(gaps(shown, file, 6)) < 0.03, `${kind}: ${mean(gaps(shown, file, 6))}`);
  }
});

test("it draws in, rests, turns under a pointer, and rests again where it has come to", async (t) => {
  const page = await show(t, markup(), { still: false });
  const early = await shot(page);
  while ((await page.evaluate(() => framesOver())) > 0);
  const whole = await shot(page);
  assert.ok(dark(early) < 0.8 * dark(whole));
  await page.mouse.move(160, 160);
  assert.ok((await page.evaluate(() => framesOver(40))) > 0);
  await page.mouse.move(500, 400);
  while ((await page.evaluate(() => framesOver())) > 0);
  const turned = await shot(page);
  assert.ok(mean(gaps(turned, whole, 1)) > 0.01 && Math.abs(dark(turned) - dark(whole)) < 0.005);
});
