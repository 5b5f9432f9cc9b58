// The studio: the scene model, taps on objects, and the brush for materials.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { PNG } from "pngjs";

import { shot, world } from "./support/harness.js";
import { stored } from "./support/kept.js";
import { dark, png } from "./support/pixels.js";
import { sceneWeights, STUDIO_WEIGHTS, watchFetches } from "./support/scene.js";
import { ROOT } from "./support/server.js";
import {
  button,
  choose,
  drag,
  give,
  goTo,
  hasPhoto,
  NO_MODELS,
  openTab,
  press,
  RAMP,
  reload,
  run,
  sameAsCommand,
  save,
  says,
  settled,
  sources,
  studio,
  unzip,
} from "./support/studio.js";

const SMALL = "#v=2&width=150&format=png&scale=1&pitch=3&cut=rows&background=none";
const COFFEE = readFileSync(`${ROOT}photos/coffee.jpg`);
/** A red square, from 50 to 100 across and from 25 to 75 down, on green. */
const SQUARE = png(150, 100, (x, y) =>
  Math.abs(x - 75) < 25 && Math.abs(y - 50) < 25 ? [150, 50, 40, 255] : [70, 130, 80, 255],
);

const note = (page) => page.locator("#scene-note p");
const keptModels = (page) => stored(page, ["engrave-models", "models"]);
/** The version of the photo's analysis. Only one with materials is of version 3. */
const version = async (page) => Object.entries(await sources(page)).find(([name]) => name.endsWith(".analysis"))[1][17];

test("a scene model that is missing or cut short leaves one note and the same picture, and is not kept", async (t) => {
  world.server.put(STUDIO_WEIGHTS, gzipSync(RAMP).subarray(0, -9));
  const page = await studio(t, SMALL, { photo: null });
  const fetches = watchFetches(page);
  assert.equal(await note(page).count(), 0);
  await give(page, { "ramp.png": RAMP });
  await hasPhoto(page, "ramp.png");
  assert.match(await note(page).textContent(), /^The scene model could not be loaded/);
  const file = await sameAsCommand(page);
  assert.deepEqual([fetches.length, await keptModels(page)], [1, []]);

  world.server.put(STUDIO_WEIGHTS, undefined);
  await press(page, "Try again");
  assert.match(await note(page).textContent(), /^This site does not have the scene model[^.]*\.$/);
  assert.ok((await save(page)).equals(file));
  assert.equal(fetches.length, 2);
});

test("a tab that crashed while the scene model ran does not run it again by itself", async (t) => {
  const page = await studio(t, SMALL, {
    prepare: (page) => page.addInitScript(() => sessionStorage.setItem("engrave is running the scene model", "yes")),
  });
  assert.match(await note(page).textContent(), /too little memory/);
  await Promise.all([page.waitForRequest(/scene\.weights/), press(page, "Try again")]);
});

test("with no scene model, the keyboard taps as a pointer does", async (t) => {
  const page = await studio(t, `${SMALL}&levels=0,1`, { photo: SQUARE, prepare: NO_MODELS });
  await press(page, "Background");
  await page.locator("#easel").focus();
  for (const key of ["ArrowRight", "ArrowRight", "Shift+ArrowUp", "Enter"]) await page.keyboard.press(key);
  const project = unzip(await save(page, "Save the project"));
  const [stroke] = JSON.parse(project["project.json"]).photos[0].strokes;
  const [[x, y], ...others] = stroke.points;
  assert.ok(x > 0.53 && x < 0.6 && y < 0.5 && y > 0.48, `${[x, y]}`);
  assert.deepEqual([stroke.tool, stroke.object, others], ["background", undefined, []]);
  const picture = PNG.sync.read(await save(page));
  assert.ok(dark(picture, [80, 45, 8, 10]) < 0.04 && dark(picture, [0, 0, 30, 100]) > 0.2);
});

