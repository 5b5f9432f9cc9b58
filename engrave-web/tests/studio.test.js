// The studio: bringing photos in, its links, its controls and its easel.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { crc32 } from "node:zlib";
import { PNG } from "pngjs";

import { shot, world } from "./support/harness.js";
import { engrave } from "./support/launch.js";
import { crossings, dark, gaps, mean } from "./support/pixels.js";
import { ROOT } from "./support/server.js";
import {
  COLOURS,
  command,
  control,
  give,
  goTo,
  hasPhoto,
  messages,
  press,
  RAMP,
  reach,
  save,
  says,
  settled,
  sources,
  studio,
  type,
} from "./support/studio.js";

const MIDDLE = [150, 150, 300, 200];

test("a first proof comes before the models, and then the burin cut that the command gives", async (t) => {
  const page = await studio(t, "#v=2&width=300", { photo: null });
  let release;
  world.server.hold(/vision\.wasm/, new Promise((resolve) => (release = resolve)));
  t.after(release);
  await give(page, { "ramp.png": RAMP });
  await page.getByRole("progressbar", { name: "The models" }).waitFor();
  await page.getByText("300 × 200 px").waitFor();
  await page.evaluate(() => new Promise(requestAnimationFrame));
  const first = await shot(page, "#proof");
  assert.ok(dark(first, MIDDLE) > 0.2);
  release();
  await settled(page);
  assert.ok(mean(gaps(await shot(page, "#proof"), first, 1)) > 0.03);
  const analysis = (await sources(page))["ramp.analysis"];
  assert.ok(
    (await save(page)).equals(
      engrave("svg", "portrait", RAMP, "--cut", "burin", "--analysis", analysis, "--width", 300, ...COLOURS),
    ),
  );
});

test("if the models cannot be had, it says so and still gives a file, and they can be tried again", async (t) => {
  const page = await studio(t, "#v=2&width=200", {
    prepare: (page) => page.route("**/vision.wasm", (route) => route.abort()),
  });
  await says(page, "The models could not be loaded");
  assert.ok(
    (await save(page)).equals(engrave("svg", "portrait", RAMP, "--subject", "all", "--width", 200, ...COLOURS)),
  );
  await page.unroute("**/vision.wasm");
  await Promise.all([page.waitForResponse(/vision\.wasm/), press(page, "Try again")]);
  assert.equal(await page.locator(".message").getByText("models").count(), 0);
});

test("a phone's HEIC is the command's picture, and an AVIF is read too", async (t) => {
  const [heic, avif] = ["orientation-5.heic", "420.avif"].map((name) =>
    readFileSync(`${ROOT}engrave-cli/tests/cli/scenes/${name}`),
  );
  const page = await studio(t, "#v=1&width=192", { photo: heic, name: "IMG_1.HEIC" });
  assert.ok(
    (await save(page)).equals(
      engrave("svg", "portrait", heic, "--cut", "banknote", "--subject", "all", "--width", 192, ...COLOURS),
    ),
  );
  assert.ok(PNG.sync.read((await sources(page))["IMG_1.png"]).width === 96);
  const before = await shot(page, "#proof");
  await give(page, { "other.avif": avif });
  await hasPhoto(page, "other.png");
  assert.ok(Math.max(...gaps(await shot(page, "#proof"), before, 40)) < 0.05);
});

test("a photo that is given before the studio has started is not lost", async (t) => {
  const page = await studio(t, "#v=1", { photo: null });
  let release;
  world.server.hold(/page\.wasm/, new Promise((resolve) => (release = resolve)));
  t.after(release);
  await page.reload({ waitUntil: "domcontentloaded" });
  await give(page, { "early.png": RAMP });
  release();
  await hasPhoto(page, "early.png");
  assert.match(await page.locator("#caption").textContent(), /^800 × 533/);
});

test("a photo comes by drop, by paste or from the camera", async (t) => {
  const page = await studio(t);
  for (const type of ["drop", "paste"]) {
    await page.evaluate(
      ([type, bytes]) => {
        const data = new DataTransfer();
        data.items.add(new File([Uint8Array.from(bytes)], `${type}.png`));
        dispatchEvent(
          type === "drop"
            ? new DragEvent(type, { dataTransfer: data })
            : new ClipboardEvent(type, { clipboardData: data }),
        );
      },
      [type, [...RAMP]],
    );
    await hasPhoto(page, `${type}.png`);
  }
  await press(page, "Camera");
  const track = await page.locator("engrave-portrait").evaluateHandle((live) => live.source.srcObject.getTracks()[0]);
  await press(page, "Oval");
  await (await reach(page, control(page, "Midnight"))).check();
  assert.deepEqual(
    await page.locator("engrave-portrait").evaluate((live) => [live.getAttribute("vignette"), live.style.color]),
    ["0.3", "rgb(255, 255, 240)"],
  );
  await press(page, "Undo");
  await press(page, "Take the picture");
  await hasPhoto(page, "camera.png");
  assert.equal(await track.evaluate((track) => track.readyState), "ended");
  assert.ok((await save(page)).length > 50_000);
});

