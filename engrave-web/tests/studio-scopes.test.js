// The studio: what each photo, engine, template and destination keeps to itself, and a project that holds it all.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { strToU8, zipSync } from "fflate";

import { ROOT } from "./support/server.js";
import {
  BARS,
  button,
  choose,
  chooseAsset,
  command,
  commandHas,
  control,
  drag,
  give,
  goTo,
  hasPhoto,
  NO_MODELS,
  press,
  QUICK,
  RAMP,
  run,
  save,
  says,
  settled,
  studio,
  type,
  unzip,
} from "./support/studio.js";

const BOX = [
  [0.2, 0.2],
  [0.6, 0.7],
];
const SHEET = "Template";

/** The command, once these buttons have been pressed. It does not wait for a proof. */
async function commandAt(page, ...names) {
  for (const name of names) await choose(page, name);
  return command(page);
}

async function openProject(page, project) {
  await give(page, { "a.engrave": project });
  await says(page, "Opened a.engrave");
}

/** Checks that the studio's download is the file that the command writes of a project. */
async function assertOpensAlike(page, project) {
  const file = await save(page);
  const name = `out.${file.name.split(".").at(-1)}`;
  const line = `engrave open a.engrave -o ${name}`;
  assert.ok(file.equals(run(line, { "a.engrave": project }, name)));
}

test("a pitch, inks, a profile and tones stay with their destination", async (t) => {
  const page = await studio(t, QUICK);
  const others = async () => [await commandAt(page, "Screen"), await commandAt(page, "Laser")];
  const before = await others();
  await choose(page, "Plotter");
  await type(page, "Paper size", "A7");
  await control(page, "Pitch").fill("2");
  await type(page, "Inks", "black,red");
  await type(page, "Paper", "white");
  await chooseAsset(page, "Profile", "mine.toml", 'base = "grbl-servo"\n');
  await choose(page, "Print");
  await chooseAsset(page, "Tones", "tones.csv", "0,0\n50,60\n100,100\n");
  assert.doesNotMatch(await command(page), /--pitch|--inks|white/);
  assert.deepEqual(await others(), before);
  assert.match(await commandAt(page, "Plotter"), /--pitch 2mm .*--inks black,red --paper white .*mine\.toml/);
});

test("a size stays with its engine or template, and a field with its template", async (t) => {
  const page = await studio(t, `${QUICK}&ink=navy`, { prepare: NO_MODELS });
  assert.match(await commandAt(page, "Plate"), /--width 800 --ink navy/);
  await choose(page, SHEET);
  await control(page, "Template").selectOption("stamp");
  await type(page, "Width", "200");
  await type(page, "Name", "Ada");
  await goTo(page, "More");
  await control(page, "Template").selectOption("bookplate");
  assert.doesNotMatch(await command(page), /200|Ada/);
  await control(page, "Template").selectOption("stamp");
  assert.match(await command(page), /--width 200 --set name=Ada/);
  assert.match(await commandAt(page, "Portrait"), /--width 100/);
});

test("a crop of the sample stays on the sample, also where a link gave another", async (t) => {
  const page = await studio(t, `${QUICK}&crop=0,0,0.9,1`, { photo: null });
  await type(page, "Crop", "0,0,0.5,1");
  await give(page, { "ramp.png": RAMP });
  await hasPhoto(page, "ramp.png");
  assert.doesNotMatch(await command(page), /--crop/);
});

/** Runs in the page. A file named `late.png` cannot be read until `window.letIn` is called. */
function holdLateFile() {
  const gate = new Promise((resolve) => (window.letIn = resolve));
  File.prototype.arrayBuffer = async function () {
    if (this.name === "late.png") await gate;
    return Blob.prototype.arrayBuffer.call(this);
  };
}

test("a crop that is made while a set is being read is kept, and takes no other photo's frame", async (t) => {
  const page = await studio(t, QUICK, {
    prepare: (page) => Promise.all([NO_MODELS(page), page.addInitScript(holdLateFile)]),
  });
  await give(page, { "first.png": RAMP, "late.png": BARS });
  await commandHas(page, "first.png");
  await type(page, "Crop", "0,0,0.5,1");
  await page.evaluate(() => window.letIn());
  await button(page, "All 2, as a zip").waitFor();
  assert.match(await command(page), /first\.png .*--crop 0,0,0.5,1/);
  await press(page, "Undo");
  assert.doesNotMatch(await command(page), /--crop/);

  const late = await commandAt(page, "late.png");
  assert.match(late, /--frame head/);
  await press(page, "first.png");
  await press(page, "Draw a box");
  await drag(page, BOX);
  assert.match(await command(page), /--frame photo .*--crop 0\.[12]/);
  await press(page, "Burin");
  assert.match(await command(page), /--frame photo .*--crop 0\.[12]/);
  assert.match(await commandAt(page, "late.png"), /--frame head/);
  await press(page, "first.png");
  await press(page, "Reset the crop");
  assert.match(await command(page), /--frame head/);
});

