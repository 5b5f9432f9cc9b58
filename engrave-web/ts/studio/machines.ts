/** Which machines and formats go together. */

import { LASERS } from "./tables.js";
import { beside } from "./wording.js";
import { assetOf, formatOf, formatsOf, given, withSetting, withSettings, type Work } from "./work.js";

/** Each plotter: what its owner calls it, and the format that it takes. */
export const PLOTTERS: Record<string, { label: string; format: string }> = {
  none: { label: "Any, from an SVG", format: "svg" },
  axidraw: { label: "AxiDraw or NextDraw", format: "svg" },
  "grbl-servo": { label: "GRBL with a servo, in G-code", format: "gcode" },
  "grbl-z": { label: "GRBL with a Z axis, in G-code", format: "gcode" },
  hp7475a: { label: "HP 7475A, in HPGL", format: "hpgl" },
  hp7440a: { label: "HP 7440A, in HPGL", format: "hpgl" },
};

/** What a laser's G-code cannot do without, and how each is asked for. */
const FOR_LASER: Record<string, string> = {
  power: "give the power that suits your laser and this material, such as 30%",
  speed: "give the speed that suits your laser and this material, such as 1500mm/min",
};

const isGiven = (work: Work, name: string): boolean => !/^\s*(none)?\s*$/i.test(given(work, "output", name) ?? "");

/** The name of the work's built-in machine, or `none`. */
const machineOf = (work: Work): string => (given(work, "output", "machine") ?? "none").trim().toLowerCase();

/** Whether a built-in machine, or `none`, suits the work's destination. */
export function suits(work: Work, machine: string): boolean {
  return machine === "none" || LASERS.includes(machine) === (work.destination === "laser");
}

/** What must still be given for G-code, as messages. */
function lackingForGcode(work: Work): string[] {
  if (work.destination === "laser")
    return Object.entries(FOR_LASER).flatMap(([name, text]) => (isGiven(work, name) ? [] : [beside(name, text)]));
  const hasMachine = !!assetOf(work, "machine") || PLOTTERS[machineOf(work)]?.format === "gcode";
  return hasMachine ? [] : [beside("machine", "choose the plotter that the G-code is for")];
}

/** What must still be given before the work's file can be written, as messages. */
export const lacking = (work: Work): string[] => (formatOf(work) === "gcode" ? lackingForGcode(work) : []);

/** The work as it can be drawn now: in the usual format, until G-code has all that it needs. */
export function drawable(work: Work): Work {
  return lacking(work).length > 0 ? withSetting(work, "output", "format", undefined) : work;
}

/** The formats that can be written now, and the one that is chosen. */
export function offeredFormats(work: Work): string[] {
  const canBeWritten = (format: string): boolean => format !== "gcode" || lackingForGcode(work).length === 0;
  return formatsOf(work).filter((format) => format === formatOf(work) || canBeWritten(format));
}

/** The work for a plotter, in the format that this takes. */
export function withPlotter(work: Work, machine: string): Work {
  const format = PLOTTERS[machine]?.format;
  return withSettings(work, "output", { machine: machine === "none" ? undefined : machine, format });
}
