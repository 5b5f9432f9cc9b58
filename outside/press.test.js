// A sheet's PDF, as other programs read it: qpdf for the rules of PDF/X-1a, Poppler for its words and its lines, and ZBar for its codes.

import assert from "node:assert/strict";
import { test } from "node:test";

import { setting } from "../engrave-web/tests/support/launch.js";
import { ROOT } from "../engrave-web/tests/support/server.js";
import { desk } from "./desk.js";

const ENGRAVE = setting("ENGRAVE");
const PHOTO = `${ROOT}photos/portrait.jpg`;
const FONT = `${ROOT}node_modules/dejavu-fonts-ttf/ttf/DejaVuSans.ttf`;
const CARD = `title = "For {name}"
page = { size = "70x40mm", paper = "ivory" }
inks = { Navy = "navy", Gold = "rgb(200 150 40 / 60%)" }
fields = { name = "Ada", code = "a" }
item = [
  { type = "ornament", kind = "ground", accent = "Gold", weight = 0.2 },
  { type = "text", text = "{name}", box = [3, 3, 40, 12], lines = 1 },
  { type = "text", text = "On an arc", box = [3, 22, 40, 6], arc = 50, capitals = true, tracking = 0.3 },
  { type = "qr", text = "{code}", box = [45, 8, 24, 24] },
  { type = "text", text = "The back", page = 2 },
]`;

/** Each rule of PDF/X-1a:2001 that a file breaks. */
function faultsOf(here, name) {
  here.run("qpdf", "--check", name);
  const json = JSON.parse(here.run("qpdf", "--json", "--json-stream-data=inline", name));
  const [{ pdfversion }, objects] = json.qpdf;
  const follow = (value) => {
    const object = typeof value === "string" ? objects[`obj:${value}`] : undefined;
    return object ? (object.value ?? object.stream.dict) : value;
  };
  const trailer = objects.trailer.value;
  const [catalog, info] = [follow(trailer["/Root"]), follow(trailer["/Info"]) ?? {}];
  const intents = (follow(catalog["/OutputIntents"]) ?? []).map(follow).filter((own) => own["/S"] === "/GTS_PDFX");
  const pages = json.pages.map(({ object }) => follow(object));
  const holds = (outer, inner) =>
    [0, 1].every((side) => outer[side] <= inner[side] && outer[side + 2] >= inner[side + 2]);
  const isNested = (page) => {
    const bleed = page["/BleedBox"] ?? page["/MediaBox"];
    return page["/TrimBox"] && !page["/ArtBox"] && holds(page["/MediaBox"], bleed) && holds(bleed, page["/TrimBox"]);
  };
  const dictionaries = JSON.stringify(Object.values(objects).map((own) => own.value ?? own.stream.dict));
  const streams = Object.values(objects).flatMap(({ stream }) => (stream ? [atob(stream.data)] : []));
  const operators = new Set(
    streams.flatMap((text) => text.replace(/\(.*\)|<.*>/g, "").match(/(?<=\s|^)[a-z]{1,3}(?=\s|$)/gi) ?? []),
  );
  const fonts = Object.values(objects).filter(({ value }) => value?.["/Type"] === "/Font");
  const rules = {
    version: pdfversion <= "1.3",
    conformance: info["/GTS_PDFXVersion"] === "u:PDF/X-1:2001" && info["/GTS_PDFXConformance"] === "u:PDF/X-1a:2001",
    info: ["/Title", "/CreationDate", "/ModDate"].every((key) => info[key]?.length > 2),
    trapped: ["/True", "/False"].includes(info["/Trapped"]),
    identifier: trailer["/ID"]?.length === 2,
    unencrypted: !trailer["/Encrypt"],
    intent: intents.length === 1 && intents[0]["/OutputConditionIdentifier"] && intents[0]["/RegistryName"],
    boxes: pages.every(isNested),
    colour:
      !/"\/(DeviceRGB|CalRGB|CalGray|Lab|ICCBased)"/.test(dictionaries) && !operators.has("rg") && !operators.has("RG"),
    transparency: !/"\/(ca|CA|BM|SMask|Group)"/.test(dictionaries),
    features: !/"\/(OCProperties|UserUnit|TR|TR2|HTP|Annots|AA|OpenAction|JavaScript|LZWDecode|OPI|Ref|PS)"/.test(
      dictionaries,
    ),
    fonts: fonts.every(({ value }) => value["/Subtype"] === "/Type3" && value["/CharProcs"]),
  };
  assert.ok(pages.length > 0 && operators.has("f"));
  return Object.keys(rules).filter((rule) => !rules[rule]);
}