test("a paused camera saves the frame that is shown", async (t) => {
  const page = await studio(t, "#v=1&width=200", { reducedMotion: "no-preference" });
  await press(page, "Camera");
  await page.locator("engrave-portrait").evaluate((live) => live.ready);
  await goTo(page, "More");
  await page.getByRole("switch", { name: "Pause" }).click();
  const frame = await page.locator("engrave-portrait").evaluate(({ source }) => {
    const canvas = Object.assign(document.createElement("canvas"), {
      width: source.videoWidth,
      height: source.videoHeight,
    });
    canvas.getContext("2d").drawImage(source, 0, 0);
    return canvas.toDataURL().split(",")[1];
  });
  await page.waitForTimeout(300);
  assert.ok(
    (await save(page)).equals(
      engrave(
        "svg",
        "portrait",
        Buffer.from(frame, "base64"),
        "--cut",
        "banknote",
        "--subject",
        "all",
        "--width",
        200,
        ...COLOURS,
      ),
    ),
  );
});

test("on a phone, a bad file's cause is in view, and the proof stays", async (t) => {
  const page = await studio(t, "#v=1", { viewport: { width: 360, height: 640 } });
  const huge = Buffer.from(RAMP);
  [16, 20].forEach((at) => huge.writeUInt32BE(60_000, at));
  huge.writeUInt32BE(crc32(huge.subarray(12, 29)), 29);
  for (const [buffer, cause] of [
    [RAMP.subarray(0, 40), /^a.png: the picture is damaged or cut short\.×$/],
    [huge, /too large|over the limit/],
    [Buffer.from("a shopping list"), /not a JPEG/],
  ]) {
    await give(page, { "a.png": buffer });
    const { y, height } = await page.locator(".message", { hasText: cause }).boundingBox();
    assert.ok(y >= 0 && y + height <= 640);
  }
  assert.match(await command(page), /ramp\.png/);
  assert.ok(dark(await shot(page, "#proof")) > 0.2);
});

test("a link of version 1 opens whole, and the address follows the controls", async (t) => {
  const link =
    "v=1&cut=rows&pitch=5&angle=-20&relief=2&crosshatch=0.5&contrast=1.2&brightness=0.9&levels=0.1%2C0.9&fit=contain" +
    "&position=top&crop=0%2C0%2C0.5%2C1&vignette=0.4&width=90mm&ink=%23102030&paper=%23fffff0&pen=0.5mm";
  const page = await studio(t, `#${link}`);
  const flags = [...new URLSearchParams(link)].slice(1).map(([name, text]) => `--${name}=${text}`);
  assert.ok((await save(page)).equals(engrave("svg", "portrait", RAMP, "--subject", "all", ...flags.slice(0, -1))));
  await press(page, "Plotter");
  assert.ok((await save(page)).equals(engrave("svg", "portrait", RAMP, "--subject", "all", ...flags)));
  await press(page, "Screen");

  const before = await shot(page, "#proof");
  await control(page, "Pitch").fill("9");
  await page.waitForURL(/pitch=9/);
  await settled(page);
  const expected = { ...Object.fromEntries(new URLSearchParams(link)), v: "2", pitch: "9", subject: "all" };
  delete expected.pen;
  assert.deepEqual(Object.fromEntries(new URLSearchParams(new URL(page.url()).hash.slice(1))), expected);
  assert.ok(mean(gaps(await shot(page, "#proof"), before, 1)) > 0.03);
});

test("a link with no version is of version 1, and a later one is refused", async (t) => {
  const page = await studio(t, "#pitch=5");
  assert.match(await command(page), /--cut banknote --pitch 5 --subject all/);
  await page.evaluate(() => (location.hash = "v=3&pitch=4"));
  await says(page, "later version");
  assert.match(await command(page), /--pitch 5/);
});

test("a link keeps its good values, and the controls show them however they were written", async (t) => {
  const page = await studio(t);
  await page.evaluate(() => (location.hash = "v=1&relief=wide&vignette=30%25&angle=auto&cut=Rows&width=90mm&pen=1.5"));
  await says(page, "“Relief” must be");
  await press(page, "Plotter");
  const shown = await Promise.all(
    ["Relief", "Vignette", "Angle", "Pen", "Cut"].map((name) => control(page, name).inputValue()),
  );
  assert.deepEqual(shown, ["1", "0.3", "0", "1.5px", "rows"]);
});

