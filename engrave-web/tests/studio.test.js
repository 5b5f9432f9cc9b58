import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { PNG } from "pngjs";

import { shot, world } from "./support/harness.js";
import { engrave } from "./support/launch.js";
import { crossings, dark, gaps, mean, png } from "./support/pixels.js";

const PHOTO = png(300, 200, (x, y) => [x * 0.8, 60 + y * 0.9, 128 + 120 * Math.sin(x / 30), 255].map(Math.round));
const COLOURS = ["--ink", "#161a24", "--paper", "#fbf8ef"];

const drawn = (page) => page.evaluate(() => document.querySelector("#proof").ready);
const command = (page) => page.locator("#command").textContent();
const hasPhoto = (page, name) =>
  page
    .locator("#command", { hasText: name })
    .waitFor()
    .then(() => drawn(page));

async function studio(t, hash = "#v=1", name = "ramp.png", options = {}) {
  const permissions = ["camera", "clipboard-read", "clipboard-write"];
  const page = await world.browser.newPage({
    viewport: { width: 1100, height: 700 },
    reducedMotion: "reduce",
    permissions,
    ...options,
  });
  t.after(() => page.close());
  await page.goto(`${world.server.origin}/site/studio.html${hash}`);
  await hasPhoto(page, "portrait.jpg");
  await page.setInputFiles("#file", { name, mimeType: "image/png", buffer: PHOTO });
  await hasPhoto(page, name.slice(-8));
  return page;
}

async function save(page, label) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: label, exact: true }).click(),
  ]);
  return readFileSync(await download.path());
}

test("downloads are the command's files, and nothing is sent anywhere", async (t) => {
  const page = await studio(t, "#v=1&width=60mm&angle=30&vignette=0.2");
  const requests = [];
  page.context().on("request", (request) => requests.push(`${request.method()} ${request.url()}`));
  const flags = [
    "portrait",
    PHOTO,
    "--cut",
    "banknote",
    "--subject",
    "all",
    "--width",
    "60mm",
    "--angle",
    30,
    "--vignette",
    0.2,
    ...COLOURS,
  ];
  assert.ok((await save(page, "SVG")).equals(engrave("svg", ...flags)));
  assert.ok((await save(page, "Pen SVG")).equals(engrave("svg", ...flags, "--pen", "0.3mm")));
  assert.ok(PNG.sync.read(await save(page, "PNG")).data.equals(PNG.sync.read(engrave("png", ...flags)).data));
  assert.deepEqual(
    requests.filter((request) => !/^GET .*\/site\/scripts\/(worker\.js|studio\.wasm)$/.test(request)),
    [],
  );
});

test("the copied command writes the same SVG, and the copied tag shows the same picture", async (t) => {
  const page = await studio(t);
  await page.getByRole("button", { name: "Stamp" }).click();
  await page.getByLabel("Width").fill("300");
  const copy = async (name) => {
    await page.getByRole("button", { name }).click();
    return page.evaluate(() => navigator.clipboard.readText());
  };
  const flags = (await copy("Copy the command")).replaceAll("'", "").split(" ").slice(3, -2);
  assert.ok((await save(page, "SVG")).equals(engrave("svg", "portrait", PHOTO, ...flags)));

  world.server.put("/ramp.png", PHOTO);
  const markup = `<body style="margin:0"><script type="module" src="/engrave-web/index.js"></script>${await copy("Copy the tag")}`;
  world.server.put("/tag.html", markup, { "Content-Security-Policy": "" });
  await page.goto(`${world.server.origin}/tag.html`);
  await page.locator("engrave-portrait").evaluate((element) => element.ready);
  const file = PNG.sync.read(engrave("png", "portrait", PHOTO, ...flags, "--scale", 1));
  assert.ok(mean(gaps(await shot(page, "engrave-portrait"), file, 1)) < 0.002);
});

test("a file's name stays text in the tag and in the command", async (t) => {
  const page = await studio(t, "#v=1", `-a"><b>'$(x) ramp.png`);
  assert.ok((await command(page)).includes(`'./-a"><b>'\\''$(x) ramp.png'`));
  assert.match(
    await page.locator("#tag").textContent(),
    /^<engrave-portrait src="[^"<>]+" cut="banknote" subject="all" style/,
  );
});

