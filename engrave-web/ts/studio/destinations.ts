/** Where a picture is going, and which of the output's settings matter there. */

import type { Settings } from "./wasm.js";

/** One kind of medium. */
interface Destination {
  /** The first is the usual one. */
  formats: string[];
  /** The settings that it starts from, for a picture and for a sheet, which has a size of its own. */
  picture: Settings;
  sheet: Settings;
  /** The files that it may be given. */
  assets: string[];
}

/** The ink that a picture starts in. */
export const INK = "#161a24";
/** A screen shows a paper of its own. Every other destination has the visitor's stock, which is taken to be white. */
const PAPER = "#fbf8ef";

export const SCREEN: Destination = {
  formats: ["svg", "png"],
  picture: { width: "800", ink: INK, paper: PAPER },
  sheet: { width: "1600" },
  assets: [],
};

export const DESTINATIONS = new Map<string, Destination>([
  ["screen", SCREEN],
  ["print", { formats: ["pdf", "svg", "png"], picture: { width: "150mm", ink: INK }, sheet: {}, assets: ["curve"] }],
  [
    "plotter",
    {
      formats: ["svg", "gcode", "hpgl", "dxf", "pdf", "png"],
      picture: { page: "A4", pen: "0.3mm", ink: INK },
      sheet: { pen: "0.2mm" },
      assets: ["machine"],
    },
  ],
  [
    "laser",
    {
      formats: ["png", "svg", "dxf", "pdf", "gcode"],
      picture: { width: "90mm", material: "wood" },
      sheet: { material: "wood" },
      assets: ["machine", "curve"],
    },
  ],
]);

/** The settings that suit one picture at one destination, and no other: its size, its page and its pitch. */
export const OF_PICTURE = ["width", "height", "scale", "page", "margin", "bleed", "outline", "plot-time", "pitch"];

/** The destinations that a setting matters for, each with the one format that it matters in, if not all. A setting that is not here matters for all. */
const MATTERS: Record<string, string> = {
  scale: "screen:png",
  dpi: "print:png plotter:png laser:png",
  bits: "print:png laser:png",
  ink: "screen print plotter",
  inks: "screen print plotter",
  paper: "screen print plotter",
  "print-paper": "print:pdf print:svg",
  "pdf-x": "print:pdf",
  page: "print plotter laser",
  margin: "print plotter laser",
  bleed: "print",
  outline: "print plotter laser",
  pen: "plotter",
  "plot-time": "plotter",
  machine: "plotter laser:gcode",
  speed: "plotter laser:gcode",
  material: "laser",
  power: "laser:gcode",
  spot: "laser",
  "min-line": "print laser",
  spread: "print laser",
  invert: "laser",
  mirror: "print laser",
  editable: "screen:svg print:pdf print:svg plotter:pdf plotter:svg laser:pdf laser:svg",
};

/** Whether one of the output's settings does anything for an engine, a destination and a format. */
export function matters(name: string, engine: string, destination: string, format: string): boolean {
  if (engine === "ascii") return name === "ink" || name === "paper";
  if (name === "inks" ? engine !== "portrait" && engine !== "sheet" : engine === "sheet" && name === "paper")
    return false;
  return (
    MATTERS[name]?.split(" ").some((where) => where === destination || where === `${destination}:${format}`) ?? true
  );
}
