// How soon the studio answers: its first proof, and the picture under a slider. It measures any build of the site alike.

import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { createServer } from "node:http";
import { extname, join, normalize } from "node:path";
import { gzipSync } from "node:zlib";

import { TYPES } from "../../engrave-web/tests/support/server.js";
import { phonePhoto, settled } from "./studio.js";

const ROUNDS = 5;
/** A home's connection: 20 megabits a second, and 30 ms there and back. */
const NETWORK = { offline: false, latency: 30, downloadThroughput: 2.5e6, uploadThroughput: 1e6 };
/** How long a slider is dragged for, and how often the mouse moves meanwhile, in milliseconds. */
const DRAG = { time: 1500, tick: 16 };

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Serves a site's folder gzipped, as a host would, and without its scene model. */
async function host(folder) {
  const bodies = new Map();
  const read = (path) => bodies.get(path) ?? bodies.set(path, gzipSync(readFileSync(path))).get(path);
  const server = createServer(({ url }, response) => {
    try {
      if (url.endsWith(".weights")) throw new Error("it is left out");
      const body = read(join(folder, normalize(url)));
      response
        .writeHead(200, { "Content-Type": TYPES[extname(url)] ?? "text/plain", "Content-Encoding": "gzip" })
        .end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return { address: `http://127.0.0.1:${server.address().port}/studio.html`, close: () => server.close() };
}

/** Runs in the page before its scripts. Notes the time and the shape of each new picture that the easel shows. */
function watchEasel() {
  window.pictures = [];
  const seen = new WeakSet();
  const note = (source) => {
    if (!seen.has(source)) window.pictures.push({ time: performance.now(), shape: source.width / source.height });
    seen.add(source);
  };
  const { drawImage, putImageData } = CanvasRenderingContext2D.prototype;
  Object.assign(CanvasRenderingContext2D.prototype, {
    drawImage(source, ...rest) {
      if (this.canvas.id === "proof") note(source);
      drawImage.call(this, source, ...rest);
    },
    putImageData(...all) {
      const element = this.canvas.getRootNode().host;
      if (element?.source) note(element.source);
      putImageData.apply(this, all);
    },
  });
}

/** When the easel first showed a picture, or one of the phone's shape; and the bytes that had come by then. */
async function firstPicture(page, isOfPhone) {
  const found = await page.waitForFunction(
    (isOfPhone) => window.pictures.find(({ shape }) => !isOfPhone || Math.abs(shape - 0.75) < 0.02),
    isOfPhone,
  );
  return found.evaluate(({ time }) => {
    const entries = ["navigation", "resource"].flatMap((type) => performance.getEntriesByType(type));
    const come = entries.filter(({ responseEnd }) => responseEnd <= time);
    return { time, bytes: come.reduce((sum, { encodedBodySize }) => sum + encodedBodySize, 0) };
  });
}

/** Starts a first visit. */
async function visit(browser, address) {
  const page = await browser.newPage({
    viewport: { width: 1440, height: 850 },
    deviceScaleFactor: 2,
    serviceWorkers: "block",
  });
  await page.addInitScript(watchEasel);
  const session = await page.context().newCDPSession(page);
  await session.send("Network.enable");
  await session.send("Network.emulateNetworkConditions", NETWORK);
  await page.goto(address, { waitUntil: "domcontentloaded" });
  return page;
}

/** Drags a slider. Gives the pictures a second meanwhile, and the milliseconds from letting go to the finished proof. */
async function dragSlider(page, name, round) {
  const slider = page.locator(`#engine-${name}`);
  await slider.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await slider.boundingBox();
  // The pitch stays between 2.7 and 4.4 pixels, and the tone near its usual one.
  const [from, to] = name === "pitch" ? [0.17, 0.28] : [0.25, 0.45];
  const moveTo = (share) => page.mouse.move(x + width * (from + (to - from) * share), y + height / 2);
  await moveTo(round % 2);
  await page.mouse.down();
  const start = await page.evaluate(() => performance.now());
  for (let began = performance.now(), share = 0; share < 1;) {
    share = Math.min((performance.now() - began) / DRAG.time, 1);
    // There and back, and there again, so that the value changes at every few moves.
    const swing = Math.abs(((3 * share + 1) % 2) - 1);
    await Promise.all([
      moveTo(round % 2 ? 1 - swing : swing),
      new Promise((resolve) => setTimeout(resolve, DRAG.tick)),
    ]);
  }
  await page.evaluate(() => addEventListener("pointerup", () => (window.released = performance.now()), true));
  await page.mouse.up();
  await settled(page);
  return page.evaluate((start) => {
    const times = window.pictures.map(({ time }) => time);
    const count = times.filter((time) => time > start && time < window.released).length;
    return [(1000 * count) / (window.released - start), times.at(-1) - window.released];
  }, start);
}

/** One round of figures for a site, by their names. */
async function measure(browser, address, photo, round) {
  const figures = {};
  const early = await visit(browser, address);
  await early.setInputFiles("#file", photo);
  figures["A first visit, to the first proof of the photo, ms"] = (await firstPicture(early, true)).time;
  await early.close();

  const page = await visit(browser, address);
  const first = await firstPicture(page, false);
  figures["A first visit, to the first proof of the sample, ms"] = first.time;
  figures["Fetched by then, kB"] = first.bytes / 1000;
  await settled(page);
  await page.waitForTimeout(8000);
  const chosen = await page.evaluate(() => performance.now());
  await page.setInputFiles("#file", photo);
  figures["From choosing the photo to its first proof, ms"] = (await firstPicture(page, true)).time - chosen;
  await page.getByText("800 × 1067").waitFor();
  await settled(page);
  // The released studio has no steps.
  for (const more of await page.locator(".steps").getByText("More").all()) await more.click();
  for (const name of ["brightness", "pitch"]) {
    await page.waitForTimeout(2000);
    const [rate, wait] = await dragSlider(page, name, round);
    figures[`Pictures a second, under ${name}`] = rate;
    figures[`From letting go of ${name} to the finished proof, ms`] = wait;
  }
  await page.close();
  return figures;
}

/** Rows of a name and its median for each of some sites' folders, which take turns. */
export async function raceStudios(browser, folders) {
  const page = await browser.newPage();
  const file = await page.evaluateHandle(phonePhoto, [...readFileSync("photos/portrait.jpg")]);
  const address = await file.evaluate(
    (file) =>
      new Promise((resolve) =>
        Object.assign(new FileReader(), { onload: ({ target }) => resolve(target.result) }).readAsDataURL(file),
      ),
  );
  await page.close();
  const scratch = mkdtempSync(join(tmpdir(), "engrave-"));
  const photo = join(scratch, "phone.jpg");
  writeFileSync(photo, Buffer.from(address.split(",")[1], "base64"));
  const hosts = await Promise.all(folders.map(host));
  const rounds = hosts.map(() => []);
  // The first round only fills each host's store of gzipped files.
  for (let round = 0; round <= ROUNDS; round++)
    for (const [index, { address }] of hosts.entries())
      rounds[index].push(await measure(browser, address, photo, round));
  for (const { close } of hosts) close();
  rmSync(scratch, { recursive: true });
  return Object.keys(rounds[0][0]).map((name) => [
    name,
    ...rounds.map((own) => median(own.slice(1).map((figures) => figures[name]))),
  ]);
}
