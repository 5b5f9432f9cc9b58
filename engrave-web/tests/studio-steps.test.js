// The studio: making things, and the steps of the picture, the style and the output.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { PNG } from "pngjs";
import { strToU8, zipSync } from "fflate";

import { shot, world } from "./support/harness.js";
import { correlation, dark } from "./support/pixels.js";
import { sceneWeights, STUDIO_WEIGHTS } from "./support/scene.js";
import { ROOT } from "./support/server.js";
import {
  button,
  choose,
  command,
  control,
  drag,
  give,
  goTo,
  hasPhoto,
  messages,
  NO_MODELS,
  openTab,
  press,
  purpose,
  QUICK,
  RAMP,
  reach,
  run,
  sameAsCommand,
  save,
  says,
  settled,
  sources,
  studio,
  touch,
  type,
} from "./support/studio.js";

const SAMPLE = { photo: null };

/** A project of one of the workspace's photos, with its stored analysis. */
function projectOf(path, options = {}) {
  const photos = [{ name: "own.jpg", file: "photo", found: "found" }];
  const job = { version: 2, engine: "portrait", options, output: { width: 300 }, photos };
  const [photo, found] = ["jpg", "analysis"].map((ending) => readFileSync(`${ROOT}photos/${path}.${ending}`));
  return Buffer.from(zipSync({ "project.json": strToU8(JSON.stringify(job)), photo, found }));
}

const openProject = (t, path, options, step) =>
  studio(t, "", { photo: projectOf(path, options), name: "own.engrave", step });
const cropOf = async (page) =>
  (await command(page))
    .match(/crop[ =](\S+)/)[1]
    .split(",")
    .map(Number);
const isNear = (actual, expected) => actual.every((value, index) => Math.abs(value - expected[index]) < 0.01);

test("each thing to make is one press from a file, which is the command's", async (t) => {
  const page = await studio(t, "", SAMPLE);
  const files = await sources(page);
  for (const [name, expected] of Object.entries({
    Avatar: /--background none --frame head --width 512 --height 512 .*\.png$/,
    Print: /--page A4 .*\.pdf$/,
    Plot: /--cut line --ink .*--pen 0.3mm .*\.svg$/,
    Coaster: /--template coaster .*--material slate .*\.png$/,
    Plaque: /--template plaque .*--material wood .*\.png$/,
    Banknote: /--template note .*\.pdf$/,
    Certificate: /--template certificate .*\.pdf$/,
  })) {
    await (await reach(page, purpose(page, name))).click();
    assert.equal(await purpose(page, name).getAttribute("aria-pressed"), "true");
    await goTo(page, "More");
    assert.match(await command(page), expected);
    await sameAsCommand(page, files);
    assert.deepEqual(await messages(page, "fault"), []);
  }
});

test("the things to make show the visitor's own photo, and suit what is in it", async (t) => {
  const page = await studio(t, "", { photo: projectOf("dog"), name: "own.engrave", step: "Make", thumbnails: true });
  const first = () => page.locator(".tiles button span").first().textContent();
  assert.equal(await first(), "Plaque");
  await give(page, { "a.engrave": projectOf("river") });
  await says(page, "Opened a.engrave");
  await settled(page);
  assert.deepEqual([await first(), await purpose(page, "Avatar").count()], ["Print", 0]);

  // The ramp is darker at its top than at its foot, and the river is not.
  await give(page, { "ramp.png": RAMP });
  await hasPhoto(page, "ramp.png");
  await goTo(page, "Style");
  const canvas = await button(page, "Rows").locator("canvas:not(.empty)").elementHandle();
  const [top, foot] = await canvas.evaluate((canvas) =>
    [0, canvas.height - 10].map((y) =>
      canvas
        .getContext("2d")
        .getImageData(0, y, canvas.width, 10)
        .data.reduce((sum, byte) => sum + 255 - byte, 0),
    ),
  );
  assert.ok(top > 1.2 * foot, `${[top, foot]}`);
});

test("a style keeps the framing, and the chosen cut is marked", async (t) => {
  const page = await studio(t, "#v=2&width=200", SAMPLE);
  for (const name of ["Head", "Bare paper", "Woodcut"]) await choose(page, name);
  assert.deepEqual(await page.locator(".tiles [aria-pressed=true]").allTextContents(), ["Woodcut"]);
  assert.match(await command(page), /--cut woodcut --background none --frame head/);
});