test("each kind of file keeps the rules of PDF/X-1a, which a plain PDF breaks", (t) => {
  const here = desk(t);
  here.put("card.toml", CARD);
  const portrait = ["portrait", PHOTO, "--cut", "rows", "--subject", "all", "--width", "30mm"];
  for (const job of [
    ["sheet", "card.toml", "--print-paper"],
    ["sheet", "card.toml", "--copies", 3, "--page", "A5", "--bleed", "3mm", "--outline"],
    ["portrait", PHOTO, "--cut", "banknote", "--subject", "all", "--width", "30mm", "--inks", "teal,crimson"],
    [...portrait, "--ink", "gold", "--paper", "navy", "--print-paper", "--bleed", "2mm"],
    portrait,
  ]) {
    here.run(ENGRAVE, ...job, "--pdf-x", "fogra51", "-o", "x.pdf");
    assert.deepEqual(faultsOf(here, "x.pdf"), [], job.join(" "));
    assert.match(here.read("x.pdf"), /\(FOGRA51\)/);
  }
  here.run(ENGRAVE, "sheet", "card.toml", "--print-paper", "-o", "plain.pdf");
  const broken = [
    "version",
    "conformance",
    "info",
    "trapped",
    "identifier",
    "intent",
    "boxes",
    "colour",
    "transparency",
  ];
  assert.deepEqual(faultsOf(here, "plain.pdf"), broken);
});

test("a line that is too fine for a press is raised to 0.07 mm, at the same tone", (t) => {
  const here = desk(t);
  const DPI = 4000;
  const measure = (...flags) => {
    here.run(
      ENGRAVE,
      "portrait",
      PHOTO,
      "--cut",
      "rows",
      "--subject",
      "all",
      "--width",
      "12mm",
      "--pitch",
      "0.4mm",
      "--brightness",
      2.5,
      ...flags,
      "-o",
      "a.pdf",
    );
    here.run("pdftocairo", "-png", "-r", DPI, "-singlefile", "a.pdf", "a");
    const { width, height, data } = here.image("a.png");
    // A viewer shows the black of a press as a dark grey.
    const solid = 255 - data.reduce((least, value, at) => (at % 4 === 0 ? Math.min(least, value) : least));
    // The length of the upright run of ink that each pixel is in, in millimetres.
    const runs = new Float32Array(width * height);
    let ink = 0;
    for (let x = 0; x < width; x++) {
      for (let y = 0, top = 0, run = 0; y < height; y++) {
        const own = (255 - data[4 * (y * width + x)]) / solid;
        for (let row = top; own === 0 && row < y; row++) runs[row * width + x] = (25.4 * run) / DPI;
        [top, run] = own === 0 ? [y + 1, 0] : [top, run + own];
        ink += own;
      }
    }
    // The round end of a dash is narrower than its body, which is within a few pixels.
    const isFine = (run, at) => run > 0 && runs.subarray(Math.max(at - 6, 0), at + 7).every((near) => near < 0.053);
    return { ink, fine: runs.filter(isFine).length / runs.filter((run) => run > 0).length };
  };
  const [plain, press] = [measure(), measure("--pdf-x")];
  assert.ok(plain.fine > 0.1 && press.fine < 0.02, `${plain.fine}, ${press.fine}`);
  assert.ok(Math.abs(press.ink / plain.ink - 1) < 0.03, `${press.ink / plain.ink}`);
});

test("each row's name can be copied from its PDF, and its code can be read, in dark ink and in light", (t) => {
  const here = desk(t);
  const names = ["Zoë O’Brien (1)", "Ελένη Παππά", "Мария Ivanova", "سلام علي", "שרה כהן"];
  here.put("card.toml", CARD);
  here.put("a.csv", `name,code\n${names.map((name, row) => `${name},https://example.org/é${row}`).join("\n")}`);
  for (const flags of [["--pdf-x"], ["--ink", "white", "--paper", "black", "--print-paper"]]) {
    here.run(ENGRAVE, "sheet", "card.toml", "--data", "a.csv", "--font", FONT, ...flags, "-o", "{serial}.pdf");
    for (const [row, name] of names.entries()) {
      const file = `00000${row + 1}.pdf`;
      const lines = here
        .run("pdftotext", file, "-")
        .replace(/[\u202a-\u202e]/g, "")
        .split(/[\n\f]+/);
      assert.deepEqual(lines, [name, "ON AN ARC", "The back", ""]);
      here.run("pdftoppm", "-png", "-r", 150, "-singlefile", file, "a");
      assert.equal(here.run("zbarimg", "--quiet", "--raw", "--nodbus", "a.png"), `https://example.org/é${row}\n`);
    }
  }
});
