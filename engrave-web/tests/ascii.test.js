/* global run, calls */
import assert from "node:assert/strict";
import { test } from "node:test";

import { open, shot, show, world } from "./support/harness.js";
import { engrave } from "./support/launch.js";
import { correlation, dark, gaps, png, tones } from "./support/pixels.js";

const CUT_OUT = 'src="/photos/portrait-cutout.webp"';
/** 84 columns, and 56 rows of the cut-out. */
const SIZE = "#it{width:399px}";
const ascii = (attributes) => `<engrave-ascii id="it" ${attributes}></engrave-ascii>`;
const black = () => (
  world.server.put(
    "/black.png",
    png(8, 8, () => 0),
  ),
  'src="/black.png"'
);

/** Runs in the page: frames come only from `run`, and `calls` has what the last one drew. */
function takeOver() {
  let [due, now] = [undefined, 0];
  window.requestAnimationFrame = (callback) => ((due = callback), 1);
  window.cancelAnimationFrame = () => (due = undefined);
  window.calls = [];
  for (const name of ["fillText", "drawImage", "clearRect", "putImageData"]) {
    spy(CanvasRenderingContext2D.prototype, name, (args, _result, context) => {
      calls.push({
        name,
        args,
        alpha: context.globalAlpha,
        scale: context.getTransform().a,
        width: name === "fillText" && context.measureText(args[0]).width,
      });
    });
  }
  /** Plays up to so many seconds, and returns what `look` makes of each frame that was asked for. */
  window.run = (seconds, look = () => 0, rate = 30) => {
    const seen = [];
    while (due && seen.length < Math.round(seconds * rate)) {
      const callback = due;
      [due, window.calls] = [undefined, []];
      callback((now += 1000 / rate));
      seen.push(look());
    }
    return seen;
  };
  window.pixels = () =>
    ((canvas) => canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height))(
      it.shadowRoot.querySelector("canvas"),
    );
  window.share = () => Number(it.shadowRoot.querySelector("button").style.getPropertyValue("--share"));
}

async function staged(t, body, { css = "", ...options } = {}) {
  const page = await show(t, body, {
    still: false,
    css: SIZE + css,
    viewport: { width: 640, height: 560 },
    prepare: (page) => page.addInitScript(takeOver),
    ...options,
  });
  await page.evaluate(() => settle());
  return page;
}

const play = (page, seconds) => page.evaluate((seconds) => run(seconds).length, seconds);
const share = (page) => page.evaluate(() => window.share());

test("the intro makes at most six text calls a row, and ends at rest on the still photo", async (t) => {
  const page = await staged(t, ascii(CUT_OUT));
  const frames = await page.evaluate(() =>
    run(9, () => {
      const rows = Object.values(
        Object.groupBy(
          calls.filter((call) => call.name === "fillText"),
          (call) => call.args[2],
        ),
      );
      return { most: Math.max(0, ...rows.map((row) => row.length)), all: calls.length, share: window.share() };
    }),
  );
  const [most, all] = ["most", "all"].map((name) => Math.max(...frames.map((frame) => frame[name])));
  t.diagnostic(`${frames.length} frames; at most ${most} text calls a row and ${all} calls a frame`);
  assert.ok(most >= 5 && most <= 6 && all <= 56 * 6);
  assert.ok(frames.filter((frame) => frame.all === 0 && frame.share === 0).length >= 15, "there is no hold");
  assert.ok(frames.every((frame, i) => i === 0 || frame.share >= frames[i - 1].share) && frames.at(-1).share === 1);
  assert.ok(frames.length < 6 * 30 && (await play(page, 1)) === 0);

  const still = await shot(await show(t, ascii(CUT_OUT), { css: SIZE, viewport: { width: 640, height: 560 } }));
  assert.ok(gaps(await shot(page), still, 1).every((gap) => gap < 0.01));
  const photo = await shot(await open(t, `<img id="it" ${CUT_OUT}>`, { css: `${SIZE}img{display:block}` }));
  assert.ok(
    tones(photo, 8).every(
      (tone, i) => Math.abs(tone - dark(still, [8 * (i % 49), 8 * Math.floor(i / 49), 8, 8])) < 0.03,
    ),
  );
});

test("no frame of the develop shows squares", async (t) => {
  // With no characters on a black photo, alpha is the mask itself.
  const page = await staged(t, ascii(`${black()} ramp=" "`));
  await play(page, 2.3);
  const frames = await page.evaluate(() =>
    run(
      9,
      () => {
        const { data, width } = window.pixels();
        let [step, partial] = [0, 0];
        for (let i = 4 * width + 7; i < data.length; i += 4) {
          step = Math.max(
            step,
            Math.abs(data[i] - data[i - 4 * width]),
            (i - 3) % (4 * width) ? Math.abs(data[i] - data[i - 4]) : 0,
          );
          partial += data[i] > 25 && data[i] < 230;
        }
        return { step, partial };
      },
      15,
    ),
  );
  const step = Math.max(...frames.map((frame) => frame.step));
  t.diagnostic(`the hardest step between two pixels is ${step} of 255`);
  assert.ok(step <= 5 && frames.filter((frame) => frame.partial > 10_000).length > 15);
});

