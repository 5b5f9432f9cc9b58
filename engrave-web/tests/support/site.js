// The checks of the site's pages, for any browser that Puppeteer drives.

import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import axe from "axe-core";
import puppeteer from "puppeteer-core";

import { PATIENCE } from "./launch.js";
import { serve } from "./server.js";

const STOPS = "a[href], button:enabled, select, input:not([hidden], [type=radio]:not(:checked)), [tabindex='0']";

/** Runs in the page before its scripts. Notes where everything lies as soon as it can be shown. */
function prepare(night) {
  localStorage.setItem("engrave-night", night);
  window.layout = () =>
    [...document.querySelectorAll("header *, main > *, section > *, figure > *, form > *, .hero > *, .view > *")].map(
      (element) =>
        `${element.localName} ${element.offsetLeft} ${element.offsetTop} ${element.offsetWidth} ${element.offsetHeight}`,
    );
  window.shifts = [];
  if (PerformanceObserver.supportedEntryTypes.includes("layout-shift")) {
    new PerformanceObserver((list) => window.shifts.push(...list.getEntries().map(({ value }) => value))).observe({
      type: "layout-shift",
    });
  }
}

/** Brings each engraving into view in turn, and waits for its first frame, and for anything that is busy. */
export async function drawAll() {
  const elements = [...document.querySelectorAll("*")].filter(({ localName }) => localName.startsWith("engrave-"));
  for (const element of elements) {
    await customElements.whenDefined(element.localName);
    element.scrollIntoView();
    await element.ready;
  }
  while (document.querySelector("[aria-busy=true]")) await new Promise(requestAnimationFrame);
  scrollTo(0, 0);
  return elements.length;
}

/** Runs in the page. Resolves if the browser gives it no frame for 20 seconds, although it has asked for one. */
async function stall() {
  const after = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds, false));
  while (await Promise.race([new Promise(requestAnimationFrame), after(20_000)])) await after(1000);
}

/** Declares the tests. `options` start the browser, with reduced motion. */
export function checkSite(name, options) {
  describe(`the site in ${name}`, () => {
    let browser, server;
    before(async () => ([browser, server] = await Promise.all([puppeteer.launch(options), serve()])));
    after(async () => {
      await browser.close();
      server.close();
    });

    async function open(t, file, width, night, errors) {
      const page = await browser.newPage();
      page.setDefaultTimeout(PATIENCE);
      t.after(() => page.close());
      page.on("pageerror", (error) => errors.push(String(error)));
      page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
      page.on("response", (response) => response.status() >= 400 && errors.push(response.url()));
      await page.setViewport({ width, height: 720 });
      await page.evaluateOnNewDocument(prepare, night);
      await page.goto(`${server.origin}/site/${file}`);
      return page;
    }

    /** Opens a page, measures it while its engines are held back, and then draws all its engravings. */
    async function openDrawn(t, file, width, night, mayRetry = true) {
      let release;
      server.hold(/\.wasm$/, new Promise((resolve) => (release = resolve)));
      t.after(release);
      const errors = [];
      const page = await open(t, file, width, night, errors);
      const first = await page.evaluate(() => document.fonts.ready.then(() => window.layout()));
      release();
      const drawn = await Promise.race([page.evaluate(drawAll), ...(mayRetry ? [page.evaluate(stall)] : [])]);
      if (drawn !== undefined) return { page, errors, first, drawn };
      // About once in fifty loads of the home page, Chromium's headless shell stops giving frames for good.
      t.diagnostic("the browser stopped giving frames, so the page was opened once more");
      return openDrawn(t, file, width, night, false);
    }

    for (const [file, engravings] of [
      ["index.html", 23],
      ["studio.html", 0],
      ["draw.html", 0],
      ["404.html", 1],
    ]) {
      for (const [width, night] of [
        [360, false],
        [360, true],
        [1440, false],
        [1440, true],
      ]) {
        test(`${file}, ${width} wide, by ${night ? "night" : "day"}`, async (t) => {
          const { page, errors, first, drawn } = await openDrawn(t, file, width, night);
          assert.equal(drawn, engravings);
          assert.deepEqual(await page.evaluate(() => window.layout()), first);
          assert.deepEqual(await page.evaluate(() => window.shifts), []);
          assert.equal(
            await page.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth),
            0,
          );
          assert.equal(
            await page.evaluate(() => getComputedStyle(document.documentElement).colorScheme),
            night ? "dark" : "light",
          );
          assert.deepEqual(errors, []);

          await page.evaluate(axe.source);
          const { violations } = await page.evaluate(() =>
            window.axe.run({ preload: false, resultTypes: ["violations"] }).then(({ violations }) => ({ violations })),
          );
          assert.deepEqual(
            violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html)}`),
            [],
          );

          const count = await page.evaluate((stops) => {
            const own = [...document.querySelectorAll("*")].flatMap((element) => [
              ...(element.shadowRoot?.querySelectorAll(stops) ?? []),
            ]);
            window.unreached = new Set(
              [...document.querySelectorAll(stops), ...own].filter((element) =>
                element.checkVisibility({ visibilityProperty: true }),
              ),
            );
            return window.unreached.size;
          }, STOPS);
          assert.ok(count > 4);
          for (let left = count, presses = 0; left > 0 && presses < count + 4; presses++) {
            await page.keyboard.press("Tab");
            left = await page.evaluate(() => {
              window.unreached.delete(document.activeElement.shadowRoot?.activeElement ?? document.activeElement);
              return window.unreached.size;
            });
          }
          assert.deepEqual(await page.evaluate(() => [...window.unreached].map((element) => element.outerHTML)), []);
        });
      }
    }

    test("the switches work by keyboard, and are remembered", async (t) => {
      const page = await open(t, "404.html", 800, false, []);
      const state = () =>
        page.evaluate(() => [document.documentElement.className, document.documentElement.dataset.theme]);
      for (const id of ["#pause", "#night"]) {
        await page.focus(id);
        await page.keyboard.press("Enter");
      }
      assert.deepEqual(await state(), ["engrave-paused", "dark"]);
      await page.reload();
      assert.equal((await state())[0], "engrave-paused");
      await page.click("#pause");
      assert.equal((await state())[0], "");
    });
  });
}
