// The studio: the library's notes under the proof, and the paper of what is printed.

import assert from "node:assert/strict";
import { test } from "node:test";

import { shot } from "./support/harness.js";
import { renderPdf } from "./support/pdf.js";
import { dark } from "./support/pixels.js";
import {
  button,
  chooseAsset,
  command,
  control,
  follow,
  give,
  goTo,
  messages,
  press,
  RAMP,
  run,
  save,
  says,
  settled,
  studio,
  type,
} from "./support/studio.js";

const ROWS = "v=2&cut=rows&subject=all";

const notes = (page) => messages(page, "note");
const corner = ({ data }) => [...data.subarray(0, 3)];

test("a frame with no face is told beside the frames once the models have looked, and for each photo of a set", async (t) => {
  const page = await studio(t, "#v=2&cut=rows&frame=head&width=100", {
    photo: null,
    viewport: { width: 360, height: 640 },
  });
  assert.deepEqual(await notes(page), []);
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await page.route("**/vision.wasm", (route) => held.then(() => route.continue()));
  await give(page, { "ramp.png": RAMP });
  await page.getByText("100 × 67 px").waitFor();
  assert.deepEqual(await notes(page), []);
  release();
  await settled(page);
  assert.deepEqual(await notes(page), ["No face was found, so it is not framed."]);
  await goTo(page, "Picture");
  assert.equal(await page.getByRole("group", { name: "Frame" }).locator(".message").count(), 1);
  await goTo(page, "Output");
  const [easel, note] = await Promise.all(["#easel", ".message.note"].map((id) => page.locator(id).boundingBox()));
  assert.ok(note.y >= easel.y + easel.height && note.y + note.height <= 640);
  await page.locator(".message.note").getByRole("button", { name: "Dismiss" }).click();
  assert.deepEqual(await notes(page), []);
  await goTo(page, "More");

  await give(page, { "a.png": RAMP, "b.png": RAMP });
  await button(page, "All 2, as a zip").waitFor();
  await save(page, "All 2, as a zip");
  await says(page, "a.png, b.png: no face was found");
  await control(page, "Frame").selectOption("photo");
  await control(page, "Background").selectOption("auto");
  await settled(page);
  assert.deepEqual(await notes(page), []);
});

test("G-code that is turned, and an outline that one bit cannot hold, are told", async (t) => {
  const page = await studio(t, `#${ROWS}&for=plotter&format=gcode&page=A7&pen=0.5mm&machine=grbl-z`);
  assert.deepEqual(await notes(page), []);
  await chooseAsset(page, "Profile", "narrow.toml", 'base = "grbl-z"\nbed = "80x120mm"\n');
  await settled(page);
  assert.match((await notes(page)).join(), /turned a quarter/);

  await follow(page, `${ROWS}&for=laser&width=30mm&margin=5mm`);
  const without = await shot(page, "#proof");
  await type(page, "Outline", "box");
  await settled(page);
  assert.match((await notes(page)).join(), /^“Outline” has no effect on a PNG of one bit/);
  await button(page, "Reset the outline").click();
  await settled(page);
  assert.deepEqual([await notes(page), dark(await shot(page, "#proof"))], [[], dark(without)]);
});

test("the default PDF for print and for a plotter has no tint, and a paper is printed only when that is asked", async (t) => {
  const page = await studio(t, `#${ROWS}&for=plotter&format=pdf&page=A7`);
  const paperOfPdf = async () => corner((await renderPdf(t, await save(page), 100))[0].image);
  assert.deepEqual([await paperOfPdf(), await notes(page)], [[255, 255, 255], []]);
  await press(page, "Print");
  await type(page, "Paper size", "A7");
  assert.deepEqual([await paperOfPdf(), await notes(page)], [[255, 255, 255], []]);
  assert.match((await save(page)).toString("latin1"), /\/Separation \/Near#20black/);

  await type(page, "Paper", "yellow");
  await settled(page);
  assert.deepEqual(await paperOfPdf(), [255, 255, 255]);
  assert.match((await notes(page)).join(), /is not printed/);
  await control(page, "Print paper").selectOption("true");
  await settled(page);
  const [red, green, blue] = await paperOfPdf();
  assert.ok(red > 200 && green > 200 && blue < 100, `${[red, green, blue]}`);
  assert.deepEqual(await notes(page), []);
  const file = await save(page);
  assert.ok(file.equals(run(await command(page), { "ramp.png": RAMP }, file.name)));
});