test("the face reads in both themes, in the command's characters", async (t) => {
  const photo = await shot(await open(t, `<img id="it" ${CUT_OUT}>`, { css: SIZE }));
  const face = (image) =>
    Array.from({ length: 12 * 16 }, (_, i) => dark(image, [147 + 9 * (i % 12), 121 + 8 * Math.floor(i / 12), 9, 8]));
  for (const [theme, css] of [
    ["light", ""],
    ["dark", "body{color:#fff;background:#000}"],
  ]) {
    const page = await staged(t, ascii(`${CUT_OUT} view="ascii"`), { css, still: true });
    const likeness = correlation(face(await shot(page)), face(photo));
    t.diagnostic(`${theme}: ${likeness.toFixed(2)}`);
    assert.ok(likeness > 0.65);

    const drawn = await page.evaluate(() => {
      const rows = Array.from({ length: 56 }, () => Array(84).fill(" "));
      for (const {
        args: [text, x, y],
        scale,
      } of calls.filter((call) => call.name === "fillText")) {
        [...text].forEach(
          (character, i) =>
            character !== " " && (rows[Math.floor((y * 56) / 456)][Math.round((x * scale) / 4.75) + i] = character),
        );
      }
      return rows.flat();
    });
    const lines = String(
      engrave("txt", "ascii", "--subject", "all", "photos/portrait-cutout.webp", "--cell", 1.7, "--theme", theme),
    ).split("\n");
    const off = drawn.map((character, i) =>
      Math.abs(" .-:;*+x#%@".indexOf(character) - " .-:;*+x#%@".indexOf(lines[Math.floor(i / 84)][i % 84] ?? " ")),
    );
    assert.ok(off.filter((steps) => steps > 1).length < 0.02 * off.length);
  }
});

test("the grid never drifts, whatever the font, the ramp or the ratio", async (t) => {
  const cases = [
    ["monospace", "|", 1],
    ["'DejaVu Sans Mono'", "|", 1.25],
    ["sans-serif", "|", 2],
    ["serif", "|", 2],
    ["monospace", "⁞", 2],
  ];
  for (const [font, ramp, ratio] of cases) {
    const page = await show(t, ascii(`${black()} view="ascii" ramp="${ramp}"`), {
      ratio,
      css: `#it{width:400px;--engrave-font:${font}}`,
    });
    const image = await shot(page);
    // Where the ink lies within its cells, on average over twelve of them.
    const phase = (first) => {
      const [cell, sums] = [image.width / 84, [0, 0]];
      for (let x = Math.round(first * cell); x < Math.round((first + 12) * cell); x++) {
        [Math.cos, Math.sin].forEach(
          (wave, i) => (sums[i] += dark(image, [x, 0, 1, 300]) * wave((2 * Math.PI * (x + 0.5)) / cell)),
        );
      }
      assert.ok(Math.hypot(...sums) > 0.5, `${font} has no columns`);
      return Math.atan2(-sums[1], -sums[0]) / (2 * Math.PI);
    };
    for (const first of [18, 36, 54, 72]) assert.ok(Math.abs(phase(first) - phase(0)) < 0.08, `${font} at ${first}`);
  }
});

test("ligatures are off", async (t) => {
  const page = await show(t, ascii(CUT_OUT));
  const settings = await page.evaluate(() =>
    ((context) => [context.textRendering, parseFloat(context.letterSpacing) > 0])(
      it.shadowRoot.querySelector("canvas").getContext("2d"),
    ),
  );
  assert.deepEqual(settings, ["optimizeSpeed", true]);
});

test("the lens repaints only its own cells, rests with the pointer, and leaves no trace", async (t) => {
  const page = await staged(t, ascii(black()), { ratio: 1.5 });
  await play(page, 9);
  const before = await shot(page);
  await page.mouse.move(60, 200);
  const [area] = await page.evaluate(() =>
    run(1, () =>
      calls.filter((call) => call.name === "clearRect").reduce((sum, { args }) => sum + args[2] * args[3], 0),
    ),
  );
  assert.ok(area > 0 && area < 0.2 * 599 ** 2);
  assert.equal(await play(page, 1), 0);
  await page.mouse.move(340, 200);
  await play(page, 1 / 30);
  const trail = await shot(page);
  for (let x = 90; x < 500; x += 20)
    assert.ok(((tone) => tone > 0.1 && tone < 0.7)(dark(trail, [x, 285, 20, 30])), `broken at ${x}`);
  await page.mouse.move(600, 200);
  assert.ok([12, 13, 14].includes(await play(page, 1)));
  assert.ok((await shot(page)).data.equals(before.data));
});

