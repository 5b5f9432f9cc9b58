/** All that the visitor has made, and the job that it asks for. Every change gives a new one. */

import { fault } from "../generated/studio.js";
import { COLOURS, DESTINATIONS, matters, SCREEN, USUAL_COLOURS } from "./destinations.js";
import { type Asset, ENGINES, type Job, type Photo, type Setting, type Settings, TABLES, TEMPLATES } from "./wasm.js";

export interface Work {
  readonly engine: string;
  readonly destination: string;
  /** What has been set, by its scope: an engine's name, `colours`, `fields`, or an {@link outputScope}. */
  readonly settings: Readonly<Record<string, Settings>>;
  readonly photos: readonly Photo[];
  /** Which of the photos is on the easel. */
  readonly current: number;
  readonly assets: Readonly<Record<string, Asset>>;
}

export const BLANK: Work = {
  engine: "portrait",
  destination: "screen",
  settings: {},
  photos: [],
  current: 0,
  assets: {},
};

/** The most characters in a template's field. */
const LONGEST_FIELD = 2000;
/** The files that an engine may be given. */
const ENGINE_ASSETS: Record<string, string[]> = { wordmark: ["font", "shape"], mountains: ["peaks"] };

/** The part of the work that a setting is in. */
export type Part = "engine" | "output" | "fields";

export const takesPhoto = ({ engine }: Work): boolean => ["portrait", "sheet", "ascii"].includes(engine);
export const photoOf = (work: Work): Photo | undefined => work.photos[work.current];
/** Whether a bare length is typed in millimetres. */
export const isPhysical = (work: Work): boolean => work.destination !== "screen" && work.engine !== "ascii";
const destinationOf = (work: Work): typeof SCREEN => DESTINATIONS.get(work.destination) ?? SCREEN;

/** Each destination keeps its own sizes and tools, and so does a sheet. */
function outputScope({ engine, destination }: Work): string {
  return engine === "ascii" ? "characters" : engine === "sheet" ? `sheet for ${destination}` : destination;
}

function scopeOf(work: Work, part: Part, name: string): string {
  return part === "engine"
    ? work.engine
    : part === "fields"
      ? part
      : COLOURS.includes(name)
        ? "colours"
        : outputScope(work);
}

/** A portrait's crop is its photo's own. */
const isCrop = (work: Work, part: Part, name: string): boolean =>
  part === "engine" && work.engine === "portrait" && name === "crop";

export function formatsOf(work: Work): string[] {
  return work.engine === "ascii" ? ["txt", "html", "svg"] : destinationOf(work).formats;
}

export function formatOf(work: Work): string {
  return given(work, "output", "format") ?? formatsOf(work)[0] ?? "svg";
}

/** The roles of the files that the engine or the output may be given. */
export function assetsOf(work: Work, part: Part): string[] {
  return part === "engine"
    ? (ENGINE_ASSETS[work.engine] ?? [])
    : part === "output" && work.engine !== "ascii"
      ? destinationOf(work).assets
      : [];
}

/** The settings of a part that matter now. */
export function settingsOf(work: Work, part: Part): Setting[] {
  if (part === "engine") return TABLES.get(work.engine) ?? [];
  if (part === "output")
    return (TABLES.get(part) ?? []).filter(({ name }) => matters(name, work.engine, work.destination, formatOf(work)));
  const template = work.engine === "sheet" ? (given(work, "engine", "template") ?? "note") : "";
  return (TEMPLATES.get(template.trim().toLowerCase()) ?? []).map(([name, text]) => ({
    name,
    default: text,
    accepts: "",
    help: "",
  }));
}

/** What a setting has been set to, if anything. */
export function given(work: Work, part: Part, name: string): string | undefined {
  return (isCrop(work, part, name) ? photoOf(work)?.options : work.settings[scopeOf(work, part, name)])?.[name];
}

