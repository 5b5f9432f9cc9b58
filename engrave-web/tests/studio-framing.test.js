// The studio: a turned photo under the tools, and the options of a template's photo.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  BARS,
  command,
  control,
  drag,
  give,
  hasPhoto,
  NO_MODELS,
  press,
  QUICK,
  run,
  save,
  settled,
  sources,
  studio,
  type,
  unzip,
} from "./support/studio.js";

test("a stroke on the proof of a turned photo lands on the place that the proof shows", async (t) => {
  const page = await studio(t, `${QUICK}&rotate=90`, { prepare: NO_MODELS });
  await press(page, "Darken");
  await drag(
    page,
    [
      [0.25, 0.2],
      [0.25, 0.6],
    ],
    { ratio: 2 / 3 },
  );
  const files = unzip(await save(page, "Save the project"));
  const { points } = JSON.parse(files["project.json"]).photos[0].strokes[0];
  const expected = [0.2, 0.75, 0.6, 0.75];
  assert.ok(
    [points[0], points.at(-1)].flat().every((share, index) => Math.abs(share - expected[index]) < 0.02),
    String(points),
  );
});

test("a template's photo has the portrait's controls, and its command writes the same file", async (t) => {
  const page = await studio(t, "#v=2&engine=sheet&template=stamp&field-rotate=90");
  assert.equal(await control(page, "Frame").inputValue(), "head");
  assert.equal(await control(page, "Zoom").getAttribute("type"), "range");
  await control(page, "Frame").selectOption("photo");
  await type(page, "Crop", "0,0,0.5,1");
  await settled(page);
  const line = await command(page);
  assert.match(line, /--set frame=photo --set rotate=90 --set crop=0,0,0.5,1/);
  const file = await save(page);
  assert.ok(run(line, await sources(page), file.name).equals(file));
});

test("the next photo keeps the look of the last, but not its turn", async (t) => {
  const page = await studio(t, `${QUICK}&rotate=90`, { prepare: NO_MODELS });
  assert.match(await command(page), /--rotate 90/);
  await give(page, { "bars.png": BARS });
  await hasPhoto(page, "bars.png");
  assert.match(await command(page), /--cut rows/);
  assert.doesNotMatch(await command(page), /--rotate/);
});