test("patches add up to the picture that is painted whole", async (t) => {
  const options = { ratio: 1.5, css: "#it{--engrave-paper:#fed}" };
  const page = await staged(t, ascii(`${CUT_OUT} view="ascii"`), options);
  await page.mouse.move(200, 150);
  await play(page, 3);
  await page.mouse.move(600, 150);
  await play(page, 1);
  const whole = await shot(await staged(t, ascii(`${CUT_OUT} view="ascii"`), { ...options, still: true }));
  assert.ok(gaps(await shot(page), whole, 3).every((gap) => gap < 0.03));
  // The paper fills the silhouette, and nothing else.
  assert.ok(
    dark(whole, [0, 0, 90, 90], 2) === 0 &&
      dark(whole, [250, 250, 90, 90], 2) > dark(whole, [250, 250, 90, 90], 0) + 0.08,
  );
});

test("a tap sends out one ring", async (t) => {
  const page = await staged(t, ascii(black()), { hasTouch: true });
  await play(page, 9);
  await page.touchscreen.tap(200, 200);
  await play(page, 0.37);
  const image = await shot(page);
  const isOpen = Array.from({ length: 39 }, (_, i) => dark(image, [10 * i, 190, 10, 20]) < 0.7);
  assert.deepEqual(
    isOpen.filter((value, i) => value !== isOpen[i - 1]),
    [false, true, false, true, false],
  );
  assert.ok((await play(page, 3)) < 40 && (await share(page)) === 1);
});

test("the switch is a keyboard control under the picture, whose dot follows the wave", async (t) => {
  const page = await staged(t, ascii(black()));
  await play(page, 9);
  const control = page.getByRole("switch");
  const dot = async () => {
    const [image, track] = [await shot(page), await page.locator("b").boundingBox()];
    const xs = Array.from({ length: 48 }, (_, x) => x).filter(
      (x) => dark(image, [Math.round(track.x) + x, Math.round(track.y) - 2, 1, 1]) > 0.5,
    );
    return ((xs[0] + xs.at(-1) + 1) / 2 - 4) / 40;
  };
  assert.ok((await control.isChecked()) && (await control.boundingBox()).y >= 399);
  await page.keyboard.press("Tab");
  await page.keyboard.press("Space");
  await play(page, 0.5);
  const image = await shot(page);
  assert.ok(
    !(await control.isChecked()) && dark(image, [180, 140, 40, 40]) < 0.6 && dark(image, [0, 360, 30, 30]) > 0.9,
  );
  const alpha = await share(page);
  assert.ok(alpha > 0.2 && alpha < 0.8 && Math.abs((await dot()) - alpha) < 0.05);
  assert.ok((await play(page, 3)) < 20 && (await share(page)) === 0);
  await page.keyboard.press("Enter");
  await play(page, 3);
  assert.ok((await control.isChecked()) && (await dot()) > 0.95);
});

test("under reduced motion there is no lens, and the switch works at once", async (t) => {
  const page = await staged(t, ascii(black()), { still: true });
  await page.mouse.move(200, 200);
  assert.deepEqual([await play(page, 1), await share(page)], [0, 1]);
  await page.getByRole("switch").click();
  assert.deepEqual([await play(page, 1), await share(page)], [1, 0]);
});

test("in a link it answers the link's focus and hover, and has its switch back when moved out", async (t) => {
  const page = await staged(t, `<a href="#">${ascii(black())}Caption</a>`, { still: true, css: "a{display:block}" });
  const after = async (action) => (await action, await play(page, 1), share(page));
  assert.equal(await after(page.keyboard.press("Tab")), 0);
  assert.equal(await after(page.evaluate(() => document.activeElement.blur())), 1);
  assert.equal(await after(page.mouse.move(500, 440)), 0);
  assert.equal(await after(page.mouse.move(500, 550)), 1);
  await page.evaluate(() => document.body.append(it));
  assert.equal(await after(page.getByRole("switch").click()), 0);
});

