/** The work's settings as the part of a link after `#`. `docs/studio.md` describes it. */

import { TABLES } from "./tables.js";
import { describe } from "./wasm.js";
import {
  BLANK,
  given,
  type Part,
  PARTS,
  settingsOf,
  withChoice,
  withColours,
  withSetting,
  withSettings,
  type Work,
} from "./work.js";

const VERSION = "2";
/** What a link of version 1 means where it is silent. */
const VERSION_1 = { cut: "banknote", subject: "all", pen: "0.3mm" };
/** What stands before the name of a template's field. */
const FIELD = "field-";

export function toLink(work: Work): string {
  const link = new URLSearchParams({ v: VERSION });
  if (work.engine !== BLANK.engine) link.set("engine", work.engine);
  if (work.destination !== BLANK.destination) link.set("for", work.destination);
  for (const part of PARTS) {
    for (const name of [...settingsOf(work, part).map(({ name }) => name), ...(part === "output" ? ["format"] : [])]) {
      const text = given(work, part, name);
      if (text !== undefined) link.set(part === "fields" ? FIELD + name : name, text);
    }
  }
  return link.toString();
}

/** A new work of a link's settings, on the uncropped photos of another; and why any setting was left out. */
export function fromLink(hash: string, { photos, current }: Work): [Work, string[]] {
  const link = new URLSearchParams(hash.replace(/^#/, ""));
  const version = link.get("v") ?? "1";
  if (version !== "1" && version !== VERSION) throw new Error("this link was made by a later version of the studio");
  for (const [name, text] of version === "1" ? Object.entries(VERSION_1) : []) {
    if (!link.has(name)) link.set(name, text);
  }
  let work: Work = { ...BLANK, photos: photos.map((photo) => ({ ...photo, options: {}, framing: {} })), current };
  const faults: string[] = [];
  const attempt = (change: () => Work): void => {
    try {
      work = change();
    } catch (cause) {
      faults.push(describe(cause));
    }
  };
  attempt(() => withChoice(work, link.get("engine") ?? work.engine));
  attempt(() => withChoice(work, work.engine, link.get("for") ?? work.destination));
  const pen = link.has("for") ? null : link.get("pen");
  if (pen !== null) link.delete("pen");
  for (const part of PARTS) {
    for (const [name, text] of link) {
      if (partOf(work, name) !== part) continue;
      attempt(() => withSetting(work, part, part === "fields" ? name.slice(FIELD.length) : name, text));
    }
  }
  if (work.engine !== "sheet") work = withColours(work, given(work, "output", "ink"), given(work, "output", "paper"));
  if (pen !== null) attempt(() => withPlotter(work, pen));
  return [work, faults];
}

/** The part of a work that a name in a link belongs to, if any. */
function partOf(work: Work, name: string): Part | undefined {
  const isIn = (table: string): boolean => !!TABLES.get(table)?.some((setting) => setting.name === name);
  if (name.startsWith(FIELD)) return "fields";
  if (isIn(work.engine)) return "engine";
  return isIn("output") || name === "format" ? "output" : undefined;
}

/** A link with a pen and no destination is for the screen and that pen alike, and its bare numbers are pixels. */
function withPlotter(work: Work, pen: string): Work {
  const withUnit = (text: string): string => (/[\d.]$/.test(text.trim()) ? `${text.trim()}px` : text);
  const pitched = withSetting({ ...work, destination: "plotter" }, "engine", "pitch", given(work, "engine", "pitch"));
  const plot = withSettings(pitched, "output", {
    page: "none",
    width: withUnit(given(work, "output", "width") ?? "800"),
    inks: given(work, "output", "inks"),
    pen: withUnit(pen),
  });
  return { ...plot, destination: work.destination };
}
