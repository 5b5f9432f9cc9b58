// The site and each tag, in Firefox and in WebKitGTK.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, before, describe, test } from "node:test";
import { unzipSync } from "fflate";
import puppeteer from "puppeteer-core";

import { ELEMENTS } from "../engrave-web/tests/support/elements.js";
import { engrave, setting } from "../engrave-web/tests/support/launch.js";
import { png } from "../engrave-web/tests/support/pixels.js";
import { ROOT, serve } from "../engrave-web/tests/support/server.js";
import { checkSite, drawAll } from "../engrave-web/tests/support/site.js";
import { launchWebKit } from "./webdriver.js";

const FIREFOX = {
  browser: "firefox",
  executablePath: setting("ENGRAVE_FIREFOX"),
  extraPrefsFirefox: { "ui.prefersReducedMotion": 1, "webgl.force-enabled": true },
};

async function launchFirefox() {
  const browser = await puppeteer.launch(FIREFOX);
  const page = await browser.newPage();
  return {
    version: await browser.version(),
    goto: (url) => page.goto(url),
    evaluate: (...args) => page.evaluate(...args),
    close: () => browser.close(),
  };
}

/** Runs in the page. The mean of one channel in each of so many columns of an element's picture. */
async function columns(count, channel) {
  const element = document.querySelector("#it");
  await customElements.whenDefined(element.localName);
  await element.ready;
  // Out of sight, WebGL leaves its picture where it can be read.
  element.style.translate = "0 -9000px";
  await new Promise((resolve) => setTimeout(resolve, 400));
  const canvas = element.shadowRoot.querySelector("canvas");
  const { data, width, height } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  const sums = Array(count).fill(0);
  for (let i = 0; i < width * height; i++) sums[Math.floor(((i % width) * count) / width)] += data[4 * i + channel];
  element.style.translate = "";
  return sums.map((sum) => (sum * count) / (255 * width * height));
}

/** Runs in the studio. Drops a photo if one is given, and presses buttons. Returns the files that come, in base 64. */
async function useStudio(photo, names) {
  const settled = async () => {
    do await new Promise((resolve) => setTimeout(resolve, 200));
    while (document.querySelector("[aria-busy=true], progress"));
  };
  const files = [];
  // WebDriver has no way to a download, so each is taken as it leaves the page.
  const address = URL.createObjectURL;
  URL.createObjectURL = (blob) => (files.push(blob), address(blob));
  HTMLAnchorElement.prototype.click = () => {};
  await settled();
  if (photo) {
    const transfer = new DataTransfer();
    transfer.items.add(new File([await (await fetch(photo)).blob()], "me.jpg"));
    dispatchEvent(Object.assign(new Event("drop"), { dataTransfer: transfer }));
    await settled();
  }
  for (const name of names) {
    const format = document.querySelector("[aria-label=Format]");
    if (name === "HPGL") Object.assign(format, { value: "hpgl" }).dispatchEvent(new Event("change"));
    else [...document.querySelectorAll("button")].find((button) => button.textContent === name).click();
    await settled();
  }
  const proof = document.querySelector("#proof");
  const [, , , alpha] = proof.getContext("2d").getImageData(proof.width / 2, proof.height / 2, 1, 1).data;
  if (alpha < 255) throw new Error(`there is no proof: ${document.querySelector("#notices").textContent}`);
  const encoded = async (blob) =>
    btoa(Array.from(new Uint8Array(await blob.arrayBuffer()), (byte) => String.fromCharCode(byte)).join(""));
  return Promise.all(files.map(encoded));
}

checkSite("Firefox", FIREFOX);