test("the intro keeps to a CSS animation's clock, or if late plays whole and faster", async (t) => {
  const css = "@keyframes rise{to{opacity:0}}h1{animation:rise 99s}";
  const startedAgo = async (ms) => {
    const page = await staged(t, `${ascii(`${black()} clock="h1"`)}<h1>Hello</h1>`, { css });
    // Within one task the document's clock stands still, so only this moves the animation.
    return page.evaluate((ms) => {
      const [animation] = document.getAnimations();
      animation.startTime = document.timeline.currentTime - ms;
      return run(9, () => ((animation.startTime -= 100), window.share()));
    }, ms);
  };
  // The intro lasts 4.8 seconds: 48 steps of this clock, or 144 frames by itself.
  assert.ok(Math.abs((await startedAgo(100)).length - 48) <= 2);
  const late = await startedAgo(3500);
  assert.ok(late.length > 90 && late.length < 115 && late[45] === 0, `${late.length} frames`);
});

test("faults are named, and the fallback stays with no switch", async (t) => {
  const faults = [
    [`${CUT_OUT} ramp=" .日"`, /日 \(U\+65E5\)/],
    [`${CUT_OUT} ramp=""`, /ramp .* empty/],
    [`${CUT_OUT} clock="[["`, /clock must be/],
    ['src="/none.png"', /404/],
  ];
  for (const [attributes, message] of faults) {
    const page = await open(t, `<engrave-ascii id="it" ${attributes}>Fallback</engrave-ascii>`);
    assert.match(await page.evaluate(() => it.ready.catch(String)), message);
    assert.deepEqual([await page.getByText("Fallback").isVisible(), await page.getByRole("switch").count()], [true, 0]);
  }
});

test("pixels and canvases are sources too", async (t) => {
  const page = await open(t, ascii(""));
  for (const kind of ["pixels", "canvas"]) {
    await page.evaluate((kind) => {
      const context = new OffscreenCanvas(40, 20).getContext("2d");
      context.fillRect(kind === "pixels" ? 0 : 20, 0, 20, 20);
      it.source = kind === "pixels" ? context.getImageData(0, 0, 40, 20) : context.canvas;
      return it.ready;
    }, kind);
    const image = await shot(page);
    assert.deepEqual(
      [20, 180].map((x) => dark(image, [x, 10, 100, 140])),
      kind === "pixels" ? [1, 0] : [0, 1],
    );
  }
});

test("the command's HTML and SVG keep a circle round", async (t) => {
  const disc = png(200, 200, (x, y) => [0, 0, 0, Math.hypot(x - 99.5, y - 99.5) < 90 ? 255 : 0]);
  for (const format of ["html", "svg"]) {
    const page = await open(t, "");
    world.server.put(`/disc.${format}`, engrave(format, "ascii", disc), {
      "Content-Security-Policy": "style-src 'unsafe-inline'",
    });
    await page.goto(`${world.server.origin}/disc.${format}`);
    const image = await shot(page, format === "html" ? "pre" : "svg");
    const span = (length, strip) =>
      ((inked) => inked.lastIndexOf(true) - inked.indexOf(true))(
        Array.from({ length }, (_, i) => dark(image, strip(i)) > 0),
      );
    const ratio = span(image.width, (x) => [x, 0, 1, image.height]) / span(image.height, (y) => [0, y, image.width, 1]);
    assert.ok(Math.abs(ratio - 1) < 0.03, `${format}: ${ratio}`);
  }
});

test("view wins over the switch when it is set again, and --engrave-font is followed", async (t) => {
  const page = await show(t, ascii(`${black()} view="ascii"`));
  const typed = await shot(page);
  await page.getByRole("switch").click();
  await page.evaluate(() => (it.setAttribute("view", "ascii"), it.ready));
  assert.equal(await page.getByRole("switch").isChecked(), false);
  await page.evaluate(() => (document.body.style.setProperty("--engrave-font", "serif"), settle()));
  assert.ok(Math.abs(dark(await shot(page)) - dark(typed)) > 0.01);
});

test("a finely striped photo is an even grey", async (t) => {
  world.server.put(
    "/stripes.png",
    png(2000, 400, (x) => Number(x % 5 < 2)),
  );
  const image = await shot(await show(t, ascii('src="/stripes.png"'), { css: "#it{width:197px}" }));
  for (let x = 2; x < 195; x++) assert.ok(Math.abs(dark(image, [x, 5, 1, 20]) - 0.6) < 0.05, `column ${x}`);
});

test("a crop gives its shape, and shows that part as a photo and in characters", async (t) => {
  world.server.put(
    "/halves.png",
    png(200, 100, (x, y) => (x < 100 ? 0.5 : Number(y < 50))),
  );
  for (const view of ["photo", "ascii"]) {
    const picture = await shot(await show(t, ascii(`src="/halves.png" crop="0.5,0,0.5,1" view="${view}"`)));
    const [top, foot] = [20, 180].map((y) => dark(picture, [20, y, 280, 100]));
    assert.ok(picture.height >= 320 && top < 0.05 && foot > 0.2, `${view}: ${[picture.height, top, foot]}`);
  }
});
