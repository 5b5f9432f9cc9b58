// The studio: what it fetches and when, its drafts, and working with no network. Its times are in the benchmarks.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { eventually, newPage, shot, world } from "./support/harness.js";
import { dark } from "./support/pixels.js";
import { ROOT } from "./support/server.js";
import {
  button,
  control,
  follow,
  give,
  goTo,
  hasPhoto,
  holdTask,
  press,
  RAMP,
  reload,
  sameAsCommand,
  save,
  says,
  sources,
  studio,
} from "./support/studio.js";

/** The most gzipped bytes that come before the first proof, the sample photo and the fonts included. */
const FIRST_PROOF_BUDGET = 500_000;

test("the first proof needs no press, and keeps to its budget; a portrait needs no fonts", async (t) => {
  let release;
  world.server.hold(/_press\.wasm/, new Promise((resolve) => (release = resolve)));
  t.after(release);
  const page = await newPage(t, { serviceWorkers: "block" });
  const paths = new Set();
  page.on("response", (response) => paths.add(new URL(response.url()).pathname));
  await page.goto(`${world.server.origin}/site/studio.html`);
  await page.locator("engrave-portrait").evaluate((element) => element.ready);
  assert.ok(dark(await shot(page, "engrave-portrait")) > 0.2);
  const sizes = [...paths]
    .filter((path) => path.startsWith("/site"))
    .map((path) => gzipSync(readFileSync(`${ROOT}target${path}`)).length);
  const total = sizes.reduce((sum, size) => sum + size);
  assert.ok(total < FIRST_PROOF_BUDGET, `${total}`);

  await goTo(page, "More");
  await give(page, { "ramp.png": RAMP });
  await page.waitForFunction(() => document.querySelector("engrave-portrait")?.source?.width === 300);
  assert.ok(await button(page, "Download the SVG").isDisabled());
  release();
  assert.equal((await save(page)).name, "ramp-engraved.svg");
  assert.deepEqual(
    [...paths].filter((path) => path.includes("press")),
    ["/site/scripts/light_press.wasm"],
  );
});

for (const [what, link, label] of [
  ["a portrait's tone", "width=300", "Tone"],
  ["a plot's pitch", "for=plotter&page=A6", "Lines"],
  ["a template's tone", "engine=sheet&template=stamp&width=200", "Tone"],
]) {
  test(`the picture follows ${what} in drafts, and the proof then takes their place`, async (t) => {
    const prepare = (page) => page.addInitScript(holdTask, "show");
    const page = await studio(t, `#v=2&${link}`, { photo: null, prepare, step: "Style" });
    const before = await shot(page, "#proof");
    await page.evaluate(() => (window.isHolding = true));
    await control(page, label).evaluate((slider) => {
      slider.value = slider.max;
      slider.dispatchEvent(new Event("input"));
    });
    await eventually(async () => !(await shot(page, "#proof")).data.equals(before.data), "no draft came");
    await page.evaluate(() => window.letThrough());
    await press(page, "Undo");
    assert.ok((await shot(page, "#proof")).data.equals(before.data));
  });
}

test("if the models' download hangs, the visitor can go on without them", async (t) => {
  let release;
  world.server.hold(/vision\.wasm/, new Promise((resolve) => (release = resolve)));
  t.after(release);
  const page = await studio(t, "#v=2&width=100", { photo: null });
  await give(page, { "ramp.png": RAMP });
  await button(page, "Go on without").click();
  await says(page, "The models were not loaded");
  await sameAsCommand(page);
});

test("it can be installed, and after one visit does a new photo and a template with no network", async (t) => {
  const page = await studio(t, "#v=2&width=150", { photo: null, serviceWorkers: "allow" });
  const session = await page.context().newCDPSession(page);
  const { errors, data } = await session.send("Page.getAppManifest");
  assert.deepEqual([errors, JSON.parse(data).display], [[], "standalone"]);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  world.server.cut(true);
  t.after(() => world.server.cut(false));
  await session.send("Network.clearBrowserCache");
  await reload(page);
  await give(page, { "ramp.png": RAMP });
  await hasPhoto(page, "ramp.png");
  await follow(page, "v=2&engine=sheet&template=stamp&width=150");
  assert.ok("ramp.analysis" in (await sources(page)));
  await sameAsCommand(page);
  assert.equal(await page.getByText("The models could not").count(), 0);
});
