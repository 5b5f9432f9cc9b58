// The studio: sets of photos, runs from a spreadsheet, and files that are not photos.

import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { strToU8, zipSync } from "fflate";

import { shot } from "./support/harness.js";
import { gaps } from "./support/pixels.js";
import {
  BARS,
  button,
  chooseAsset,
  command,
  control,
  give,
  hasPhoto,
  NO_MODELS,
  pickFile,
  press,
  QUICK,
  RAMP,
  run,
  sameAsCommand,
  save,
  says,
  settled,
  studio,
  unzip,
} from "./support/studio.js";

const CLASS = "Name,Tutor group\nAda Lovelace,1\nÉmile/Zola,2\nGrace Hopper,3\n";
const CERTIFICATE = "#v=2&engine=sheet&template=certificate&for=print&width=80mm&field-photo=";

test("the photos of a set are added, framed, replaced and removed one by one", async (t) => {
  const page = await studio(t, QUICK, { prepare: NO_MODELS, step: "Picture", thumbnails: true });
  const names = () => page.locator(".strip button").allTextContents();
  await pickFile(page, button(page, "Add photos"), "bars.png", BARS);
  await hasPhoto(page, "bars.png");
  await page.locator(".strip canvas:not(.empty)").nth(1).waitFor();
  await press(page, "Rotate");
  assert.match(await command(page), /bars.png .*--rotate 90/);
  await press(page, "ramp.png");
  assert.doesNotMatch(await command(page), /--rotate/);

  await pickFile(page, button(page, "Replace this one"), "third.png", BARS);
  await hasPhoto(page, "third.png");
  assert.deepEqual(await names(), ["third.png", "bars.png"]);
  await press(page, "Remove this one");
  assert.match(await command(page), /bars.png .*--rotate 90/);
  await press(page, "Undo");
  await press(page, "Undo");
  assert.deepEqual(await names(), ["ramp.png", "bars.png"]);
});

test("a spreadsheet fills a certificate, each row is shown, and every file is the command's", async (t) => {
  const page = await studio(t, CERTIFICATE, { photo: null });
  await chooseAsset(page, "Spreadsheet", "class.csv", CLASS);
  await says(page, "No field is called Tutor group");
  assert.equal(await control(page, "Name").count(), 0);
  await settled(page);
  const first = await shot(page, "#proof");
  await press(page, "The next row");
  assert.equal(await control(page, "Row").locator(":checked").textContent(), "2 of 3: Émile/Zola");
  assert.ok(Math.max(...gaps(await shot(page, "#proof"), first, 8)) > 0.1);
  const files = { "class.csv": CLASS };
  const all = await sameAsCommand(page, files);
  assert.equal(all.toString("latin1").match(/\/Type \/Page\b/g).length, 3);

  await press(page, "SVG");
  const [second, project] = [await sameAsCommand(page, files), await save(page, "Save the project")];
  const each = unzip(await save(page, "A file for each of the 3, as a zip"));
  assert.deepEqual(Object.keys(each).sort(), ["Ada Lovelace.svg", "Grace Hopper.svg", "Émile-Zola.svg"]);
  assert.ok(each["Émile-Zola.svg"].equals(second));
  assert.ok(second.equals(run("engrave open a.engrave -o a.svg", { "a.engrave": project }, "a.svg")));
  await give(page, { "a.engrave": project });
  await says(page, "Opened a.engrave");
  await press(page, "The next row");
  assert.ok(each["Grace Hopper.svg"].equals(await save(page)));
});

test("a spreadsheet may be dropped, and its bad row is named beside it", async (t) => {
  const page = await studio(t, CERTIFICATE, { photo: null });
  await give(page, { "class.csv": Buffer.from("Name\nAda\n#REF!\n") });
  await page
    .locator(".control", { has: control(page, "Spreadsheet") })
    .getByText("class.csv: line 3: name is #REF!")
    .waitFor();
});

test("a huge file, a folder and a document are each named with the cause, and the photos among them open", async (t) => {
  const page = await studio(t, QUICK, { photo: null });
  const folder = mkdtempSync(join(tmpdir(), "engrave-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const files = ["letter.docx", "film.jpg", "holiday", "good.png"].map((name) => join(folder, name));
  writeFileSync(files[0], zipSync({ "word/document.xml": strToU8("") }));
  writeFileSync(files[1], "");
  truncateSync(files[1], 2 ** 31);
  mkdirSync(files[2]);
  writeFileSync(files[3], RAMP);
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await session.send("Input.dispatchDragEvent", { type, x: 200, y: 200, data });
  await hasPhoto(page, "good.png");
  await says(page, /letter.docx: not a JPEG.*film.jpg: it is over the limit of 1 GB; holiday: it is a folder/);
  assert.doesNotMatch(await command(page), /--frame/);
});
