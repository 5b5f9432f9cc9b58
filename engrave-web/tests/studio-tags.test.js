// The studio: each engine's copied tag shows the picture of its proof, or is not offered.

import assert from "node:assert/strict";
import { test } from "node:test";

import { shot, world } from "./support/harness.js";
import { correlation, dark } from "./support/pixels.js";
import { button, choose, chooseAsset, follow, PEAKS, QUICK, says, settled, sources, studio } from "./support/studio.js";

/** The tones of a box of a picture, in so many cells across and down. */
function cells(picture, [left, top, width, height], count = 16) {
  const side = (length) => Math.floor(length / count) - 1;
  const at = (start, length, index) => Math.round(start + (length * index) / count);
  return Array.from({ length: count * count }, (_, index) =>
    dark(picture, [
      at(left, width, index % count),
      at(top, height, Math.floor(index / count)),
      side(width),
      side(height),
    ]),
  );
}

/** Runs in the studio. The box of the canvas that the proof covers. */
function proofBox() {
  const canvas = document.querySelector("#proof");
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  const covered = (count, index) => [...Array(count).keys()].filter((along) => data[4 * index(along) + 3] > 0);
  const columns = covered(canvas.width, (x) => (canvas.height >> 1) * canvas.width + x);
  const rows = covered(canvas.height, (y) => y * canvas.width + (canvas.width >> 1));
  return [columns[0], rows[0], columns.length, rows.length];
}

/** What a page of the copied tag shows, with only the files that the tag names. */
async function showTag(page) {
  await choose(page, "Copy the tag");
  await says(page, "Copied.");
  const [tag, folder] = [await page.evaluate(() => navigator.clipboard.readText()), `/${crypto.randomUUID()}/`];
  for (const [name, bytes] of Object.entries(await sources(page))) world.server.put(folder + encodeURI(name), bytes);
  world.server.put(`${folder}tag.html`, `<meta charset="utf-8"><body style="margin:0">${tag}`, {
    "Content-Security-Policy": "",
  });
  const tab = await page.context().newPage();
  await tab.goto(`${world.server.origin}${folder}tag.html`);
  await tab.evaluate(() => document.body.lastElementChild.ready);
  await tab.evaluate(() => document.fonts.ready.then(() => document.body.lastElementChild.ready));
  await tab.waitForTimeout(500);
  const picture = await shot(tab, "body > :last-child");
  await tab.close();
  return picture;
}

test("every engine's tag shows its proof", async (t) => {
  const page = await studio(t, "#v=2&width=400", { photo: null });
  for (const [link, peaks] of [
    ["cut=banknote&pitch=4&vignette=0.3&relief=1.3&ink=%231d4a3c&paper=%23f4efdc"],
    ["frame=head&background=none&cut=woodcut"],
    ["engine=sheet&template=stamp"],
    ["engine=ascii&columns=50&crop=0.1,0,0.8,0.7"],
    ["engine=wordmark&text=Fine %26 Co"],
    ["engine=wordmark&text=Łódź"],
    ["engine=ornament&kind=oval&seed=7"],
    ["engine=plate&name=ship"],
    ["engine=mountains", `// Four layers\n${PEAKS}`],
    ["engine=sea"],
  ]) {
    await follow(page, `v=2&width=400&${link}`);
    if (peaks) await chooseAsset(page, "Peaks", "range.json", peaks);
    await settled(page);
    const [proof, box] = [await shot(page, "#proof"), await page.evaluate(proofBox)];
    const tag = await showTag(page);
    const shapes = [box[2] / box[3], tag.width / tag.height];
    assert.ok(Math.abs(shapes[0] / shapes[1] - 1) < 0.03, `${link}: ${shapes}`);
    const likeness = correlation(cells(proof, box), cells(tag, [0, 0, tag.width, tag.height]));
    assert.ok(likeness > 0.9, `${link}: ${likeness}`);
  }
});

test("no tag is offered for a press, a plotter or a laser", async (t) => {
  const page = await studio(t, QUICK);
  for (const [destination, count] of Object.entries({ Print: 0, Plotter: 0, Laser: 0, Screen: 1 })) {
    await choose(page, destination);
    assert.deepEqual([await page.locator("#tag").count(), await button(page, "Copy the tag").count()], [count, count]);
  }
});
