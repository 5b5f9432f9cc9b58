// What the command writes, as other programs read it.

import assert from "node:assert/strict";
import { test } from "node:test";

import { setting } from "../engrave-web/tests/support/launch.js";
import { dark, gaps, mean, png } from "../engrave-web/tests/support/pixels.js";
import { ROOT } from "../engrave-web/tests/support/server.js";
import { randomTable } from "../engrave-web/tests/support/tables.js";
import { desk } from "./desk.js";

const ENGRAVE = setting("ENGRAVE");
const ENGINES = [
  ["portrait", `${ROOT}photos/portrait.jpg`],
  ["plate", "ship"],
  ["mountains"],
  ["sea"],
  ["wordmark", "Burin"],
];
const MILLIMETRE = 96 / 25.4;

function render({ run, image }, name, dpi) {
  run("rsvg-convert", "--dpi-x", dpi, "--dpi-y", dpi, "-b", "white", name, "-o", "rendered.png");
  return image("rendered.png");
}

for (const engine of ENGINES) {
  test(`vpype reads the pen's ${engine[0]} at its size and finds little travel to save, and the tone holds`, (t) => {
    const here = desk(t);
    const sheet = [...engine, "--width", "152.4mm", "--height", "101.6mm", "--pitch", "1.27mm"];
    here.run(ENGRAVE, ...sheet, "--pen", "0.3mm", "-o", "pen.svg");
    const stat = (...steps) => here.run("vpype", "read", "pen.svg", ...steps, "stat");
    const travel = (text) => Number(/Totals[^]*Pen-up length: ([\d.]+)/.exec(text)[1]);
    const plain = stat();
    const size = /page size: \(([\d.]+), ([\d.]+)/
      .exec(plain)
      .slice(1)
      .map((side) => (side / MILLIMETRE).toFixed(1));
    assert.deepEqual(size, ["152.4", "101.6"]);
    assert.deepEqual(plain.match(/^Layer \d+/gm), engine[0] === "sea" ? ["Layer 1", "Layer 2"] : ["Layer 1"]);
    const saved = 1 - travel(stat("linesort")) / travel(plain);

    here.run(ENGRAVE, ...sheet, "-o", "filled.svg");
    // Squares of ten pitches.
    const most = Math.max(...gaps(render(here, "pen.svg", 400), render(here, "filled.svg", 400), 200));
    t.diagnostic(`linesort saves ${(100 * saved).toFixed(1)}%; tone within ${most.toFixed(3)}`);
    assert.ok(saved < 0.1 && most < 0.05);
  });

  test(`pdftoppm draws the ${engine[0]}'s PDF as librsvg draws its SVG`, (t) => {
    const here = desk(t);
    for (const format of ["svg", "pdf"])
      here.run(ENGRAVE, ...engine, "--width", "3in", "--height", "2in", "-o", `a.${format}`);
    assert.match(here.run("pdfinfo", "a.pdf"), /Page size: +216 x 144 pts/);
    here.run("pdftoppm", "-r", 1200, "-png", "-singlefile", "a.pdf", "pdf");
    const all = gaps(here.image("pdf.png"), render(here, "a.svg", 1200), 120);
    t.diagnostic(`mean ${mean(all).toFixed(3)}, most ${Math.max(...all).toFixed(3)}`);
    assert.ok(Math.max(...all) < 0.05);
  });
}

test("librsvg opens noise at a fine pitch", (t) => {
  const here = desk(t);
  here.put(
    "noise.png",
    png(400, 400, (x, y) => Math.abs(Math.sin(x * 12.99 + y * 78.23) * 43758.5) % 1),
  );
  here.run(ENGRAVE, "portrait", "noise.png", "--pitch", 1, "-o", "a.svg");
  assert.equal(render(here, "a.svg", 96).width, 800);
});

test("glslangValidator takes the shaders of the sea and of random tables", (t) => {
  const here = desk(t);
  const check = (...words) => {
    here.run(ENGRAVE, ...words, "-o", "a.frag");
    assert.doesNotMatch(here.run("glslangValidator", "a.frag"), /ERROR|WARNING/);
  };
  check("sea");
  for (let seed = 1; seed <= 40; seed++) {
    here.put("peaks.json", randomTable(seed));
    check("mountains", "--peaks", "peaks.json");
  }
});

test("librsvg opens merged shapes that take several paths", (t) => {
  const here = desk(t);
  const flags = ["--width", "200mm", "--pitch", "0.19mm", "--brightness", 0.6];
  here.run(ENGRAVE, "portrait", `${ROOT}photos/portrait.jpg`, ...flags, "-o", "a.svg");
  const paths = here.read("a.svg").split(' d="').slice(1);
  const points = paths.flatMap((path) => path.split("m")).map((subpath) => (subpath.match(/\d+/g)?.length ?? 0) / 2);
  assert.ok(paths.length > 1 && paths.length < 5 && points.every((count) => count <= 32_000));
  assert.ok(dark(render(here, "a.svg", 50)) > 0.3);
});

test("with Noto's fonts, a certificate takes a name in each of nine scripts", (t) => {
  const here = desk(t);
  const names = [
    "Ann Lee",
    "Ελένη Παππά",
    "Мария Иванова",
    "سارة علي",
    "שרה כהן",
    "प्रिया शर्मा",
    "สมชาย ใจดี",
    "王小明",
    "김민준",
  ];
  here.put("a.csv", `name\n${names.join("\n")}`);
  here.run(ENGRAVE, "sheet", "--template", "certificate", "--data", "a.csv", "-o", "a.pdf");
  const pages = here.run("pdftotext", "a.pdf", "-").split("\f");
  for (const [page, name] of names.entries()) assert.ok(pages[page].includes(name), pages[page]);
});
