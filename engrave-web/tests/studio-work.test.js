// The studio: putting a picture right by hand, and keeping the work.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { strToU8, zipSync } from "fflate";
import { PNG } from "pngjs";

import { shot, world } from "./support/harness.js";
import { answer, recent, stored, VERSION_1 } from "./support/kept.js";
import { correlation, crossings, dark, gaps, mean, png, tones } from "./support/pixels.js";
import { ROOT } from "./support/server.js";
import {
  button,
  command,
  control,
  drag,
  give,
  goTo,
  hasPhoto,
  press,
  RAMP,
  reach,
  run,
  save,
  says,
  settled,
  sources,
  studio,
} from "./support/studio.js";

/** A red house on a green ground. Its wall runs from 100 to 200 across, and from 80 to 170 down. */
const HOUSE = png(300, 200, (x, y) => {
  const grain = ((x * 7 + y * 13) % 11) * 2;
  const isHouse = y < 170 && Math.abs(x - 150) < Math.min(50, y - 30);
  return isHouse ? [150 + grain, 50 + grain, 40, 255] : [70, 130 + grain, 80 + grain, 255];
});
/** With no models, nothing is found, and so a test has only its own strokes. */
const BY_HAND = {
  photo: HOUSE,
  name: "house.png",
  prepare: (page) => page.route("**/vision.wasm", (route) => route.abort()),
};
const SMALL = "#v=2&width=300&format=png&scale=1&pitch=3&levels=0,1";
const ACROSS_THE_HOUSE = [
  [0.4, 0.75],
  [0.5, 0.35],
  [0.6, 0.75],
];
const PROJECT = readFileSync(`${ROOT}engrave-project/tests/samples/version-1.engrave`);

const picture = async (page) => PNG.sync.read(await save(page));

for (const pointer of ["mouse", "touch", "pen"]) {
  test(`one stroke of a ${pointer} cuts a house out at its edges, and is undone and redone`, async (t) => {
    const page = await studio(t, SMALL, { ...BY_HAND, hasTouch: pointer === "touch" });
    const before = await save(page);
    await press(page, "Subject");
    await drag(page, ACROSS_THE_HOUSE, { pointer });
    const after = await save(page);
    const [left, right, wall, foot] = [
      [80, 90, 15, 70],
      [205, 90, 15, 70],
      [103, 90, 12, 70],
      [110, 174, 80, 20],
    ].map((box) => dark(PNG.sync.read(after), box));
    assert.ok(Math.max(left, right, foot) < 0.04 && wall > 0.4, `${[left, right, wall, foot]}`);
    await press(page, "Undo");
    assert.ok((await save(page)).equals(before));
    await press(page, "Redo");
    assert.ok((await save(page)).equals(after));
  });
}

test("combing, light and regions change only their own places, and the command and the element honour them", async (t) => {
  const page = await studio(t, SMALL, BY_HAND);
  const before = await picture(page);
  await press(page, "Comb");
  await control(page, "Brush size").fill("40");
  await drag(page, [
    [0.15, 0.2],
    [0.15, 0.8],
  ]);
  for (const [tool, y] of [
    ["Lighten", 0.2],
    ["Darken", 0.8],
  ]) {
    await press(page, tool);
    await drag(page, [
      [0.8, y],
      [0.9, y],
    ]);
  }
  const after = await picture(page);
  assert.ok(crossings(after, 45, 60, 140) < crossings(before, 45, 60, 140) / 2);
  const [lit, darkened, between] = [25, 145, 85].map(
    (top) => dark(after, [240, top, 30, 30]) - dark(before, [240, top, 30, 30]),
  );
  assert.ok(lit < -0.06 && darkened > 0.06 && Math.abs(between) < 0.02, `${[lit, darkened, between]}`);

  await press(page, "Hair");
  await drag(page, ACROSS_THE_HOUSE);
  await goTo(page, "More");
  const [file, files, tag] = [await save(page), await sources(page), await page.locator("#tag").textContent()];
  assert.ok(mean(gaps(PNG.sync.read(file), after, 1)) > 0.01);
  assert.ok(file.equals(run(await command(page), files, file.name)));
  for (const [name, bytes] of Object.entries(files)) world.server.put(`/corrected/${name}`, bytes);
  world.server.put("/corrected/tag.html", `<body style="margin:0">${tag}`, { "Content-Security-Policy": "" });
  await page.goto(`${world.server.origin}/corrected/tag.html`);
  await page.locator("engrave-portrait").evaluate((element) => element.ready);
  assert.ok(correlation(tones(await shot(page, "engrave-portrait"), 1), tones(PNG.sync.read(file), 1)) > 0.95);
});