test("any material is chosen in the key, painted, shown in its colour and given to the command", async (t) => {
  const page = await studio(t, SMALL, { photo: SQUARE, prepare: NO_MODELS });
  await press(page, "Hair");
  assert.equal(await page.getByRole("radio").count(), 15);
  assert.ok(await page.getByRole("radio", { name: "Hair" }).isChecked());
  await page.getByRole("radio", { name: "Water" }).check();
  await page.getByLabel("Paint on the photo").check();
  assert.equal(await button(page, "Material").getAttribute("aria-pressed"), "true");
  await settled(page);
  const middle = async () => {
    const { data, width, height } = await shot(page, "#proof");
    return [...data.subarray(4 * (width * (height >> 1) + (width >> 1))).subarray(0, 3)];
  };
  const before = await middle();
  await drag(page, [
    [0.4, 0.5],
    [0.6, 0.5],
  ]);
  // Half of the photo's red shows through the key's blue.
  const painted = await middle();
  assert.ok(
    [75, 71, 120].every((value, index) => Math.abs(painted[index] - value) < 6),
    `${painted}`,
  );
  assert.equal(await version(page), 3);
  await sameAsCommand(page);
  await press(page, "Undo");
  assert.deepEqual(await middle(), before);
});

test("the scene model follows the first proof, spares painted work until it is asked, and is fetched once", async (t) => {
  const weights = sceneWeights(t);
  if (!weights) return;
  let release;
  world.server.put(STUDIO_WEIGHTS, new Promise((resolve) => (release = () => resolve(weights))));
  t.after(() => (release(), world.server.put(STUDIO_WEIGHTS, undefined)));
  const page = await studio(t, SMALL, { photo: null });
  const fetches = watchFetches(page);
  await give(page, { "coffee.jpg": COFFEE });
  await page.getByRole("progressbar", { name: "The scene model" }).waitFor();
  await page.getByText("150 × 100 px").waitFor();
  const older = await save(page, "Save the project");
  const first = await save(page);

  await choose(page, "Hair");
  await page.getByRole("radiogroup").waitFor();
  await page.locator("#easel").click();
  await goTo(page, "More");
  const painted = await save(page);
  release();
  await page.getByRole("progressbar").waitFor({ state: "hidden" });
  await button(page, "Look again").waitFor();
  assert.ok((await save(page)).equals(painted));
  assert.equal((await keptModels(page)).length, 1);

  // With the stroke undone, nothing holds the picture back.
  await press(page, "Undo");
  const better = await sameAsCommand(page);
  assert.ok(!better.equals(first));
  assert.deepEqual([await version(page), await note(page).count()], [3, 0]);

  const other = await openTab(page.context(), "");
  await give(other, { "older.engrave": older });
  await says(other, "Opened older.engrave");
  await settled(other);
  assert.ok((await save(other)).equals(first));
  await press(other, "Look again");
  assert.ok((await save(other)).equals(better));
  await press(other, "Undo");
  assert.ok((await save(other)).equals(first));
  assert.equal(fetches.length, 1);
});

test("a finger drops a whole sitter and the keyboard brings her back, through undo, a reload and a project", async (t) => {
  const weights = sceneWeights(t);
  if (!weights) return;
  world.server.put(STUDIO_WEIGHTS, weights);
  t.after(() => world.server.put(STUDIO_WEIGHTS, undefined));
  const page = await studio(t, SMALL, { photo: null, hasTouch: true });
  /** How dark her hair is, which is far from both taps. */
  const hair = (file) => dark(PNG.sync.read(file), [55, 15, 30, 15]);
  const whole = await save(page);
  await press(page, "Background");
  await page.getByText("Tap an object").waitFor();
  await drag(page, [[0.3, 0.9]], { ratio: 0.8, pointer: "touch" });
  const dropped = await sameAsCommand(page);
  assert.ok(hair(whole) > 0.1 && hair(dropped) < 0.04, `${[hair(whole), hair(dropped)]}`);
  await press(page, "Undo");
  assert.ok((await save(page)).equals(whole));
  await press(page, "Redo");

  const project = await save(page, "Save the project");
  assert.ok(dropped.equals(run("engrave open a.engrave -o a.png", { "a.engrave": project }, "a.png")));
  const other = await studio(t, "", { photo: null, prepare: NO_MODELS });
  await give(other, { "dropped.engrave": project });
  await says(other, "Opened dropped.engrave");
  assert.ok((await save(other)).equals(dropped));
  await reload(page);
  await hasPhoto(page, "portrait.jpg");
  assert.ok((await save(page)).equals(dropped));

  await press(page, "Subject");
  await page.locator("#easel").press("Enter");
  assert.ok(hair(await save(page)) > 0.1);
});
