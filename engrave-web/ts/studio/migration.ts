/** Taking up the one work that version 1 of the studio kept. */

import { clear, createStore, entries } from "idb-keyval";
import { DESTINATIONS } from "./destinations.js";
import type { Shelf } from "./shelf.js";
import { ENGINES, TEMPLATES } from "./tables.js";
import type { Assets, Settings } from "./wasm.js";
import { BLANK, PARTS, rolesOf, settingsOf, withAsset, withUncheckedSetting, type Work } from "./work.js";

const database = createStore("engrave", "studio");

/** The paper that version 1 started from for print and for a plotter, as it did for a screen. */
const PAPER_1 = "#fbf8ef";

/** A work of version 1. Its scopes were wider, and all engines and destinations shared its files. */
type Work1 = Omit<Work, "assets"> & { assets: Assets };

/** The work that version 1 kept, if there is one. Its files are put on the shelf. */
export async function readVersion1(shelf: Shelf): Promise<Work | undefined> {
  const stored = new Map(await entries<string, unknown>(database));
  const kept = stored.get("work") as { work: Work1 } | undefined;
  for (const [name, bytes] of stored) if (bytes instanceof ArrayBuffer) shelf.put(new Blob([bytes]), name);
  return kept && fromVersion1(kept.work);
}

/** Removes all that version 1 kept. */
export function removeVersion1(): Promise<void> {
  return clear(database);
}

/** Gives each engine, template and destination its own copy of all that it had in version 1. */
function fromVersion1(old: Work1): Work {
  let work = BLANK;
  for (const destination of DESTINATIONS.keys()) {
    for (const engine of ENGINES) {
      for (const template of engine === "sheet" ? TEMPLATES.keys() : [undefined]) {
        work = withUncheckedSetting({ ...work, engine, destination }, "engine", "template", template);
        work = withCopies(work, old);
      }
    }
  }
  const { engine, destination, photos, current } = old;
  const settings = { ...work.settings, sheet: old.settings.sheet ?? {} };
  return { engine, destination, settings, assets: work.assets, photos, current };
}

/** The work with what version 1 had for the picture and the destination that are on show. */
function withCopies(work: Work, { settings, assets }: Work1): Work {
  const { engine, destination } = work;
  const outputScope = engine === "ascii" ? "characters" : engine === "sheet" ? `sheet for ${destination}` : destination;
  const colours = {
    ...(work.destination !== "screen" && engine !== "ascii" && { paper: PAPER_1 }),
    ...settings.colours,
  };
  const ownFields = settingsOf(work, "fields").map(({ name }) => name);
  const parts: Record<(typeof PARTS)[number], Settings> = {
    engine: engine === "sheet" ? {} : (settings[engine] ?? {}),
    output: { ...(engine !== "sheet" && colours), ...settings[outputScope] },
    fields: Object.fromEntries(Object.entries(settings.fields ?? {}).filter(([name]) => ownFields.includes(name))),
  };
  let next = work;
  for (const part of PARTS) {
    for (const [name, text] of Object.entries(parts[part])) next = withUncheckedSetting(next, part, name, text);
    for (const role of rolesOf(work, part)) next = withAsset(next, role, assets[role]);
  }
  return next;
}