for (const [what, link] of [
  ["a portrait", QUICK],
  ["a picture in characters", "#v=2&engine=ascii&columns=60"],
]) {
  test(`${what} is framed by a pinch and a drag, and the command gives the same`, async (t) => {
    const page = await studio(t, link, { prepare: NO_MODELS, hasTouch: true, step: "Picture" });
    const { x, y, width, height } = await page.locator("#easel").boundingBox();
    const at = (across) => [x + width * (0.5 + across), y + height / 2];
    await touch(page, [-0.1, -0.15, -0.2].map(at), [0.1, 0.15, 0.2].map(at));
    assert.ok(isNear(await cropOf(page), [0.25, 0.25, 0.5, 0.5]), `${await cropOf(page)}`);
    await touch(page, [0, 0.1, 0.2].map(at));
    assert.ok(isNear(await cropOf(page), [0.15, 0.25, 0.5, 0.5]), `${await cropOf(page)}`);
    await sameAsCommand(page);
    await press(page, "Whole photo");
    assert.doesNotMatch(await command(page), /crop/);
  });
}

test("a template's photo is moved by keyboard, just as far as it was asked, and a project keeps that", async (t) => {
  const page = await studio(t, "#v=2&engine=sheet&template=stamp&width=200&field-cut=rows", {
    ...SAMPLE,
    step: "Picture",
  });
  /** The tones of a column through the portrait, from a row of the easel on. */
  const column = async (top) => {
    const proof = await shot(page, "#proof");
    return Array.from({ length: 20 }, (_, cell) => dark(proof, [(proof.width >> 1) - 30, top + 10 * cell, 60, 10]));
  };
  await page.locator("#easel").press("-");
  await settled(page);
  const before = await column(190);
  await page.locator("#easel").press("ArrowDown");
  await settled(page);
  assert.ok(correlation(before, await column(150)) > 0.9);
  assert.match(await command(page), /--set zoom=0.8 --set position=/);
  const [file, project] = [await sameAsCommand(page), await save(page, "Save the project")];
  assert.ok(file.equals(run("engrave open a.engrave -o a.svg", { "a.engrave": project }, "a.svg")));
});

test("one face of a group is framed by a tap on it, or by its thumbnail, and stays so in whatever is made", async (t) => {
  const page = await openProject(t, "varied/three-astronauts", { cut: "rows" }, "Picture");
  await press(page, "Face 2");
  await press(page, "Whole photo");
  const [width, height] = (await page.locator("#caption").textContent()).match(/\d+/g);
  await drag(page, [[0.72, 0.42]], { ratio: width / height });
  assert.match(await command(page), /--frame head --face 3/);
  await press(page, "Face 1");
  for (const name of ["Coaster", "Plot", "Avatar"]) {
    await (await reach(page, purpose(page, name))).click();
    assert.match(await command(page), /face[ =]1/, name);
  }
});

test("what the visitor chose outlasts another purpose, and what a purpose chose does not", async (t) => {
  const page = await studio(t, "#v=2&for=print&cut=woodcut&brightness=0.8&page=A7", SAMPLE);
  const before = await command(page);
  for (const name of ["Plot", "Avatar", "Print"]) await (await reach(page, purpose(page, name))).click();
  assert.equal(await command(page), before);
});

test("a tap on an object makes it all of the subject", async (t) => {
  const weights = sceneWeights(t);
  if (!weights) return;
  world.server.put(STUDIO_WEIGHTS, weights);
  t.after(() => world.server.put(STUDIO_WEIGHTS, undefined));
  const photo = readFileSync(`${ROOT}photos/astronaut.jpg`);
  const page = await studio(t, "#v=2&width=200&format=png&scale=1&cut=rows&background=none", { photo });
  await goTo(page, "Picture");
  // The model of the shuttle stands behind her shoulder.
  await drag(page, [[0.82, 0.3]], { ratio: 1 });
  assert.match(await command(page), /--frame subject/);
  await sameAsCommand(page);
  await press(page, "Whole photo");
  const picture = PNG.sync.read(await save(page));
  const [tapped, other] = [
    [155, 50, 15, 30],
    [40, 130, 30, 40],
  ].map((box) => dark(picture, box));
  assert.ok(tapped > 0.1 && other < 0.04, `${[tapped, other]}`);
});

