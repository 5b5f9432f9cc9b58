// A portrait that has an analysis, or that fetches the models.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { PNG } from "pngjs";
import { BUDGETS } from "./support/elements.js";
import { open, shot, show, world } from "./support/harness.js";
import { engrave } from "./support/launch.js";
import { renderPdf } from "./support/pdf.js";
import { correlation, dark, gaps, mean, tones } from "./support/pixels.js";
import { ROOT, serve } from "./support/server.js";

const ANALYSIS = 'analysis="/photos/portrait.analysis"';
const portrait = (more = "") => `<engrave-portrait id="it" src="/photos/portrait.jpg" ${more}></engrave-portrait>`;
const same = (a, b) => assert.ok(mean(gaps(a, b, 1)) < 0.002, "the pictures differ");
const gzipped = (...files) =>
  files.reduce((sum, file) => sum + gzipSync(readFileSync(`${ROOT}target/web/${file}`)).length, 0);

/** The wasm files that a portrait fetches before it is ready. */
async function fetched(t, more) {
  const requests = [];
  const page = await show(t, portrait(more), {
    prepare: (page) => page.context().on("request", (request) => requests.push(request)),
  });
  assert.ok(requests.every((request) => request.method() === "GET" && request.url().startsWith(world.server.origin)));
  assert.deepEqual(await page.evaluate(() => counts.violations), []);
  return requests.flatMap((request) => /(\w+)\.wasm$/.exec(request.url())?.[1] ?? []).sort();
}

test("it fetches only the chunks that its options need, and the models are within their budget", async (t) => {
  for (const [more, chunks] of [
    ['background="ruled"', ["portrait"]],
    [ANALYSIS, ["burin"]],
    [`${ANALYSIS} cut="rows" frame="head"`, ["burin"]],
    ['cut="burin" subject="all"', ["burin"]],
    ['cut="burin"', ["burin", "vision"]],
    ['cut="woodcut" subject="all"', ["burin"]],
    ['frame="bust"', ["burin", "vision"]],
    ['cut="spiral" inks="none"', ["portrait"]],
    ['inks="black, crimson"', ["burin"]],
  ]) {
    assert.deepEqual(await fetched(t, more), chunks, more);
  }
  const bytes = gzipped("vision.js", "vision-worker.js", "vision.wasm");
  t.diagnostic(`${bytes} bytes`);
  assert.ok(bytes <= BUDGETS.models, `${bytes} bytes`);
});

test("the canvas shows what the command writes, in each cut", async (t) => {
  const pixels = PNG.sync.write(
    PNG.sync.read(
      engrave(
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
        350,
        "--scale",
        1,
      ),
    ),
  );
  const analysis = engrave("analysis", "analyse", pixels);
  world.server.put("/me.png", pixels);
  world.server.put("/me.analysis", analysis);
  for (const options of [
    {},
    { frame: "bust", background: "ruled", vignette: 0.3 },
    { cut: "banknote", frame: "head" },
    { cut: "stipple", frame: "head" },
    { cut: "woodcut", frame: "head" },
    { cut: "line", frame: "head" },
  ]) {
    const attributes = Object.entries(options).map(([name, text]) => `${name}="${text}"`);
    const markup = `<engrave-portrait id="it" src="/me.png" analysis="/me.analysis" ${attributes.join(" ")}></engrave-portrait>`;
    const shown = await shot(await show(t, markup, { ratio: 2, css: "#it{height:400px}" }));
    const flags = Object.entries(options).flatMap(([name, text]) => [`--${name}`, text]);
    same(
      shown,
      PNG.sync.read(
        engrave("png", "portrait", pixels, "--analysis", analysis, ...flags, "--width", 320, "--height", 400),
      ),
    );
  }
});

test("the models find in a page what they find in the command, once for each photo", async (t) => {
  const workers = [];
  const page = await show(t, portrait('cut="burin" frame="head"'), {
    prepare: (page) => page.on("worker", (worker) => workers.push(worker)),
  });
  const [found, stored] = [await shot(page), await shot(await show(t, portrait(`${ANALYSIS} frame="head"`)))];
  assert.ok(correlation(tones(found, 16), tones(stored, 16)) > 0.97);
  await page.evaluate(() => ((it.contrast = 1.4), it.ready));
  assert.equal(workers.length, 1);
  await page.evaluate(() => ((it.src = "/photos/cat.jpg"), it.ready));
  assert.equal(workers.length, 2);
});

