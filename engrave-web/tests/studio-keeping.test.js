// The studio: each work has an identity, and nothing that is done to another can lose it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import axe from "axe-core";

import { world } from "./support/harness.js";
import { answer, closeRecent, recent, reopen, showRecent, stored, VERSION_1, VERSION_2 } from "./support/kept.js";
import { png } from "./support/pixels.js";
import {
  BARS,
  button,
  choose,
  chooseAsset,
  command,
  commandHas,
  control,
  drag,
  follow,
  give,
  hasPhoto,
  openTab,
  press,
  QUICK,
  RAMP,
  reload,
  save,
  says,
  settled,
  studio,
  type,
  unzip,
} from "./support/studio.js";

/** A small picture that needs no models. */
const LOGO = Buffer.from(
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle cx="4" cy="4" r="3"/></svg>',
);

const sample = (name) => JSON.parse(readFileSync(new URL(`samples/${name}`, import.meta.url)));
const files = async (page) => (await stored(page)).filter((key) => key.startsWith("file/"));

async function set(page, name, text) {
  await type(page, name, text);
  await settled(page);
}

/** Opens a tab as the browser's Duplicate does: at the same address, and with a copy of the history's state. */
async function duplicate(page) {
  const state = await page.evaluate(() => history.state);
  const copyState = (state) => history.state ?? history.replaceState(state, "");
  const tab = await openTab(page.context(), new URL(page.url()).hash, (tab) => tab.addInitScript(copyState, state));
  await settled(tab);
  return tab;
}

test("a link starts a work of its own, in a new tab or in the same one, and Back returns", async (t) => {
  const page = await studio(t, QUICK);
  await set(page, "Crop", "0,0,0.5,1");
  await press(page, "Wordmark");
  await chooseAsset(page, "Logo", "logo.svg", LOGO);
  await press(page, "Portrait");
  const before = await command(page);
  const context = page.context();
  await page.close();

  const tab = await openTab(context, "#v=2&engine=wordmark&text=Ada&width=100");
  await set(tab, "Width", "120");
  assert.match(await command(tab), /^engrave wordmark Ada --width 120/);
  assert.deepEqual(await recent(tab), ["Ada", "ramp.png"]);
  await reopen(tab, "ramp.png");
  assert.equal(await command(tab), before);

  await follow(tab, "v=2&cut=spiral&subject=all&width=100");
  assert.match(await command(tab), /^engrave portrait ramp.png --cut spiral --subject all --width 100/);
  await tab.goBack();
  await commandHas(tab, "--crop");
  assert.equal(await command(tab), before);
  await press(tab, "Wordmark");
  assert.match(await command(tab), /logo\.svg/);
  assert.equal((await recent(tab)).length, 3);
});

test("a second tab and a duplicated one each keep their own work", async (t) => {
  const first = await studio(t, QUICK);
  await first.waitForURL(/v=2/);
  const copy = await duplicate(first);
  await says(copy, "this is a copy");
  await set(first, "Width", "110");
  await set(copy, "Width", "120");
  const second = await openTab(first.context(), "");
  assert.match(await command(second), /portrait\.jpg/);
  await press(second, "Plate");
  for (const [tab, expected] of [
    [first, /ramp.png .*--width 110/],
    [copy, /ramp.png .*--width 120/],
    [second, /^engrave plate/],
  ]) {
    await reload(tab);
    assert.match(await command(tab), expected);
  }
  assert.deepEqual((await recent(first)).sort(), ["Plate", "ramp.png", "ramp.png"]);
});

test("with no locks, as on a page that is not secure, two tabs still never write over each other", async (t) => {
  const first = await studio(t, QUICK, {
    prepare: (page) => page.context().addInitScript(() => delete Navigator.prototype.locks),
  });
  const copy = await duplicate(first);
  await set(copy, "Width", "120");
  await set(first, "Width", "110");
  for (const [tab, width] of [
    [copy, "120"],
    [first, "110"],
  ]) {
    await reload(tab);
    assert.equal(await control(tab, "Width").inputValue(), width);
  }
});