test("the set stays framed if its first photo is cropped before the second has been read", async (t) => {
  const page = await studio(t, QUICK, {
    prepare: (page) => Promise.all([NO_MODELS(page), page.addInitScript(holdLateFile)]),
  });
  await give(page, { "first.png": RAMP, "late.png": BARS });
  await commandHas(page, "first.png");
  await choose(page, "Draw a box");
  await page.waitForFunction(() => {
    const canvas = document.querySelector("#proof");
    const [red, , blue] = canvas.getContext("2d").getImageData(20, canvas.height / 2, 1, 1).data;
    return blue > red + 100;
  });
  const dragged = drag(page, BOX);
  await page.waitForURL(/crop=/);
  await page.evaluate(() => window.letIn());
  await dragged;
  assert.match(await command(page), /--frame photo .*--crop 0\.[12]/);
  assert.match(await commandAt(page, "late.png"), /--frame head/);
});

/** The buttons that lead to each part of the work in the tests of projects. */
const TOUR = [["Portrait", "Print"], ["Plotter"], ["Screen"], ["Wordmark"], [SHEET]];

async function tour(page) {
  const commands = [];
  for (const names of TOUR) commands.push(await commandAt(page, ...names));
  return commands;
}

test("a project holds every engine, destination and photo of a work, whichever is on show", async (t) => {
  const page = await studio(t, QUICK, { prepare: NO_MODELS });
  await give(page, { "a.png": RAMP, "b.png": BARS });
  await hasPhoto(page, "a.png");
  await press(page, "b.png");
  await goTo(page, "More");
  await control(page, "Subject").selectOption("all");
  await type(page, "Crop", "0,0,0.5,1");
  await choose(page, "Print");
  await control(page, "Pitch").fill("3");
  await type(page, "Paper size", "A4");
  await choose(page, "Plotter");
  await control(page, "Pitch").fill("3");
  await chooseAsset(page, "Profile", "mine.toml", 'base = "grbl-servo"\n');
  await commandAt(page, "Screen", SHEET);
  await control(page, "Template").selectOption("stamp");
  await type(page, "Name", "Ada");
  await choose(page, "Wordmark");
  await type(page, "Text", "Burin");
  await type(page, "Width", "150");
  const project = await save(page, "Save the project");
  const before = await tour(page);

  const other = await studio(t, QUICK, { photo: null, prepare: NO_MODELS });
  await openProject(other, project);
  await assertOpensAlike(other, project);
  assert.deepEqual(await tour(other), before);
  await commandAt(other, "Portrait", "Print");
  await openProject(page, await save(other, "Save the project"));
  await settled(page);
  assert.equal(await command(page), before[0]);
  assert.match(await page.locator("#caption").textContent(), /^210 × 297 mm/);
});

test("a project of version 2 opens whole, and a setting that was edited by hand wins", async (t) => {
  const project = readFileSync(`${ROOT}engrave-project/tests/samples/version-2.engrave`);
  const page = await studio(t, QUICK, { photo: null, prepare: NO_MODELS });
  await openProject(page, project);
  await assertOpensAlike(page, project);
  const commands = await tour(page);
  for (const [index, expected] of [
    /portrait b.png --cut rows .*--crop 0,0,0.5,1 .*--page A4/,
    /--machine \.\/mine\.toml/,
    /--width 100/,
    /wordmark Burin --width 150/,
    /--template stamp .*name=Ada/,
  ].entries())
    assert.match(commands[index], expected);

  const files = unzip(project);
  const job = JSON.parse(files["project.json"]);
  job.options.pitch = 4;
  job.output = { height: 60 };
  const edited = Buffer.from(zipSync({ ...files, "project.json": strToU8(`\ufeff${JSON.stringify(job)}`) }));
  await openProject(page, edited);
  await commandHas(page, "--pitch 4");
  await assertOpensAlike(page, edited);
});

test("a project of version 1 that fills a page still fills it, whether or not it names its destination", async (t) => {
  const page = await studio(t, QUICK, { photo: null });
  for (const [destination, size] of [
    ["print", "A7"],
    [undefined, "A6"],
  ]) {
    const job = { version: 1, engine: "plate", destination, format: "pdf", output: { page: size } };
    const project = Buffer.from(zipSync({ "project.json": strToU8(JSON.stringify(job)) }));
    await openProject(page, project);
    await commandHas(page, `--page ${size}`);
    await assertOpensAlike(page, project);
  }
});
