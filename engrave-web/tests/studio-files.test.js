// The studio: the files, the command and the tag that it gives.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { shot, world } from "./support/harness.js";
import { engrave } from "./support/launch.js";
import { dark, png } from "./support/pixels.js";
import { ROOT } from "./support/server.js";
import {
  button,
  chooseAsset,
  COLOURS,
  command,
  control,
  follow,
  give,
  goTo,
  messages,
  PEAKS,
  press,
  RAMP,
  run,
  sameAsCommand,
  save,
  says,
  sources,
  studio,
  type,
  unzip,
} from "./support/studio.js";

for (const [destination, link, formats] of [
  ["screen", "width=200", "SVG PNG"],
  ["print", "width=30mm&page=A7&bleed=2mm&inks=black,Rust=%23b04020", "PDF SVG PNG"],
  ["print", "width=40mm&cut=woodcut&editable=true", "PDF SVG"],
  ["plotter", "page=A7&pen=0.4mm&outline=box&machine=grbl-z", "SVG G-code HPGL DXF PDF PNG"],
  ["laser", "width=30mm&material=slate&power=30%25&speed=1500mm/min", "PNG SVG DXF PDF G-code"],
]) {
  test(`every download for a ${destination} with ${link} is the copied command's file, and nothing is sent anywhere`, async (t) => {
    const page = await studio(t, `#v=2&subject=all&for=${destination}&${link}`);
    const requests = [];
    page.context().on("request", (request) => requests.push(`${request.method()} ${request.url()}`));
    for (const format of formats.split(" ")) {
      await press(page, format);
      await sameAsCommand(page, { "ramp.png": RAMP });
    }
    // Each download starts a worker. A browser with tabs asks for the page's icon again whenever its address changes.
    const ownFiles = ["scripts/worker.js", "icon.svg"].map((path) => `GET ${world.server.origin}/site/${path}`);
    assert.deepEqual(
      requests.filter((request) => !ownFiles.includes(request)),
      [],
    );
  });
}

test("so is every other engine's", async (t) => {
  const sitter = engrave(
    "png",
    "portrait",
    "photos/portrait.jpg",
    "--cut",
    "rows",
    "--subject",
    "all",
    "--pitch",
    0.5,
    "--width",
    200,
    "--scale",
    1,
    "--paper",
    "white",
  );
  const page = await studio(t, "#v=2&engine=ascii", { photo: sitter, name: "sitter.png" });
  for (const link of [
    "engine=ascii&columns=40",
    "engine=ascii&format=html&crop=0.1,0.2,0.7,0.5",
    "engine=ascii&format=svg&ink=white&paper=black",
    "engine=wordmark&text=-Tom's %26 <Co>&torch=true&width=300",
    "engine=ornament&kind=oval&seed=7&accent=teal&width=300",
    "engine=plate&name=ship&for=print&width=50mm",
    "engine=mountains&seed=3&width=300&format=png",
    "engine=sea&time=2&width=300",
    "engine=sheet&template=stamp&for=print&field-pitch=0.5mm",
    "engine=sheet&template=label&for=print&pdf-x=fogra52&inks=navy,teal&field-language=tr",
    "engine=sheet&template=certificate&for=print&width=90mm&ink=navy&field-photo=",
    "engine=sheet&template=note&for=print&width=90mm",
    "engine=sheet&template=bookplate&field-name=O'Neill {1} %24HOME&for=plotter&format=hpgl",
  ]) {
    await follow(page, `v=2&${link}`);
    assert.deepEqual(await messages(page, "fault"), [], link);
    assert.ok(dark(await shot(page, "#proof")) > 0.1, link);
    await sameAsCommand(page);
  }
});

test("a template takes a logo in pixels and a font, and the command names them", async (t) => {
  const page = await studio(t, "#v=2&engine=sheet&template=certificate&for=print&width=120mm");
  await chooseAsset(page, "Logo", "crest.png", readFileSync(`${ROOT}photos/portrait-guide.png`));
  await chooseAsset(page, "Font", "sans.ttf", readFileSync(`${ROOT}node_modules/dejavu-fonts-ttf/ttf/DejaVuSans.ttf`));
  await type(page, "Name", "Ελένη");
  await says(page, "are set in DejaVu Sans");
  await sameAsCommand(page);
});