test("another photo starts another work, and a set is reopened with its crops and its strokes", async (t) => {
  const page = await studio(t, QUICK, { prepare: (page) => page.route("**/vision.wasm", (route) => route.abort()) });
  await give(page, { "a.png": RAMP, "b.png": BARS });
  await hasPhoto(page, "a.png");
  await press(page, "b.png");
  await set(page, "Crop", "0,0,0.5,1");
  await press(page, "Darken");
  await drag(page, [
    [0.5, 0.3],
    [0.5, 0.7],
  ]);
  const before = await save(page, "All 2, as a zip");
  await give(page, { "next.png": BARS });
  await hasPhoto(page, "next.png");
  await reload(page);
  assert.deepEqual(await recent(page), ["next.png", "b.png and 1 more", "ramp.png"]);
  await reopen(page, "b.png and 1 more");
  assert.ok((await save(page, "All 2, as a zip")).equals(before));
});

test("the recent works show their proofs, and are accessible on a phone by day and by night", async (t) => {
  const page = await studio(t, `${QUICK}&paper=red`, { viewport: { width: 360, height: 640 } });
  const isDrawn = (canvas) => canvas.getContext("2d").getImageData(0, 0, 1, 1).data[3] > 0;
  const canvas = (await showRecent(page)).locator("canvas");
  await page.waitForFunction(isDrawn, await canvas.elementHandle());
  await closeRecent(page);
  await follow(page, "v=2&engine=ascii&columns=20&paper=yellow");

  const canvases = await (await showRecent(page)).locator("canvas").elementHandles();
  const colours = [];
  for (const canvas of canvases) {
    await page.waitForFunction(isDrawn, canvas);
    colours.push(
      await canvas.evaluate((canvas) => {
        const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
        const isStrong = (channel) => data.some((byte, index) => index % 4 === channel && byte > 200);
        return [0, 1, 2].map(isStrong);
      }),
    );
  }
  assert.deepEqual(colours, [
    [true, true, false],
    [true, false, false],
  ]);
  await page.evaluate(axe.source);
  for (const theme of ["light", "dark"]) {
    const violations = await page.evaluate(async (theme) => {
      document.documentElement.dataset.theme = theme;
      return (await window.axe.run({ preload: false })).violations.map(({ id }) => id);
    }, theme);
    assert.deepEqual(violations, []);
  }
  assert.ok(await page.getByRole("dialog").evaluate((dialog) => dialog.scrollWidth <= dialog.clientWidth));
});

test("forgetting asks first, and removes only the files that no other work has", async (t) => {
  const page = await studio(t, QUICK);
  await follow(page, "v=2&engine=ascii&subject=all");
  await give(page, { "bars.png": BARS });
  await hasPhoto(page, "bars.png");
  const [ramp, bars] = [1, 0];
  const forget = async (index, isAgreed) => {
    await answer(page, (await showRecent(page)).nth(index).getByRole("button", { name: "Forget" }), isAgreed);
    await closeRecent(page);
  };
  const before = await stored(page);
  await forget(ramp, false);
  await answer(page, button(page, "Forget everything"), false);
  assert.deepEqual(await stored(page), before);

  const shared = await files(page);
  await forget(ramp, true);
  assert.deepEqual(await files(page), shared);
  await forget(bars, true);
  await hasPhoto(page, "portrait.jpg");
  assert.deepEqual(await recent(page), ["ramp.png"]);
  assert.ok((await files(page)).length < shared.length);
  await reload(page);
  await reopen(page, "ramp.png");
  assert.ok((await save(page)).length > 500);
});

test("a work that another tab forgot is kept again, with its photo, once it is changed", async (t) => {
  const page = await studio(t, QUICK);
  const other = await openTab(page.context(), QUICK);
  await answer(other, button(other, "Forget everything"), true);
  await set(page, "Width", "110");
  const file = await save(page);
  await reload(page);
  assert.ok((await save(page)).equals(file));
});

