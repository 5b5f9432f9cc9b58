/** The work's settings as the part of a link after `#`. `docs/studio.md` describes it. */

import { describe, TABLES } from "./wasm.js";
import { BLANK, given, type Part, settingsOf, withChoice, withSetting, withSettings, type Work } from "./work.js";

const VERSION = "2";
/** What a link of version 1 means where it is silent. */
const VERSION_1 = { cut: "banknote", subject: "all", pen: "0.3mm" };
/** What stands before the name of a template's field. */
const FIELD = "field-";

export function toLink(work: Work): string {
  const link = new URLSearchParams({ v: VERSION });
  if (work.engine !== BLANK.engine) link.set("engine", work.engine);
  if (work.destination !== BLANK.destination) link.set("for", work.destination);
  for (const part of ["engine", "output", "fields"] as const) {
    for (const name of [...settingsOf(work, part).map(({ name }) => name), ...(part === "output" ? ["format"] : [])]) {
      const text = given(work, part, name);
      if (text !== undefined) link.set(part === "fields" ? FIELD + name : name, text);
    }
  }
  return link.toString();
}

/** A link's settings on the photos of some work, and why any of them was left out. */
export function fromLink(hash: string, { photos, current, assets }: Work): [Work, string[]] {
  const link = new URLSearchParams(hash.replace(/^#/, ""));
  const version = link.get("v") ?? "1";
  if (version !== "1" && version !== VERSION) throw new Error("this link was made by a later version of the studio");
  for (const [name, text] of version === "1" ? Object.entries(VERSION_1) : []) {
    if (!link.has(name)) link.set(name, text);
  }
  let work = withSetting({ ...BLANK, photos, current, assets }, "engine", "crop", undefined);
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
  for (const [name, text] of link) {
    const has = (table: string): boolean => !!TABLES.get(table)?.some((setting) => setting.name === name);
    const part: Part | undefined = name.startsWith(FIELD)
      ? "fields"
      : has(work.engine)
        ? "engine"
        : has("output") || name === "format"
          ? "output"
          : undefined;
    if (name === "pen" && !link.has("for")) continue;
    if (part) attempt(() => withSetting(work, part, part === "fields" ? name.slice(FIELD.length) : name, text));
  }
  const pen = link.get("pen");
  if (pen !== null && !link.has("for")) {
    // Such a link has one width for the screen and the pen alike, and its bare numbers are pixels.
    const withUnit = (text: string): string => (/[\d.]$/.test(text.trim()) ? `${text.trim()}px` : text);
    const plot = { page: "none", width: withUnit(given(work, "output", "width") ?? "800"), pen: withUnit(pen) };
    attempt(() => ({
      ...withSettings({ ...work, destination: "plotter" }, "output", plot),
      destination: work.destination,
    }));
  }
  return [work, faults];
}