test("the models run only for photos that are still wanted, and once however the cut changes", async (t) => {
  const page = await open(t, "", { css: "engrave-portrait{float:left;width:40px}" });
  const runs = await page.evaluate(async () => {
    // Each worker's photo is held back until `release`, so that all the others have to queue.
    let started = 0;
    let release;
    const gate = new Promise((resolve) => (release = resolve));
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (question) {
      started++;
      gate.then(() => post.call(this, question));
    };
    const photo = (number) => new ImageData(new Uint8ClampedArray(4 * 64 * 64).fill(255).fill(number, 0, 3), 64);
    const add = (source) =>
      document.body.appendChild(Object.assign(document.createElement("engrave-portrait"), { cut: "burin", source }));

    const removed = Array.from({ length: 50 }, (_, number) => add(photo(number)));
    while (started === 0) await settle(1);
    for (const element of removed) element.remove();
    const kept = add(photo(100));
    for (let number = 101; number <= 120; number++) {
      await settle(2);
      kept.source = photo(number);
    }
    const twin = add(photo(120));
    release();
    await Promise.all([kept.ready, twin.ready]);
    const afterQueue = started;
    for (const options of [{ cut: "rows" }, { frame: "head" }, { inks: "black, red" }, { cut: "burin", inks: null }])
      await Object.assign(kept, options).ready;
    return [afterQueue, started];
  });
  // The first had started before it was removed.
  assert.deepEqual(runs, [2, 2]);
});

test("a frame alone gives the burin cut, as it does with a stored analysis", async (t) => {
  const page = await show(t, portrait('frame="bust"'));
  const alone = await shot(page);
  await page.evaluate(() => Object.assign(it, { cut: "burin" }).ready);
  same(await shot(page), alone);
  await page.evaluate(() => Object.assign(it, { cut: "banknote" }).ready);
  assert.ok(mean(gaps(await shot(page), alone, 1)) > 0.05);
});

test("an analysis that arrives damaged is fetched again, and not from the cache", async (t) => {
  const whole = readFileSync(`${ROOT}photos/portrait.analysis`);
  const expected = await shot(await show(t, portrait(ANALYSIS)));
  for (const retry of [() => dispatchEvent(new Event("online")), () => (it.analysis = "/once.analysis")]) {
    world.server.put("/once.analysis", whole.subarray(0, 999), { "Cache-Control": "max-age=3600" });
    const page = await open(t, portrait('analysis="/once.analysis"'));
    assert.match(await page.evaluate(() => it.ready.catch(String)), /damaged/);
    world.server.put("/once.analysis", whole);
    await page.evaluate(retry);
    await page.evaluate(() => it.ready);
    same(await shot(page), expected);
  }
});

test("an analysis may be bytes or a blob, and the engine changes with it", async (t) => {
  const page = await show(t, portrait());
  const [plain, expected] = [await shot(page), await shot(await show(t, portrait(ANALYSIS)))];
  for (const kind of ["bytes", "blob"]) {
    await page.evaluate(async (kind) => {
      it.analysis = await (await fetch("/photos/portrait.analysis"))[kind]();
      await it.ready;
    }, kind);
    same(await shot(page), expected);
  }
  await page.evaluate(() => ((it.analysis = null), it.ready));
  same(await shot(page), plain);
});

test("a missing analysis, a damaged one and another photo's are named, and it recovers", async (t) => {
  world.server.put("/short.analysis", readFileSync(`${ROOT}photos/portrait.analysis`).subarray(0, 999));
  const page = await show(t, portrait(ANALYSIS));
  const expected = await shot(page);
  const set = (options) =>
    page.evaluate((options) => Object.assign(it, options).ready.then(() => "drawn", String), options);
  assert.match(await set({ analysis: "/none.analysis" }), /none.analysis answered 404/);
  assert.match(await set({ analysis: "/short.analysis" }), /damaged or cut short/);
  assert.match(await set({ analysis: "/photos/cat.jpg" }), /not an analysis/);
  assert.match(await set({ analysis: "/photos/portrait.analysis", src: "/photos/cat.jpg" }), /another shape/);
  assert.equal(await set({ src: "/photos/portrait.jpg" }), "drawn");
  same(await shot(page), expected);
});

test("models that fail to load are named, and are fetched again", async (t) => {
  for (const [file, cause] of [
    ["vision.wasm", /could not be loaded/],
    ["vision-worker.js", /worker .* could not be loaded/],
  ]) {
    const page = await open(t, portrait('cut="burin"'), {
      prepare: (page) => page.context().route(`**/${file}`, (route) => route.abort(), { times: 1 }),
    });
    assert.match(await page.evaluate(() => it.ready.catch(String)), cause);
    await page.evaluate(() => ((it.contrast = 1.1), it.ready));
    assert.ok(dark(await shot(page)) > 0.1);
  }
});