test("a drag crops, and the box is then moved, or taken by a corner", async (t) => {
  const page = await studio(t);
  for (const [places, expected] of [
    [
      [
        [0.2, 0.2],
        [0.6, 0.7],
      ],
      [0.2, 0.2, 0.4, 0.5],
    ],
    [
      [
        [0.4, 0.5],
        [0.9, 0.6],
      ],
      [0.6, 0.3, 0.4, 0.5],
    ],
    [
      [
        [0.6, 0.3],
        [0.5, 0.1],
      ],
      [0.5, 0.1, 0.5, 0.7],
    ],
  ]) {
    await press(page, "Draw a box");
    await drag(page, places);
    const crop = (await command(page)).match(/--crop (\S+)/)[1].split(",");
    assert.ok(
      crop.every((side, index) => Math.abs(side - expected[index]) < 0.005),
      `${crop}`,
    );
  }
  const file = await save(page);
  assert.ok(file.equals(run(await command(page), { "ramp.png": RAMP }, file.name)));
  assert.match(await command(page), /--crop 0\.[45]/);
});

test("work survives the page's own link, a reload and Back, until it is forgotten", async (t) => {
  const page = await studio(t, SMALL, BY_HAND);
  await press(page, "Subject");
  await drag(page, ACROSS_THE_HOUSE);
  const file = await save(page);
  await page.waitForURL(/background=none/);
  await settled(page);
  const go = (name) => page.getByRole("link", { name, exact: true }).click();
  for (const leave of [
    () => go("Studio"),
    () => page.reload(),
    () =>
      go("Draw")
        .then(() => page.waitForURL(/draw/))
        .then(() => page.goBack()),
    () =>
      go("Draw")
        .then(() => page.waitForURL(/draw/))
        .then(() => go("Studio")),
  ]) {
    await leave();
    await goTo(page, "More");
    await hasPhoto(page, "house.png");
    assert.ok((await save(page)).equals(file), String(leave));
  }
  assert.deepEqual(await recent(page), ["house.png"]);
  await answer(page, await reach(page, button(page, "Forget everything")), true);
  await hasPhoto(page, "portrait.jpg");
  await page.waitForURL(/studio\.html$/);
  assert.deepEqual(await stored(page), []);
});

test("work that was kept in version 1 opens whole", async (t) => {
  const page = await studio(t, "", { photo: null });
  const work = JSON.parse(readFileSync(new URL("samples/kept-work-1.json", import.meta.url)));
  await page.route("**/vision.wasm", (route) => route.abort());
  await stored(page, VERSION_1, { work, "1-2": HOUSE });
  await page.goto(`${world.server.origin}/site/404.html`);
  await page.goto(`${world.server.origin}/site/studio.html`);
  await goTo(page, "More");
  await hasPhoto(page, "house.png");
  assert.equal(
    await command(page),
    "engrave portrait house.png --background none --crop 0.1,0,0.8,1 --width 60mm --ink navy --paper '#fbf8ef' --analysis house.analysis -o house-engraved.png",
  );
  const file = await picture(page);
  assert.ok(dark(file, [0, 0, 40, 40]) < 0.04 && dark(file) > 0.1);
});

test("a project opens in another browser and in the command, with its strokes still to be added to", async (t) => {
  const page = await studio(t, `${SMALL}&ink=navy`, BY_HAND);
  await press(page, "Subject");
  await drag(page, ACROSS_THE_HOUSE);
  const [file, project] = [await save(page), await save(page, "Save the project")];
  assert.equal(project.name, "house.engrave");
  assert.ok(file.equals(run("engrave open a.engrave -o a.png", { "a.engrave": project }, "a.png")));

  const other = await studio(t, "", { ...BY_HAND, photo: project, name: "house.engrave" });
  assert.ok((await save(other)).equals(file));
  for (const each of [page, other]) {
    await press(each, "Darken");
    await drag(each, ACROSS_THE_HOUSE);
  }
  const darker = await save(other);
  assert.ok(!darker.equals(file) && darker.equals(await save(page)));
});

test("a project of version 1 opens whole, and a damaged or later one is named and changes nothing", async (t) => {
  const page = await studio(t);
  const flipped = Buffer.from(PROJECT);
  flipped[flipped.length >> 1] ^= 1;
  const zipped = (name, text) => Buffer.from(zipSync({ [name]: strToU8(text) }));
  for (const [index, [bytes, cause]] of [
    [PROJECT.subarray(0, -99), "the project is damaged or cut short"],
    [flipped, "the project is damaged or cut short"],
    [Buffer.from("words"), "it is not a project"],
    [zipped("a.txt", ""), "it is a zip, and not a project"],
    [zipped("project.json", '{"version":3}'), "the project was made by a later version"],
    [zipped("project.json", '{"version":1,"engine":"sea","options":{"pitch":"wide"}}'), "“Pitch” must be"],
  ].entries()) {
    await give(page, { [`${index}.engrave`]: bytes });
    await says(page, `${index}.engrave: ${cause}`);
    assert.match(await command(page), /ramp\.png/);
  }
  await give(page, { "old.engrave": PROJECT });
  await says(page, "Opened old.engrave");
  await settled(page);
  assert.ok((await save(page)).equals(run("engrave open a.engrave -o a.pdf", { "a.engrave": PROJECT }, "a.pdf")));
});
