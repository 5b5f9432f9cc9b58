// Using the studio as a visitor does.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { unzipSync } from "fflate";

import { newPage, world } from "./harness.js";
import { setting } from "./launch.js";
import { png } from "./pixels.js";

export const RAMP = png(300, 200, (x, y) => [x * 0.8, 60 + y * 0.9, 128 + 120 * Math.sin(x / 30), 255].map(Math.round));
export const BARS = png(60, 40, (x) => (x % 20) / 20);
/** A link to a small portrait that needs no models. */
export const QUICK = "#v=2&cut=rows&subject=all&width=100";
/** Prepares a page in which the models cannot be fetched. */
export const NO_MODELS = (page) => page.route("**/vision.wasm", (route) => route.abort());
export const COLOURS = ["--ink", "#161a24", "--paper", "#fbf8ef"];

/** Waits until the easel is up to date. */
export async function settled(page) {
  await page.evaluate(() => new Promise(requestAnimationFrame));
  await page.locator("#easel[aria-busy=false]").waitFor();
}

const step = (page, name) => page.getByRole("navigation", { name: "Steps" }).getByRole("button", { name, exact: true });

/** Shows one of the panel's steps. */
export const goTo = (page, name) => step(page, name).dispatchEvent("click");

/** Gives what `look` finds under More, and returns to the step that was on show. */
async function underMore(page, look) {
  const before = await page.locator("[aria-current=step]").textContent();
  await goTo(page, "More");
  const found = await look();
  await goTo(page, before);
  return found;
}

/** Shows a step that has a control, unless it is on show already. More is tried first, since it has the most. */
export async function reach(page, locator) {
  for (const name of [null, "More", "Output", "Retouch", "Words", "Design", "Picture", "Style", "Make"]) {
    if (name && (await step(page, name).count())) await goTo(page, name);
    if (await locator.count()) break;
  }
  return locator;
}

export const command = (page) => underMore(page, () => page.locator("#command").textContent());
export const commandHas = (page, hasText) => underMore(page, () => page.locator("#command", { hasText }).waitFor());
export const says = (page, text) => page.locator(".message").getByText(text).waitFor();
/** The text of each message on show, or of each of one kind. */
export const messages = (page, kind = "message") => page.locator(`.message.${kind} p`).allTextContents();
export const button = (page, name) =>
  page.locator("#step, #notices, #under, .download, .handle").getByRole("button", { name, exact: true });
export const control = (page, name) => page.getByLabel(name, { exact: true });
/** The thumbnail of one thing to make. */
export const purpose = (page, name) => button(page, new RegExp(`^${name} `));

const ENGINES = /^(Portrait|Template|Wordmark|Ornament|Plate|Mountains|Sea|ASCII)$/;
const FORMATS = /^(SVG|PNG|PDF|DXF|HPGL|G-code)$/;
const DESTINATIONS = /^(Screen|Print|Plotter|Laser)$/;

/** Presses a button, or chooses an engine or a format, wherever that is. After a destination, it shows More. */
export async function choose(page, name) {
  if (FORMATS.test(name)) await control(page, "Format").selectOption({ label: name });
  else if (ENGINES.test(name)) await (await reach(page, control(page, "Engine"))).selectOption({ label: name });
  else await (await reach(page, button(page, name))).click();
  if (DESTINATIONS.test(name)) await goTo(page, "More");
}

/** Chooses something, and waits for its proof. */
export async function press(page, name) {
  await choose(page, name);
  await settled(page);
}

export async function type(page, name, text) {
  await (await reach(page, control(page, name))).fill(text);
  await control(page, name).press("Enter");
}

/** Gives it files, by their names. */
export function give(page, files) {
  return page.setInputFiles(
    "#file",
    Object.entries(files).map(([name, buffer]) => ({ name, mimeType: "application/octet-stream", buffer })),
  );
}

/** Gives the control of a font, a logo or a profile a file. */
export async function chooseAsset(page, label, name, content) {
  await pickFile(page, await reach(page, control(page, label)), name, content);
  await control(page, label).filter({ hasText: name }).waitFor();
}

/** Presses a button that asks for a file, and gives it one. */
export async function pickFile(page, locator, name, content) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), locator.click()]);
  await chooser.setFiles({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) });
}

/** Follows a link in a tab that has the studio open. */
export async function follow(page, link) {
  await page.evaluate((link) => {
    location.hash = link;
    return new Promise((resolve) => addEventListener("hashchange", () => resolve(), { once: true }));
  }, link);
  await settled(page);
}

/** Waits until a photo is on the easel, and has its proof. */
export async function hasPhoto(page, name) {
  await page.getByRole("img", { name }).waitFor();
  await settled(page);
}

/**
 * Opens the studio at a link, with a `photo` unless that is null. An error that reaches the page fails the test. It shows
 * the step More, unless it is given another. Engraved `thumbnails` take seconds, and are cut only if they are asked for.
 */