test("a logo, a font, a table of peaks and a machine's profile are used, and named in the command", async (t) => {
  const page = await studio(t, "#v=2&engine=wordmark&width=300", { photo: null });
  await press(page, "Plotter");
  await control(page, "Machine").selectOption("grbl-z");
  await press(page, "Screen");
  for (const [buttons, label, name, text] of [
    [[], "Font", "own font.woff2", readFileSync(`${ROOT}engrave-web/site/fonts/eb-garamond.woff2`)],
    [
      [],
      "Logo",
      "logo.svg",
      '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle cx="4" cy="4" r="3"/></svg>',
    ],
    [["Plotter", "G-code"], "Profile", "mine.toml", 'base = "grbl-servo"\nup = "M5"\ndown = "M3 S90"\n'],
    [["Screen", "Mountains"], "Peaks", "range.json", PEAKS],
  ]) {
    for (const name of buttons) await press(page, name);
    const before = await save(page);
    await chooseAsset(page, label, name, text);
    assert.ok(!(await save(page)).equals(before), name);
    await sameAsCommand(page);
  }
});

test("a file's name stays text in the tag and in the command", async (t) => {
  const name = `-a"><b>'$(x) ramp.png`;
  const page = await studio(t, "#v=1&width=100", { name });
  const line = await command(page);
  assert.ok((await save(page)).equals(run(line, { [name]: RAMP }, name.replace(".png", "-engraved.svg"))));
  assert.match(
    await page.locator("#tag").textContent(),
    /<\/script>\n<engrave-portrait src="[^"<>]+" cut="banknote" subject="all" style/,
  );
});

test("several photos give a matching set in a zip, and a bad one among them is named", async (t) => {
  const page = await studio(t, "#v=2&width=200&height=200", { photo: null });
  const photos = {
    "a.jpg": readFileSync(`${ROOT}photos/portrait.jpg`),
    "A.png": png(90, 60, (x) => x / 90),
    "b.png": Buffer.from("words"),
  };
  await give(page, photos);
  await says(page, "Some were left out: b.png");
  await press(page, "Woodcut");
  await press(page, "Burin");
  await goTo(page, "More");
  const set = unzip(await save(page, "All 2, as a zip"));
  assert.deepEqual(Object.keys(set).sort(), ["A-engraved-2.svg", "a-engraved.svg"]);
  const flags = ["--frame", "head", "--background", "ruled", "--width", 200, "--height", 200, ...COLOURS];
  assert.ok(
    set["a-engraved.svg"].equals(
      engrave("svg", "portrait", photos["a.jpg"], "--analysis", (await sources(page))["a.analysis"], ...flags),
    ),
  );
  await press(page, "A.png");
  assert.ok(set["A-engraved-2.svg"].equals(await save(page)));
});

/** Runs in the page. Hears no more from a worker that is writing once it has told some progress, as if it were slow. */
function stallDownloads() {
  window.Worker = class extends Worker {
    isStalled = false;
    constructor(...args) {
      super(...args);
      this.addEventListener("message", (event) => {
        if (this.isStalled) event.stopImmediatePropagation();
        if (event.data.share > 0) {
          this.isStalled = true;
          window.stalled = this;
        }
      });
    }
    terminate() {
      this.isEnded = true;
      super.terminate();
    }
  };
}

test("a long export shows its progress, leaves the page free, and can be stopped", async (t) => {
  const page = await studio(t, "#v=2&cut=banknote&subject=all&format=png&pitch=6&scale=4", {
    prepare: (page) => page.addInitScript(stallDownloads),
  });
  await button(page, "Download the PNG").click();
  await page.waitForFunction(() => document.querySelector("#notices progress")?.value > 0);
  await press(page, "Draw a box");
  assert.ok((await page.locator("#notices progress").evaluate((bar) => bar.value)) < 1);
  await button(page, "Stop").click();
  await page.locator("#notices progress").waitFor({ state: "hidden" });
  assert.ok(await page.evaluate(() => window.stalled.isEnded));
});

test("two downloads at once both come", async (t) => {
  const [page, names] = [await studio(t), []];
  const both = page.waitForEvent("download", (download) => names.push(download.suggestedFilename()) === 2);
  await page.evaluate(async () => {
    const [download, format] = document.querySelector(".download").children;
    const choosePng = () => Object.assign(format, { value: "png" }).dispatchEvent(new Event("change"));
    for (const act of [() => download.click(), choosePng, () => download.click()]) {
      act();
      await new Promise((resolve) => setTimeout(resolve));
    }
  });
  await both;
  assert.deepEqual(names.sort(), ["ramp-engraved.png", "ramp-engraved.svg"]);
});
