/** All that the visitor has made of some photos. Every change gives a new one. */

import { DESTINATIONS, matters, OF_PICTURE, SCREEN } from "./destinations.js";
import { fieldsOf, photoOption } from "./fields.js";
import { ENGINES, faultOf, TABLES, TEMPLATES } from "./tables.js";
import type { Asset, Assets, Photo, Setting, Settings } from "./wasm.js";
import { MARK } from "./wording.js";

export interface Work {
  readonly engine: string;
  readonly destination: string;
  /** What has been set, by {@link scopeOf its scope}. */
  readonly settings: Readonly<Record<string, Settings>>;
  /** The fonts, profiles and other files, by the engine or the destination that they were given to. */
  readonly assets: Readonly<Record<string, Assets>>;
  readonly photos: readonly Photo[];
  /** Which of the photos is on the easel. */
  readonly current: number;
  /** Which row of a template's table is on the easel, counted from 0. */
  readonly row?: number | undefined;
  /** The crop of a link that was opened on the sample. It is for the visitor's first photo too. */
  readonly linkCrop?: string | undefined;
}

export const BLANK: Work = {
  engine: "portrait",
  destination: "screen",
  settings: {},
  assets: {},
  photos: [],
  current: 0,
};

/** The CSS pixels in a millimetre. */
export const MILLIMETRE = 96 / 25.4;

/** The most characters in a template's field. */
const LONGEST_FIELD = 2000;
/** The files that an engine may be given. */
const ENGINE_ASSETS: Record<string, string[]> = { wordmark: ["font", "shape"], mountains: ["peaks"] };

/** The parts of the work that a setting may be in. The engine's is first, since the others depend on its template. */
export const PARTS = ["engine", "output", "fields"] as const;
export type Part = (typeof PARTS)[number];

/** Whether the engine on show takes a photo, and the photo has not been left out of its template. */
export function takesPhoto(work: Work): boolean {
  if (work.engine === "sheet") return given(work, "fields", "photo") !== "";
  return work.engine === "portrait" || work.engine === "ascii";
}

export const photoOf = (work: Work): Photo | undefined => work.photos[work.current];
/** Whether a bare length is typed in millimetres. */
export const isPhysical = (work: Work): boolean => work.destination !== "screen" && work.engine !== "ascii";
/** The unit that the pitch is shown in. A template has a size of its own, even on a screen. */
export const pitchUnit = (work: Work): "mm" | "px" => (isPhysical(work) || work.engine === "sheet" ? "mm" : "px");
/** A picture in characters is only ever for a screen. */
const destinationOf = (work: Work): typeof SCREEN =>
  (work.engine === "ascii" ? undefined : DESTINATIONS.get(work.destination)) ?? SCREEN;

/** The name of the picture on show: its engine's, or for a sheet its template's. */
export function pictureOf({ engine, settings }: Work): string {
  return engine === "sheet" ? (settings.sheet?.template ?? "note").trim().toLowerCase() : engine;
}

/** The options that set a frame and adjust it, each with the value that leaves a crop as it was drawn. */
export const UNFRAMED: Settings = { frame: "photo", face: "auto", zoom: "1", position: "center" };

/**
 * What a setting belongs to, and so what else shares it. `docs/studio.md` lists the scopes. Their names are stored in
 * projects and in kept works, so a change here needs a migration.
 */
function scopeOf(work: Work, part: Part, name: string): string {
  const { engine, destination } = work;
  if (part === "fields") return `fields of ${pictureOf(work)}`;
  if (part === "output" && engine === "ascii") return "characters";
  if (OF_PICTURE.includes(name)) return `${pictureOf(work)} for ${destination}`;
  if (part === "engine") return engine;
  // A sheet's small lettering needs finer tools than a picture does.
  return engine === "sheet" ? `sheet for ${destination}` : destination;
}

/** The settings that the photo on the easel has to itself, in the engine on show. */
export function ownSettings(work: Work): Settings {
  return photoOf(work)?.[work.engine === "portrait" ? "options" : "framing"] ?? {};
}

/** The work with these as the {@link ownSettings} of the photo on the easel. */
function withOwnSettings(work: Work, own: Settings): Work {
  return withPhoto(work, (photo) => ({ ...photo, [work.engine === "portrait" ? "options" : "framing"]: own }));
}

/** Whether a setting is one of the photo's own. Outside a template its crop always is, and so is whatever it was given alone. */
function isOfPhoto(work: Work, part: Part, name: string): boolean {
  if (work.engine === "sheet") return part === "fields" && ownSettings(work)[name] !== undefined;
  if (part !== "engine") return false;
  return name === "crop" || (work.engine === "portrait" && ownSettings(work)[name] !== undefined);
}

export function formatsOf(work: Work): string[] {
  return work.engine === "ascii" ? ["txt", "html", "svg"] : destinationOf(work).formats;
}

export function formatOf(work: Work): string {
  return given(work, "output", "format") ?? formatsOf(work)[0] ?? "svg";
}

/** The settings of a part that matter now. */
export function settingsOf(work: Work, part: Part): Setting[] {
  const template = TEMPLATES.get(pictureOf(work));
  const isIdle: Record<string, boolean> = {
    "only-page": !template?.fields.some(([name]) => name === "back"),
    "only-row": !hasTable(work),
  };
  if (part === "engine") return (TABLES.get(work.engine) ?? []).filter(({ name }) => !isIdle[name]);
  if (part === "output")
    return (TABLES.get(part) ?? []).filter(({ name }) => matters(name, work.engine, work.destination, formatOf(work)));
  return template ? fieldsOf(template) : [];
}