/** What an engine is told of a setting: that, or else the destination's own start. */
export function stated(work: Work, part: Part, name: string): string | undefined {
  const start =
    part === "output"
      ? { ...USUAL_COLOURS, ...destinationOf(work)[work.engine === "sheet" ? "sheet" : "picture"] }
      : {};
  // A page sizes the picture, unless that has been given a size too.
  const isSizedByPage = name === "width" && !/^(none)?$/i.test(given(work, "output", "page") ?? "");
  return given(work, part, name) ?? (isSizedByPage ? undefined : start[name]);
}

/** The work with one setting set, or left alone again. It throws a message if the text is not one that the setting takes. */
export function withSetting(work: Work, part: Part, name: string, text: string | undefined): Work {
  const problem = text === undefined ? undefined : faultIn(work, part, name, text);
  if (problem) throw new Error(problem);
  const changed = (settings: Settings = {}): Settings =>
    text === undefined
      ? Object.fromEntries(Object.entries(settings).filter(([own]) => own !== name))
      : { ...settings, [name]: text };
  if (isCrop(work, part, name)) return withPhoto(work, (photo) => ({ ...photo, options: changed(photo.options) }));
  const scope = scopeOf(work, part, name);
  return { ...work, settings: { ...work.settings, [scope]: changed(work.settings[scope]) } };
}

function faultIn(work: Work, part: Part, name: string, text: string): string | undefined {
  if (part === "fields")
    return text.length > LONGEST_FIELD ? `${name} is over the limit of ${LONGEST_FIELD} characters` : undefined;
  if (part === "engine" || name !== "format") return fault(part === "engine" ? work.engine : part, name, text);
  return formatsOf(work).includes(text) ? undefined : `format must be one of ${formatsOf(work).join(", ")}`;
}

/** The work with several settings set. */
export function withSettings(work: Work, part: Part, settings: Readonly<Record<string, string | undefined>>): Work {
  return Object.entries(settings).reduce((next, [name, text]) => withSetting(next, part, name, text), work);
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

/** The job for some of the work's photos. `found` gives the file of what the models found in one, if they have been run. */
export function jobOf(work: Work, photos: readonly Photo[], found: (photo: Photo) => string | undefined): Job {
  const all = (part: Part): [string, string][] =>
    settingsOf(work, part).flatMap(({ name }) => {
      const text = isCrop(work, part, name) ? undefined : stated(work, part, name);
      return text === undefined ? [] : [[name, text]];
    });
  const hasInks = all("output").some(([name, text]) => name === "inks" && !/^\s*none\s*$/i.test(text));
  const roles = [...assetsOf(work, "engine"), ...assetsOf(work, "output")];
  return {
    version: 1,
    engine: work.engine,
    destination: work.destination,
    format: formatOf(work),
    options: Object.fromEntries(all("engine")),
    output: Object.fromEntries(
      all("output").filter(([name, text]) => !(hasInks && name === "ink") && !(name === "machine" && text === "none")),
    ),
    fields: Object.fromEntries(all("fields")),
    photos: (takesPhoto(work) ? photos : []).map((photo) => {
      const file = found(photo);
      return file ? { ...photo, found: file } : photo;
    }),
    assets: Object.fromEntries(Object.entries(work.assets).filter(([role]) => roles.includes(role))),
  };
}

/** The work that a project's job was saved from. */
export function workOf(job: Job): Work {
  let work = withChoice({ ...BLANK, assets: job.assets }, job.engine, job.destination ?? "screen");
  work = withSettings(work, "output", { format: job.format });
  // What the job leaves alone must not take the destination's start.
  const alone = settingsOf(work, "output").filter(({ name }) => stated(work, "output", name) !== undefined);
  work = withSettings(work, "output", {
    ...Object.fromEntries(alone.map((setting) => [setting.name, setting.default])),
    ...job.output,
  });
  work = { ...work, photos: job.photos.map(({ name, file, strokes, options }) => ({ name, file, strokes, options })) };
  return withSettings(withSettings(work, "engine", job.options), "fields", job.fields);
}
