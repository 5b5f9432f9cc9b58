// The studio: every step on a phone, a tablet and a desktop, by day and by night.

import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";

import { button, control, goTo, press, QUICK, studio, touch } from "./support/studio.js";

const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true };

/** Runs in the page. What is pressed and is smaller than 44 pixels, or reaches past a side of the screen. */
function badTargets() {
  const targets = [...document.querySelectorAll("a, button, select, input")].filter((own) =>
    own.checkVisibility({ visibilityProperty: true }),
  );
  const isBad = (target) => {
    const { width, height, left, right } = (target.closest("label") ?? target).getBoundingClientRect();
    return Math.min(width, height) < 43.5 || (!target.closest(".strip") && (left < 0 || right > innerWidth));
  };
  return targets.filter(isBad).map((target) => target.outerHTML);
}

/** Runs in the page. */
async function violationsIn(themes) {
  const found = [];
  for (const theme of themes) {
    document.documentElement.dataset.theme = theme;
    const { violations } = await window.axe.run({ preload: false, resultTypes: ["violations"] });
    found.push(...violations.map(({ id, nodes }) => `${theme} ${id}: ${nodes[0].html}`));
  }
  return found;
}

for (const [width, height] of [
  [360, 640],
  [820, 1180],
  [1440, 850],
]) {
  test(`at ${width} pixels, no step has an error or a violation, and a finger can press all of it`, async (t) => {
    const errors = [];
    const prepare = (page) =>
      page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    const link = "#v=2&engine=sheet&template=stamp&for=plotter&page=A7&inks=black,red&field-cut=rows";
    const page = await studio(t, link, { photo: null, viewport: { width, height }, prepare });
    await page.evaluate(axe.source);
    for (const step of ["Words", "Picture", "Style", "Output", "Retouch", "More", "Make"]) {
      await goTo(page, step);
      if (step === "Retouch") await button(page, "Hair").click();
      assert.deepEqual(await page.evaluate(violationsIn, ["light", "dark"]), [], step);
      if (width < 1000) assert.deepEqual(await page.evaluate(badTargets), [], step);
    }
    assert.deepEqual(errors, []);
  });
}

test("on a phone the whole picture shows, and the controls slide over it and away", async (t) => {
  const page = await studio(t, "#v=2", { ...PHONE, photo: null });
  const boxOf = (id) => page.locator(id).boundingBox();
  const shape = await page.locator("#proof").evaluate((canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, canvas.height >> 1, canvas.width, 1);
    const covered = data.filter((byte, index) => index % 4 === 3 && byte > 0).length;
    return covered / canvas.height;
  });
  // The sample is 840 by 960, and fills the easel's height.
  assert.ok(Math.abs(shape - 840 / 960) < 0.02, `${shape}`);
  const half = await boxOf("#easel");
  assert.ok(half.y + half.height <= (await boxOf("#panel")).y && (await boxOf("#panel")).height >= 320);
  await press(page, "Raise the controls");
  assert.ok((await boxOf("#panel")).y < half.y + 50);
  for (let swipes = 0; swipes < 2; swipes++) {
    const { y } = await boxOf(".steps");
    await touch(
      page,
      [10, 40, 70].map((down) => [180, y + down]),
    );
  }
  assert.ok((await boxOf("#easel")).height > 1.8 * half.height);
});

test("on a phone, a scroll that starts on a slider leaves it alone, and a slide moves it", async (t) => {
  const page = await studio(t, QUICK, PHONE);
  const slider = control(page, "Contrast");
  const swipe = async (right, down) => {
    await slider.scrollIntoViewIfNeeded();
    const { x, y, width, height } = await slider.boundingBox();
    await touch(
      page,
      [0, 1, 2, 3].map((step) => [x + 0.6 * width + step * right, y + height / 2 + step * down]),
    );
  };
  await swipe(1, -20);
  assert.equal(await slider.inputValue(), "1");
  await swipe(12, 0);
  assert.ok(Number(await slider.inputValue()) > 2);
});