/** Whether the template on show has a back, which has not been left out. */
export function hasBack(work: Work): boolean {
  return settingsOf(work, "fields").some(({ name }) => name === "back") && given(work, "fields", "back") !== "no";
}

/** Whether a table fills the template on show. */
export const hasTable = (work: Work): boolean => work.engine === "sheet" && !!assetOf(work, "data");

/** What a setting has been set to, if anything. */
export function given(work: Work, part: Part, name: string): string | undefined {
  return (isOfPhoto(work, part, name) ? ownSettings(work) : work.settings[scopeOf(work, part, name)])?.[name];
}

/** What an engine is told of a setting: what it has been set to, or else the destination's own start. */
export function stated(work: Work, part: Part, name: string): string | undefined {
  // Only a PDF holds every row of a table.
  if (name === "only-row" && formatOf(work) !== "pdf") return given(work, part, name) ?? String((work.row ?? 0) + 1);
  const start = part === "output" ? destinationOf(work)[work.engine === "sheet" ? "sheet" : "picture"] : {};
  // A page sizes the picture, unless that has been given a size too.
  const isSizedByPage = name === "width" && !/^(none)?$/i.test(given(work, "output", "page") ?? "");
  return given(work, part, name) ?? (isSizedByPage ? undefined : start[name]);
}

/** A record with one entry set, or removed. */
function withEntry<T>(record: Readonly<Record<string, T>> = {}, key: string, value: T | undefined): Record<string, T> {
  return value === undefined
    ? Object.fromEntries(Object.entries(record).filter(([own]) => own !== key))
    : { ...record, [key]: value };
}

/** The work with one setting set, or left alone again. It throws a message if the text is not one that the setting takes. */
export function withSetting(work: Work, part: Part, name: string, text: string | undefined): Work {
  const problem = text === undefined ? undefined : faultIn(work, part, name, text);
  if (problem) throw new Error(`${MARK}${name} ${problem}`);
  return withUncheckedSetting(work, part, name, text);
}

/** The work with one setting set to any text. If the setting does not take it, the proof says so. */
export function withUncheckedSetting(work: Work, part: Part, name: string, text: string | undefined): Work {
  if (isOfPhoto(work, part, name)) {
    // A photo that is no longer cropped is framed as the others are.
    const isKept = ([own]: [string, string]): boolean => name !== "crop" || !!text || !(own in UNFRAMED);
    const own = Object.entries(withEntry(ownSettings(work), name, text));
    return withOwnSettings(work, Object.fromEntries(own.filter(isKept)));
  }
  const scope = scopeOf(work, part, name);
  // Another template has another table.
  const row = name === "template" && text !== given(work, part, name) ? undefined : work.row;
  return { ...work, row, settings: { ...work.settings, [scope]: withEntry(work.settings[scope], name, text) } };
}

function faultIn(work: Work, part: Part, name: string, text: string): string | undefined {
  if (part === "fields" && photoOption(name)) return text.trim() ? faultOf("portrait", name, text) : undefined;
  if (part === "fields")
    return text.length > LONGEST_FIELD ? `is over the limit of ${LONGEST_FIELD} characters` : undefined;
  if (part === "engine" || name !== "format") return faultOf(part === "engine" ? work.engine : part, name, text);
  return formatsOf(work).includes(text) ? undefined : `must be one of ${formatsOf(work).join(", ")}`;
}

/** The work with several settings set. */
export function withSettings(work: Work, part: Part, settings: Readonly<Record<string, string | undefined>>): Work {
  return Object.entries(settings).reduce((next, [name, text]) => withSetting(next, part, name, text), work);
}

/** The work with an ink and a paper for every destination, as a link gives them. */
export function withColours(work: Work, ink: string | undefined, paper: string | undefined): Work {
  let next = work;
  for (const destination of DESTINATIONS.keys())
    next = withSettings({ ...next, destination }, "output", { ink, paper });
  return { ...next, destination: work.destination };
}

/** The roles of the files that the engine or the output may be given. */
export function rolesOf(work: Work, part: Part): string[] {
  if (part === "engine" && work.engine === "sheet")
    return ["data", ...(TEMPLATES.get(pictureOf(work))?.files ?? []), "font"];
  if (part === "engine") return ENGINE_ASSETS[work.engine] ?? [];
  return part === "output" ? destinationOf(work).assets : [];
}

function assetScope(work: Work, role: string): string {
  if (role === "data") return `fields of ${pictureOf(work)}`;
  return rolesOf(work, "engine").includes(role) ? work.engine : work.destination;
}

/** The file that the engine or the destination has been given for a role, if any. */
export function assetOf(work: Work, role: string): Asset | undefined {
  return work.assets[assetScope(work, role)]?.[role];
}

/** The work with a file given to its engine or its destination, or taken away. */
export function withAsset(work: Work, role: string, asset: Asset | undefined): Work {
  const scope = assetScope(work, role);
  const row = role === "data" ? undefined : work.row;
  return { ...work, row, assets: { ...work.assets, [scope]: withEntry(work.assets[scope], role, asset) } };
}

/** The work with another engine or destination. It throws a message if there is no such one. */
export function withChoice(work: Work, engine: string, destination = work.destination): Work {
  if (!ENGINES.includes(engine)) throw new Error(`engine must be one of ${ENGINES.join(", ")}`);
  if (!DESTINATIONS.has(destination)) throw new Error(`for must be one of ${[...DESTINATIONS.keys()].join(", ")}`);
  return { ...work, engine, destination };
}

/** The work with a change to the photo on the easel. */
export function withPhoto(work: Work, change: (photo: Photo) => Photo): Work {
  return { ...work, photos: work.photos.map((photo, index) => (index === work.current ? change(photo) : photo)) };
}