test("a link of version 1 opens whole, and the address follows the controls", async (t) => {
  const link =
    "v=1&cut=rows&pitch=5&angle=-20&relief=2&crosshatch=0.5&contrast=1.2&brightness=0.9&levels=0.1%2C0.9&fit=contain" +
    "&position=top&crop=0%2C0%2C0.5%2C1&vignette=0.4&width=90mm&ink=%23102030&paper=%23fffff0&pen=0.5mm";
  const page = await studio(t, `#${link}`);
  const words = (await command(page)).replaceAll("'", "");
  for (const [name, text] of new URLSearchParams(link))
    assert.ok(["v", "pen"].includes(name) || words.includes(`--${name} ${text} `), name);
  assert.equal(await page.getByLabel("Pen nib").inputValue(), "0.5mm");

  const before = await shot(page, "#proof");
  await page.getByLabel("Pitch").fill("9");
  await page.waitForURL(/pitch=9/);
  assert.equal(new URL(page.url()).hash, `#${link.replace("v=1", "v=2").replace("pitch=5", "pitch=9")}&subject=all`);
  assert.ok(mean(gaps(await shot(page, "#proof"), before, 1)) > 0.05);
});

test("a wrong link, width or file is named, and the proof stays", async (t) => {
  const page = await studio(t);
  const says = (text) => page.locator("#status", { hasText: text }).waitFor();
  await page.evaluate(() => (location.hash = "v=3&pitch=4"));
  await says("later version");
  await page.setInputFiles("#file", { name: "notes.png", mimeType: "image/png", buffer: Buffer.from("notes") });
  await says("notes.png is not a picture");
  await page.getByLabel("Width").fill("wide");
  await says("width must be a length");
  assert.ok(dark(await shot(page, "#proof")) > 0.2);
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
      [type, [...PHOTO]],
    );
    await hasPhoto(page, `${type}.png`);
  }
  await page.getByRole("button", { name: "Use the camera" }).click();
  await hasPhoto(page, "camera.png");
  const track = await page.evaluateHandle(() => document.querySelector("#proof").source.srcObject.getTracks()[0]);
  await page.getByRole("button", { name: "Take the picture" }).click();
  await page.getByRole("button", { name: "Use the camera" }).waitFor();
  assert.equal(await track.evaluate((track) => track.readyState), "ended");
  assert.ok((await save(page, "SVG")).length > 50_000);
});

test("zoom cuts the same lines larger, and compare shows the photo", async (t) => {
  const page = await studio(t, "#v=1&cut=rows&pitch=8&relief=0");
  const lines = async () => crossings(await shot(page, "#easel"), 330, 150, 390);
  const usual = await lines();
  await page.getByLabel("Zoom").fill("3");
  await drawn(page);
  assert.ok(Math.abs((await lines()) - usual / 3) < 2);
  const sizes = await page
    .locator("#proof")
    .evaluate((proof) => [proof.offsetWidth, proof.shadowRoot.querySelector("canvas").width]);
  assert.equal(sizes[0], sizes[1]);
  await page.getByLabel("Zoom").fill("1");
  await page.getByLabel("Compare").fill("100");
  assert.ok(Math.abs(dark(await shot(page, "#proof")) - dark(PNG.sync.read(PHOTO))) < 0.01);
});

test("a big export shows its progress, leaves the page free, and can be stopped", async (t) => {
  const page = await studio(t, "#v=1&width=6000&pitch=6");
  await page.getByRole("button", { name: "PNG", exact: true }).click();
  await page.waitForFunction(() => document.querySelector("progress").value > 0);
  await page.getByRole("button", { name: "Woodcut" }).click();
  await page.locator("#command", { hasText: "--pitch 8" }).waitFor();
  assert.ok((await page.locator("progress").evaluate((bar) => bar.value)) < 1);
  await page.getByRole("button", { name: "Stop" }).click();
  await page.locator("progress").waitFor({ state: "hidden" });
});