test("a link of version 2 frames the sitter, and the proof is the file", async (t) => {
  const page = await studio(t, "#v=2&frame=Head&background=none&format=png&width=300&height=300", {
    photo: null,
    viewport: { width: 1100, height: 700 },
  });
  assert.deepEqual(await Promise.all(["Cut", "Frame", "Background"].map((name) => control(page, name).inputValue())), [
    "auto",
    "head",
    "none",
  ]);
  const [proof, file] = [await shot(page, "#proof"), PNG.sync.read(await save(page))];
  const left = Math.round((proof.width - proof.height) / 2);
  assert.ok(Math.abs(dark(proof, [left, 0, proof.height, proof.height]) - dark(file)) < 0.02);
  assert.ok(dark(file, [0, 0, 60, 60]) < 0.05);
  await control(page, "Background").selectOption("ruled");
  await page.waitForURL(/background=ruled/);
});

test("bad text is marked, and the last good value stays in use", async (t) => {
  const page = await studio(t, "#v=1&width=90mm");
  await type(page, "Width", "abc");
  await says(page, "“Width” must be a length");
  assert.equal(await control(page, "Width").getAttribute("aria-invalid"), "true");
  await control(page, "Pitch").fill("9");
  await page.waitForURL(/#v=2&cut=banknote&pitch=9&subject=all&width=90mm$/);
  await control(page, "Width").fill("");
  await control(page, "Width").pressSequentially("20,5cm");
  await page.waitForURL(/width=20%2C5cm/);
  assert.match(await page.locator("#tag").textContent(), /width: 774.8px/);
});

test("each destination shows only its own controls, in its own unit, and a plot's time", async (t) => {
  const page = await studio(t, "#v=2&subject=all&cut=banknote");
  const shown = async () =>
    (await Promise.all(["Bleed", "Pen", "Material", "Power"].map((name) => control(page, name).count()))).join("");
  assert.equal(await shown(), "0000");
  for (const [name, expected] of Object.entries({
    Print: "1000",
    Laser: "0010",
    "GRBL, in G-code": "0011",
    Plotter: "0100",
  })) {
    await press(page, name);
    await goTo(page, "More");
    assert.equal(await shown(), expected, name);
  }
  await type(page, "Pen", "0,5");
  await type(page, "Plot time", "25min");
  await settled(page);
  assert.match(await command(page), /--page A4 --pen 0,5mm --plot-time 25min/);
  assert.match(await page.locator("#caption").textContent(), /^297 × 210 mm, about 2[0-5] min.* lifts$/);
  assert.match(await control(page, "Pitch").getAttribute("aria-valuetext"), / mm$/);
});

test("settings that cannot go together are named, and undoing mends them", async (t) => {
  const page = await studio(t, "#v=2&subject=all&cut=spiral");
  await type(page, "Inks", "black,red");
  await says(page, "“Inks”");
  assert.equal(
    await page
      .locator(".control", { has: control(page, "Inks") })
      .getByRole("alert")
      .count(),
    1,
  );
  assert.equal(await page.locator("#caption").textContent(), "");
  await press(page, "Undo");
  assert.deepEqual(await messages(page, "fault"), []);
});

test("zoom shows the same lines larger and sharp, and compare shows the photo", async (t) => {
  const page = await studio(t, "#v=1&cut=rows&pitch=8&relief=0&crosshatch=0");
  const { width, height } = await shot(page, "#proof");
  const lines = async (top, bottom) =>
    crossings(await shot(page, "#proof"), width >> 1, Math.round(top), Math.round(bottom));
  const tall = Math.min(width / 1.5, height);
  const all = await lines((height - tall) / 2, (height + tall) / 2);
  assert.ok(Math.abs(all - 533 / 8) < 2, `${all}`);
  await control(page, "Magnify").fill("3");
  await settled(page);
  assert.ok(Math.abs((await lines(0, tall)) - all / 8) < 1.5);
  const near = await shot(page, "#proof");
  const greys = Array.from({ length: height }, (_, y) => dark(near, [width >> 1, y, 1, 1])).filter(
    (tone) => tone > 0.1 && tone < 0.8,
  );
  assert.ok(greys.length < 2.5 * (await lines(0, height)), `${greys.length}`);
  await control(page, "Magnify").fill("0");
  await control(page, "Compare").fill("1");
  await settled(page);
  assert.ok(
    Math.abs(
      dark(await shot(page, "#proof"), [0, Math.round((height - tall) / 2), width, Math.floor(tall)]) -
        dark(PNG.sync.read(RAMP)),
    ) < 0.01,
  );
});
