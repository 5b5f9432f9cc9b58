// The home page as visitors use it: on paper, by keyboard, on a phone and in forced colours.

import assert from "node:assert/strict";
import { test } from "node:test";

import { newPage, shot, world } from "./support/harness.js";
import { dark, gaps } from "./support/pixels.js";

async function home(t, options) {
  const page = await newPage(t, { viewport: { width: 900, height: 500 }, ...options });
  await page.goto(`${world.server.origin}/site/`);
  return page;
}

test("printed at night without scrolling, every picture is there in dark ink", async (t) => {
  const page = await home(t, { colorScheme: "dark" });
  await page.locator(".hero engrave-portrait").evaluate((element) => element.ready);
  await page.pdf();
  const isLoaded = () => [...document.querySelectorAll("engrave-plate img")].every((image) => image.naturalWidth > 0);
  assert.ok(await page.evaluate(isLoaded), "printing fetches the stills");
  await page.emulateMedia({ media: "print" });
  const pictures = await page.locator(":has(> .still)").all();
  assert.equal(pictures.length, 23);
  await page.route("**/*.wasm", () => undefined);
  for (const picture of pictures) {
    await picture.evaluate(
      (element) => (
        document.querySelector("#it")?.removeAttribute("id"),
        (element.id = "it"),
        element.scrollIntoView()
      ),
    );
    const ink = dark(await shot(page));
    assert.ok(ink > 0.04 && ink < 0.55, `${await picture.evaluate((element) => element.outerHTML)}: ${ink}`);
  }
});

test("Tab from the top stops at each plate, the switch and each rosette", async (t) => {
  const [page, stops] = [await home(t, { reducedMotion: "no-preference" }), []];
  await page.route("**/*.wasm", () => undefined);
  for (let i = 0; i < 19; i++) {
    await page.keyboard.press("Tab");
    stops.push(await page.evaluate(() => document.activeElement.localName));
  }
  assert.deepEqual(
    stops.filter((name) => name.startsWith("engrave-")),
    [...Array(10).fill("engrave-plate"), "engrave-ascii", "engrave-ornament", "engrave-ornament"],
  );
});

test("on a phone, the title is clear of the range and no flag is broken", async (t) => {
  const page = await home(t, { viewport: { width: 360, height: 640 }, reducedMotion: "reduce" });
  const [title, range] = await Promise.all(
    [".title", "engrave-mountains"].map((selector) => page.locator(selector).boundingBox()),
  );
  assert.ok(title.y + title.height <= range.y);
  const lines = await page
    .locator("pre span")
    .evaluateAll((flags) => flags.map((flag) => flag.getClientRects().length));
  assert.deepEqual(lines, Array(8).fill(1));
});

test("in forced colours a switch looks different when it is on", async (t) => {
  const page = await home(t, { forcedColors: "active", reducedMotion: "reduce" });
  const off = await shot(page, "#pause");
  await page.locator("#pause").evaluate((button) => button.click());
  assert.ok(Math.max(...gaps(await shot(page, "#pause"), off, 2)) > 0.5);
});

test("switches that were set on another page apply after Back", async (t) => {
  const page = await home(t, { reducedMotion: "reduce" });
  const state = await page.evaluate(() => {
    for (const id of ["night", "pause"]) localStorage.setItem(`engrave-${id}`, "true");
    dispatchEvent(new PageTransitionEvent("pageshow", { persisted: true }));
    const { className, dataset } = document.documentElement;
    return [className, dataset.theme, document.querySelector("#night").ariaChecked];
  });
  assert.deepEqual(state, ["engrave-paused", "dark", "true"]);
});

test("the title hides none of the summit, at any width", async (t) => {
  const page = await home(t, { reducedMotion: "reduce" });
  for (const [width, height] of [
    [820, 1180],
    [820, 600],
    [992, 768],
    [1024, 1366],
    [1280, 720],
    [1280, 1000],
    [1920, 1080],
  ]) {
    await page.setViewportSize({ width, height });
    const title = await page.locator(".title").boundingBox();
    const range = await page.locator("engrave-mountains").boundingBox();
    // The summit lies 55% to 60% of the way across, and its slopes must show too.
    const slope = range.x + 0.55 * range.width - 50;
    assert.ok(title.y + title.height <= range.y || title.x + title.width < slope, `${width} × ${height}`);
  }
});

test("on the smallest phone, the links and the switches can be read and touched", async (t) => {
  const page = await home(t, { viewport: { width: 320, height: 568 }, reducedMotion: "reduce" });
  const targets = await page.locator("header a, header button").evaluateAll((targets) =>
    targets.map((target) => ({
      size: parseFloat(getComputedStyle(target).fontSize),
      ...target.getBoundingClientRect().toJSON(),
    })),
  );
  assert.equal(targets.length, 5);
  for (const { size, height, right } of targets) assert.ok(size >= 16 && height >= 44 && right <= 320);
});

test("the arrow keys move the 404's torch with no Tab first", async (t) => {
  const page = await newPage(t, { reducedMotion: "reduce" });
  await page.goto(`${world.server.origin}/site/404.html`);
  await page.locator("engrave-wordmark").evaluate((element) => element.ready);
  const across = async () => Number(await page.getByRole("slider").getAttribute("aria-valuenow"));
  await page.getByRole("slider").focus();
  const atRest = await across();
  await page.getByRole("slider").blur();
  await page.keyboard.press("ArrowRight");
  const first = await across();
  assert.ok(first > atRest, `${atRest}, and then ${first}`);
  await page.keyboard.press("ArrowRight");
  assert.equal(await across(), first + 5);
  await page.getByRole("link", { name: "Draw" }).focus();
  await page.keyboard.press("ArrowLeft");
  assert.equal(await across(), first);
});