export async function studio(
  t,
  hash = "#v=1",
  { photo = RAMP, name = "ramp.png", prepare, step = "More", thumbnails = false, ...options } = {},
) {
  const permissions = ["camera", "clipboard-read", "clipboard-write"];
  const viewport = { width: 1100, height: 700 };
  const page = await newPage(t, {
    viewport,
    reducedMotion: "reduce",
    permissions,
    serviceWorkers: "block",
    ...options,
  });
  if (!thumbnails) await page.context().addInitScript(dropThumbnails);
  await visit(page, hash, prepare);
  if (photo) await give(page, { [name]: photo });
  if (photo) await page.getByRole("img", { name: name.replace(/\.engrave$/, "").slice(-8) }).waitFor();
  await goTo(page, step);
  await settled(page);
  return page;
}

/** Runs in the page. No press hears that a thumbnail is wanted. */
function dropThumbnails() {
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (order) {
    if (order.task !== "thumbnail") postMessage.call(this, order);
  };
}

/** Opens the studio in another tab of the same browser. */
export async function openTab(context, hash, prepare) {
  const page = await context.newPage();
  await visit(page, hash, prepare);
  return page;
}

async function visit(page, hash, prepare) {
  await prepare?.(page);
  await page.goto(`${world.server.origin}/site/studio.html${hash}`);
  await goTo(page, "More");
}

/** Loads the page again. */
export async function reload(page) {
  await page.reload();
  await goTo(page, "More");
  await settled(page);
}

/** Presses a button, and returns the file that comes, which has its `name`. */
export async function save(page, name = /^Download/) {
  const before = await page.locator("[aria-current=step]").textContent();
  const [download] = await Promise.all([page.waitForEvent("download"), choose(page, name)]);
  await goTo(page, before);
  return Object.assign(readFileSync(await download.path()), { name: download.suggestedFilename() });
}

export const unzip = (zip) =>
  Object.fromEntries(Object.entries(unzipSync(zip)).map(([name, bytes]) => [name, Buffer.from(bytes)]));
export const sources = async (page) => unzip(await save(page, "Save the files that they name"));

/** Runs a line of the shell in a folder of these files, and returns the one of this name. */
export function run(line, files, name) {
  const folder = mkdtempSync(join(tmpdir(), "engrave-"));
  try {
    for (const [name, bytes] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), bytes);
    }
    const PATH = `${dirname(setting("ENGRAVE"))}:${process.env.PATH}`;
    execFileSync("sh", ["-c", line], { cwd: folder, env: { PATH, ENGRAVE_MODELS: "built-in" }, stdio: "pipe" });
    return readFileSync(join(folder, name));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Drags through places that are given in fractions of a picture of this aspect ratio, which fills the easel. */
export async function drag(page, places, { ratio = 1.5, pointer = "mouse" } = {}) {
  const frame = await page.locator("#easel").boundingBox();
  const width = Math.min(frame.width, frame.height * ratio);
  const points = places.map(([x, y]) => ({
    x: frame.x + frame.width / 2 + (x - 0.5) * width,
    y: frame.y + frame.height / 2 + ((y - 0.5) * width) / ratio,
  }));
  const session = await page.context().newCDPSession(page);
  for (const [index, point] of [...points, points.at(-1)].entries()) {
    const phase = index === 0 ? 0 : index < points.length ? 1 : 2;
    await (pointer === "touch"
      ? session.send("Input.dispatchTouchEvent", {
          type: ["touchStart", "touchMove", "touchEnd"][phase],
          touchPoints: phase < 2 ? [point] : [],
        })
      : session.send("Input.dispatchMouseEvent", {
          type: ["mousePressed", "mouseMoved", "mouseReleased"][phase],
          ...point,
          button: "left",
          clickCount: 1,
          pointerType: pointer,
        }));
  }
  await settled(page);
}

/** Runs in the page. While `window.isHolding`, a task of this name waits until `window.letThrough` is called. */
export function holdTask(task) {
  const gate = new Promise((resolve) => (window.letThrough = resolve));
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (order) {
    if (window.isHolding && order.task === task) gate.then(() => postMessage.call(this, order));
    else postMessage.call(this, order);
  };
}

/** One finger or several, each from one place of the page through others, in CSS pixels. */
export async function touch(page, ...paths) {
  const session = await page.context().newCDPSession(page);
  for (const index of paths[0].keys()) {
    const touchPoints = paths.map((path, id) => ({ x: path[index][0], y: path[index][1], id }));
    await session.send("Input.dispatchTouchEvent", { type: index ? "touchMove" : "touchStart", touchPoints });
  }
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await settled(page);
}

/** Checks that the copied command writes the download, among the files that it names; and gives that. */
export async function sameAsCommand(page, files) {
  const [file, line] = [await save(page), await command(page)];
  assert.ok(file.length > 500 && file.equals(run(line, files ?? (await sources(page)), file.name)), line);
  return file;
}

/** A table of peaks. */
export const PEAKS = JSON.stringify(
  { version: 1, layers: [0.3, 0.5, 0.6, 0.8].map((x) => [{ centre: x - 0.5, height: 0.5, left: 1, right: 1 }]) },
  null,
  2,
);