test("the models run when the package is served from another origin", async (t) => {
  const other = await serve({ "Access-Control-Allow-Origin": "*" });
  t.after(() => other.close());
  const markup = `<script type="module" src="${other.origin}/engrave-web/index.js"></script>${portrait('cut="burin"')}`;
  const page = await show(t, markup, { script: false, headers: { "Content-Security-Policy": "" } });
  assert.ok(dark(await shot(page)) > 0.1);
});

test("a video keeps the banknote cut", async (t) => {
  const page = await open(t, '<engrave-portrait id="it" cut="burin"></engrave-portrait>');
  const files = await page.evaluate(async () => {
    const canvas = document.createElement("canvas");
    const video = Object.assign(document.createElement("video"), { muted: true, srcObject: canvas.captureStream() });
    canvas.getContext("2d").fillRect(0, 0, 300, 150);
    await video.play();
    await Object.assign(it, { source: video }).ready;
    return performance.getEntriesByType("resource").flatMap(({ name }) => /\w+\.wasm/.exec(name) ?? []);
  });
  assert.deepEqual(files, ["portrait.wasm"]);
});

test("it draws in to the still picture, and a loupe leaves no trace", async (t) => {
  const expected = await shot(await show(t, portrait(ANALYSIS)));
  const page = await show(t, portrait(`${ANALYSIS} loupe`), { still: false, held: true });
  assert.ok(dark(await shot(page)) < 0.7 * dark(expected));
  await page.evaluate(() => (releaseFrames(), rest()));
  same(await shot(page), expected);
  await page.mouse.move(160, 120);
  await page.evaluate(() => rest());
  assert.ok(mean(gaps(await shot(page), expected, 1)) > 0.005);
  await page.mouse.move(600, 450);
  await page.evaluate(() => rest());
  same(await shot(page), expected);
});

test("it is never blank while it is cut again for a new size", async (t) => {
  const page = await show(t, portrait(ANALYSIS), { ratio: 2 });
  const least = await page.evaluate(async () => {
    const [canvas, inks] = [it.shadowRoot.querySelector("canvas"), []];
    for (let width = 400; width < 640; width += 20) {
      it.style.width = `${width}px`;
      await settle(1);
      const { data } = canvas.getContext("2d").getImageData(0, canvas.height >> 1, canvas.width, 16);
      inks.push(data.reduce((sum, value, index) => sum + (index % 4 === 3 ? value : 0), 0) / (64 * data.length));
    }
    return Math.min(...inks);
  });
  assert.ok(least > 0.1, `${least}`);
});

test("a dark page prints it in dark ink, and not as a negative", async (t) => {
  const css =
    "body{color:#fff;background:#000}@page{size:320px 400px;margin:0}@media print{body{color:#000;background:#fff}}";
  const page = await show(t, portrait(ANALYSIS), { css, ratio: 2 });
  const [{ image }] = await renderPdf(t, await page.pdf({ preferCSSPageSize: true }), 320);
  assert.ok(dark(image, [140, 235, 40, 25]) > dark(image, [115, 130, 25, 20]) + 0.3);
});

test("inks and the spiral show what the command writes, and inks follow the paper and a change", async (t) => {
  const flags = [
    "portrait",
    "photos/portrait.jpg",
    "--analysis",
    "photos/portrait.analysis",
    "--width",
    320,
    "--height",
    400,
  ];
  const channel = (image, index) => ({
    ...image,
    data: image.data.map((byte, at) => (at % 4 < 3 ? image.data[at - (at % 4) + index] : byte)),
  });
  const page = await show(t, portrait(`${ANALYSIS} cut="spiral"`), { ratio: 2, css: "#it{height:400px}" });
  for (const [cut, inks, paper] of [
    ["spiral", "none", "white"],
    ["burin", "cyan, magenta, yellow", "white"],
    ["banknote", "black, Rust=b7410e", "wheat"],
    ["banknote", "white, orange", "#14161c"],
  ]) {
    await page.evaluate(
      (given) => {
        const element = Object.assign(document.getElementById("it"), { cut: given.cut, inks: given.inks });
        Object.assign(document.body.style, {
          background: given.paper,
          color: given.inks === "none" ? "black" : "gray",
        });
        return element.ready;
      },
      { cut, inks, paper },
    );
    const written = PNG.sync.read(engrave("png", ...flags, "--cut", cut, "--inks", inks, "--paper", paper));
    const shown = await shot(page);
    for (const index of [0, 2])
      assert.ok(mean(gaps(channel(shown, index), channel(written, index), 24)) < 0.015, `${cut} in ${inks}`);
  }
  const failure = await page.evaluate(() =>
    Object.assign(document.getElementById("it"), { inks: "red" }).ready.catch(String),
  );
  assert.match(failure, /inks must be two to six/);
});