test("a bad width or nib is marked, and the last good one stays in use", async (t) => {
  const page = await studio(t, "#v=1&width=90mm");
  for (const [label, text, message] of [
    ["Width", "abc", "width must be"],
    ["Pen nib", "0.3", "needs a unit"],
  ]) {
    await page.getByLabel(label).fill(text);
    await page.locator("#status", { hasText: message }).waitFor();
    assert.equal(await page.getByLabel(label).getAttribute("aria-invalid"), "true");
  }
  await page.getByLabel("Pitch").fill("9");
  await page.waitForURL(/#v=2&width=90mm&cut=banknote&subject=all&pitch=9$/);
  await page.getByLabel("Width").fill("");
  await page.getByLabel("Width").pressSequentially("20,5cm");
  await page.waitForURL(/width=20%2C5cm/);
  assert.match(await page.locator("#tag").textContent(), /width: 774.8px/);
});

test("a link keeps its good values, and the controls show them however they were written", async (t) => {
  const page = await studio(t);
  await page.evaluate(() => (location.hash = "v=1&relief=wide&vignette=30%25&angle=auto&cut=Rows&width=90mm&pen=1.5"));
  await page.locator("#status", { hasText: "relief must be" }).waitFor();
  const shown = await Promise.all(
    ["Relief", "Oval", "Angle", "Pen nib"].map((label) => page.getByLabel(label).inputValue()),
  );
  assert.deepEqual([...shown, await page.getByLabel("Cut").inputValue()], ["1", "0.3", "0", "1.5px", "rows"]);
});

test("on a phone, a bad file's cause is in view", async (t) => {
  const page = await studio(t, "#v=1", "ramp.png", { viewport: { width: 360, height: 640 } });
  const huge = Buffer.from(PHOTO);
  [16, 20].forEach((at) => huge.writeUInt32BE(60_000, at));
  for (const [buffer, cause] of [
    [PHOTO.subarray(0, 40), "is damaged"],
    [huge, "too large"],
    [Buffer.from("a shopping list"), "not a picture"],
  ]) {
    await page.setInputFiles("#file", { name: "a.png", mimeType: "image/png", buffer });
    const { y, height } = await page.locator("#status", { hasText: cause }).boundingBox();
    assert.ok(y >= 0 && y + height <= 640);
  }
});

test("two downloads at once both come, and the page's own link keeps the work", async (t) => {
  const [page, names] = [await studio(t), []];
  await page.getByRole("link", { name: "Studio" }).click();
  const both = page.waitForEvent("download", (download) => names.push(download.suggestedFilename()) === 2);
  await page.evaluate(() => ["svg", "png"].forEach((kind) => document.querySelector(`[value=${kind}]`).click()));
  await both;
  assert.deepEqual(names.sort(), ["ramp-engraved.png", "ramp-engraved.svg"]);
});

test("a paused camera saves the frame that is shown", async (t) => {
  const page = await studio(t, "#v=1&width=200", "ramp.png", { reducedMotion: "no-preference" });
  await page.getByRole("button", { name: "Use the camera" }).click();
  await hasPhoto(page, "camera.png");
  await page.getByRole("switch", { name: "Pause" }).click();
  await drawn(page);
  const [shown, first] = [await shot(page, "#proof"), await save(page, "SVG")];
  await page.waitForTimeout(300);
  assert.ok((await save(page, "SVG")).equals(first));
  assert.equal(mean(gaps(await shot(page, "#proof"), shown, 1)), 0);
});

test("with no link, a first proof comes before the models, and then the burin cut that the command gives", async (t) => {
  let release;
  world.server.hold(/vision\.wasm/, new Promise((resolve) => (release = resolve)));
  const page = await studio(t, "");
  await page.getByText("Looking for the sitter").waitFor();
  assert.ok(dark(await shot(page, "#proof")) > 0.2);
  release();
  await page.getByText("Looking for the sitter").waitFor({ state: "hidden" });
  const analysis = Buffer.from(await page.locator("#proof").evaluate((proof) => [...proof.analysis]));
  assert.equal(await page.locator("#proof").evaluate((proof) => proof.ready.then(() => proof.cut)), "burin");
  assert.ok(
    (await save(page, "SVG")).equals(
      engrave("svg", "portrait", PHOTO, "--analysis", analysis, "--width", 800, ...COLOURS),
    ),
  );
  assert.match(await page.locator("#tag").textContent(), /cut="burin"/);
});

test("a link of version 2 frames the sitter, and its controls show how", async (t) => {
  const page = await world.browser.newPage({ reducedMotion: "reduce" });
  t.after(() => page.close());
  await page.goto(`${world.server.origin}/site/studio.html#v=2&frame=Head&background=none&width=300`);
  await page.waitForFunction(() => document.querySelector("#proof").analysis);
  await drawn(page);
  const shown = await Promise.all(["Cut", "Frame", "Background"].map((label) => page.getByLabel(label).inputValue()));
  assert.deepEqual(shown, ["auto", "head", "none"]);
  const [proof, file] = [await shot(page, "#proof"), PNG.sync.read(await save(page, "PNG"))];
  assert.ok(
    Math.abs(proof.width / proof.height - file.width / file.height) < 0.01 && Math.abs(dark(proof) - dark(file)) < 0.03,
  );
  assert.ok(dark(file, [0, 0, 60, 60]) < 0.05);
  await page.getByLabel("Background").selectOption("ruled");
  await page.waitForURL(/background=ruled/);
});

test("a link with no version is of version 1", async (t) => {
  assert.match(await command(await studio(t, "#pitch=5")), /--pitch 5 --cut banknote --subject all/);
});

test("if the models cannot be had, it says what to do, and that saves the photo", async (t) => {
  const page = await studio(t, "#v=1&width=200");
  await page.route("**/vision.wasm", (route) => route.abort());
  await page.getByLabel("Subject").selectOption("auto");
  await page.locator("#status", { hasText: "The whole photo" }).waitFor();
  await page.getByLabel("Subject").selectOption("all");
  assert.ok((await save(page, "SVG")).length > 5000);
});