test("when storage is full it says so, drops nothing, and keeps the work once there is room", async (t) => {
  let seed = 1;
  const refused = png(900, 600, () => (seed = (seed * 16807) % 2147483647) / 2147483647);
  let setQuota;
  const page = await studio(t, QUICK, {
    name: "old.png",
    async prepare(page) {
      const session = await page.context().newCDPSession(page);
      setQuota = (quotaSize) =>
        session.send("Storage.overrideQuotaForOrigin", { origin: world.server.origin, quotaSize });
      await setQuota(refused.length / 2);
    },
  });
  const warning = page.getByRole("alert").filter({ hasText: "no room to keep" });
  assert.equal(await warning.count(), 0);
  await give(page, { "refused.png": refused });
  await hasPhoto(page, "refused.png");
  await set(page, "Width", "110");
  assert.match(await warning.textContent(), /your work/);
  assert.ok(Object.values(unzip(await save(page, "Save the project"))).some((file) => file.equals(refused)));

  const leaving = page.waitForEvent("dialog");
  await page.close({ runBeforeUnload: true });
  assert.equal((await leaving).type(), "beforeunload");
  await (await leaving).dismiss();

  await reopen(page, "old.png");
  assert.match(await warning.textContent(), /an earlier work/);
  await reopen(page, "Only in this tab");
  // Near its quota, Chromium counts a file twice or once as it chances, so the test makes plenty of room itself.
  await setQuota(10 * refused.length);
  await answer(page, (await showRecent(page)).getByRole("button", { name: "Forget old.png" }), true);
  await closeRecent(page);
  await warning.waitFor({ state: "hidden" });
  await reload(page);
  assert.match(await command(page), /refused\.png .*--width 110/);
});

test("the browser is asked to persist once there is a work, and any file may be chosen as a project", async (t) => {
  const countAsking = () => {
    window.asked = 0;
    navigator.storage.persist = async () => void window.asked++;
  };
  const page = await studio(t, QUICK, { photo: null, prepare: (page) => page.addInitScript(countAsking) });
  assert.deepEqual([await page.evaluate(() => window.asked), await stored(page)], [0, []]);
  await set(page, "Width", "110");
  assert.equal(await page.evaluate(() => window.asked), 1);
  for (const name of ["Choose your photo", "Open a project"])
    await Promise.all([page.waitForEvent("filechooser"), choose(page, name)]);
  assert.equal(await page.locator("#file").getAttribute("accept"), "");
});

for (const version of [1, 2]) {
  test(`every engine and destination of a work that was kept in version ${version} opens whole`, async (t) => {
    const page = await studio(t, QUICK, { photo: null });
    const profile = Buffer.from('base = "grbl-servo"\n');
    await (version === 1
      ? stored(page, VERSION_1, { work: sample("kept-work-1-wide.json"), 1: RAMP, 2: BARS, 3: LOGO, 4: profile })
      : stored(page, VERSION_2, {
          "work/5": sample("kept-work-2.json"),
          "file/1": RAMP,
          "file/2": BARS,
          "file/3": LOGO,
          "file/4": profile,
        }));
    // Version 1 marked the addresses that it wrote, which are no links.
    await page.evaluate((state) => history.replaceState(state, ""), version === 1 ? "studio" : { work: "5" });
    await reload(page);
    assert.deepEqual(await stored(page, VERSION_1), []);
    await reload(page);
    assert.deepEqual(await recent(page), ["b.png and 1 more"]);
    const colours = "--ink navy --paper '#fbf8ef'";
    for (const [buttons, expected] of [
      [[], `portrait b.png --cut rows --pitch 2mm --subject all --crop 0,0,0.5,1 --width 100 ${colours}`],
      [["Print"], `portrait b.png --cut rows --pitch 2mm --subject all --crop 0,0,0.5,1 ${colours} --page A7`],
      [["Wordmark", "Plotter"], `wordmark ${colours} --page A6 --pen 0.5mm --machine ./mine.toml --shape ./logo.svg`],
      [["Template"], "sheet --template stamp --photo b.png --pen 0.25mm --machine ./mine.toml --set name=Ada"],
      [["ASCII"], `ascii b.png --columns 30 ${colours}`],
    ]) {
      for (const name of buttons) await choose(page, name);
      assert.equal((await command(page)).replace(/( --analysis| --set analysis| -o ).*/, ""), `engrave ${expected}`);
    }
  });
}