for (const [name, launch] of [
  ["Firefox", launchFirefox],
  ["WebKit", launchWebKit],
]) {
  describe(name, () => {
    let page, server;
    before(async () => ([page, server] = await Promise.all([launch(), serve()])));
    after(async () => {
      await page.close();
      server.close();
    });

    let pages = 0;
    async function open(body, css = "") {
      server.put(`/${++pages}.css`, css);
      server.put(
        `/${pages}.html`,
        `<!doctype html><html class="engrave-paused"><meta charset="utf-8"><link rel="stylesheet" href="${pages}.css">
        <script type="module" src="/engrave-web/index.js"></script>${body}`,
      );
      await page.goto(`${server.origin}/${pages}.html`);
    }

    test("every picture of the site is drawn", async (t) => {
      t.diagnostic(page.version);
      for (const [file, count] of [
        ["index", 23],
        ["studio", 0],
        ["404", 1],
      ]) {
        await page.goto(`${server.origin}/site/${file}.html`);
        assert.equal(await page.evaluate(drawAll), count);
      }
    });

    for (const { tag, attributes = "" } of ELEMENTS) {
      test(`${tag} has ink in a flex row, and an equal share of a grid`, async () => {
        const it = `<${tag} id="it" ${attributes}></${tag}>`;
        await open(`<div>${it}<p>Words</p></div>`, "div{display:flex;width:500px}p{height:700px;margin:0}");
        const [ink] = await page.evaluate(columns, 1, 3);
        const paths = await page.evaluate(
          () => document.querySelector("#it").shadowRoot.querySelectorAll("path").length,
        );
        assert.ok(ink > 0.01 || paths > 0, `${ink}`);
        const widths = await page.evaluate(() => {
          const box = document.querySelector("div");
          Object.assign(box.style, { display: "grid", gridTemplateColumns: "1fr 1fr" });
          return [...box.children].map((cell) => cell.offsetWidth);
        });
        assert.deepEqual(widths, [250, 250]);
      });
    }

    test("the models run in a worker, and frame the sitter", async () => {
      await open(
        '<engrave-portrait id="it" src="/photos/portrait.jpg" cut="burin" frame="head" background="none"></engrave-portrait>',
        "#it{width:300px;height:150px}",
      );
      const [left, , middle, , right] = await page.evaluate(columns, 5, 3);
      assert.ok(middle > 0.25 && Math.max(left, right) < 0.03, `${left}, ${middle}, ${right}`);
    });

    test("the studio gives a photo's plot as the command does, and again after a reload", async () => {
      const use = async (...args) => {
        await page.goto(`${server.origin}/site/404.html`);
        await page.goto(`${server.origin}/site/studio.html`);
        return (await page.evaluate(useStudio, ...args)).map((text) => Buffer.from(text, "base64"));
      };
      const [plot, project] = await use("/photos/astronaut.jpg", [
        "Picture",
        "Head and shoulders",
        "Ruled",
        "Oval",
        "Output",
        "Plotter",
        "HPGL",
        "Download",
        "More",
        "Save the project",
      ]);
      const [, analysis] = Object.entries(unzipSync(project)).find(([name]) => name.endsWith(".found"));
      const flags =
        "--frame bust --background ruled --vignette 0.3 --page A4 --pen 0.3mm --ink #161a24 --paper #fbf8ef".split(" ");
      assert.ok(
        plot.equals(engrave("hpgl", "portrait", "photos/astronaut.jpg", "--analysis", Buffer.from(analysis), ...flags)),
      );
      assert.ok(plot.equals((await use(null, ["Download"]))[0]));
    });

    test("a word that runs both ways is whole", async () => {
      const aspect = async (text) => {
        await open(`<engrave-wordmark id="it" text="${text}"></engrave-wordmark>`, "#it{font:bold 16px 'DejaVu Sans'}");
        await page.evaluate(columns, 1, 3);
        return page.evaluate(() => ((it) => it.offsetWidth / it.offsetHeight)(document.querySelector("#it")));
      };
      // Forced to run one way, the same letters are as wide.
      for (const [mixed, plain] of [
        ["שלום abc", "\u202dםולש abc"],
        ["مرحبا 2024", "\u202d2024 \ufe8e\ufe92\ufea3\ufeae\ufee3"],
      ]) {
        const [found, expected] = [await aspect(mixed), await aspect(plain)];
        assert.ok(expected > 2.5 && Math.abs(found / expected - 1) < 0.05, `${found} for ${expected}`);
      }
    });

    test("a finely striped photo is an even grey", async () => {
      server.put(
        "/stripes.png",
        png(4000, 3000, (x) => Number(x % 5 < 2)),
      );
      await open('<engrave-ascii id="it" src="/stripes.png"></engrave-ascii>', "#it{width:397px}");
      const greys = await page.evaluate(columns, 397, 0);
      assert.ok(
        greys.slice(2, -2).every((grey) => Math.abs(grey - 0.4) < 0.05),
        `${Math.min(...greys)} to ${Math.max(...greys)}`,
      );
    });

    test("characters are set again when their font comes late", async () => {
      let release;
      server.put("/late.woff2", new Promise((resolve) => (release = resolve)));
      await open(
        '<engrave-ascii id="it" view="ascii" src="/photos/portrait.jpg"></engrave-ascii>',
        "@font-face{font-family:Late;src:url(/late.woff2);font-display:swap}#it{width:400px}",
      );
      await page.evaluate(() => document.querySelector("#it").style.setProperty("--engrave-font", "Late, monospace"));
      const [before] = await page.evaluate(columns, 1, 3);
      release(await readFile(`${ROOT}engrave-web/site/fonts/eb-garamond.woff2`));
      await page.evaluate(() => document.fonts.load("9px Late").then(() => null));
      const [after] = await page.evaluate(columns, 1, 3);
      assert.ok(before > 0.02 && Math.abs(after / before - 1) > 0.1, `${before}, then ${after}`);
    });
  });
}