test("three pens are swatches, and only the machines and the formats that can work are offered", async (t) => {
  const page = await studio(t, `${QUICK}&for=plotter&width=60mm`, { prepare: NO_MODELS });
  const options = (name) => control(page, name).locator("option").allTextContents();
  for (const name of ["Add a pen", "Add a pen"]) await choose(page, name);
  await page.getByRole("group", { name: "Pen 3" }).getByLabel("Green").check();
  assert.equal(await button(page, "Spiral").count(), 0);
  assert.ok(!(await options("Format")).includes("G-code"));
  await goTo(page, "Output");
  assert.ok(!(await options("Machine")).some((name) => /laser/i.test(name)));
  await control(page, "Machine").selectOption("grbl-servo");
  assert.match(await command(page), /--inks black,firebrick,darkgreen .*--machine grbl-servo -o \S+\.gcode/);
  await sameAsCommand(page, { "ramp.png": RAMP });
});

test("a laser's G-code asks for its power and speed beside them, and keeps its proof meanwhile", async (t) => {
  const page = await studio(t, "#v=2&cut=rows&subject=all&for=laser&width=20mm");
  await press(page, "GRBL, in G-code");
  assert.match(await page.locator(".control", { has: control(page, "Power") }).textContent(), /Give the power/);
  assert.deepEqual([await messages(page, "fault"), await page.locator("#caption").textContent()], [[], "20 × 13 mm"]);
  await type(page, "Power", "30");
  await type(page, "Speed", "1500mm/min");
  await type(page, "Outline", "5");
  assert.match(await command(page), /--outline=5mm .*--power 30%/);
  await sameAsCommand(page, { "ramp.png": RAMP });
});

test("a height alone keeps the photo's shape, a bad width saves nothing, and a double click saves once", async (t) => {
  const page = await studio(t, "#v=2&cut=rows&subject=all", { step: "Output" });
  const saved = [];
  page.on("download", (download) => saved.push(download));
  await type(page, "Height", "100");
  await settled(page);
  assert.equal(await page.locator("#caption").textContent(), "150 × 100 px");
  await control(page, "Width").fill("wide");
  await button(page, "Download the SVG").click();
  await says(page, "Nothing was saved");
  await type(page, "Width", "120");
  await button(page, "Download the SVG").dblclick();
  await says(page, "Saved ramp-engraved.svg");
  await save(page, "Save the project");
  assert.equal(saved.length, 2);
});

test("a stroke beside the photo does nothing, and the engraving shows through a brush's tint", async (t) => {
  const page = await studio(t, `${QUICK}&pitch=4`, { prepare: NO_MODELS });
  await press(page, "Subject");
  await drag(page, [[0.5, -0.15]]);
  assert.ok(await button(page, "Undo").isDisabled());
  const proof = await shot(page, "#proof");
  const column = Array.from({ length: 60 }, (_, y) => dark(proof, [proof.width >> 1, (proof.height >> 1) + y, 1, 1]));
  assert.ok(Math.max(...column) - Math.min(...column) > 0.3);
});

test("a copied link opens the same settings", async (t) => {
  const page = await studio(t, `${QUICK}&ink=navy`, SAMPLE);
  await type(page, "Width", "130");
  await choose(page, "Copy link");
  await says(page, "The link is copied");
  const link = new URL(await page.evaluate(() => navigator.clipboard.readText()));
  assert.equal(await command(await openTab(page.context(), link.hash)), await command(page));
});

test("a whole job is done by keyboard", async (t) => {
  const page = await studio(t, "", { ...SAMPLE, step: "Make" });
  const use = async (target, ...keys) => {
    for (let presses = 0; !(await target.evaluate((element) => element === document.activeElement)); presses++) {
      assert.ok(presses < 100);
      await page.keyboard.press("Tab");
    }
    for (const key of keys) await page.keyboard.press(key);
  };
  const step = (name) => use(page.locator(".steps").getByText(name), "Enter");
  await use(purpose(page, "Print"), "Space");
  await step("Picture");
  await use(button(page, "Head"), "Enter");
  await step("Style");
  await use(button(page, "Rows"), "Enter");
  await use(control(page, "Tone"), "End", "Control+z", "ArrowRight");
  await use(control(page, "Black"), "ArrowRight");
  await step("Output");
  await use(control(page, "Paper size"), "ArrowUp");
  const [download] = await Promise.all([page.waitForEvent("download"), use(button(page, "Download the PDF"), "Enter")]);
  const line = await command(page);
  assert.match(line, /--cut rows --brightness 1.02 --frame head --ink firebrick --page A5/);
  assert.ok(readFileSync(await download.path()).equals(run(line, await sources(page), download.suggestedFilename())));
});
