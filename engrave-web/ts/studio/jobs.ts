/** From a work to the job that it asks for, and back. */

import { DESTINATIONS, matters } from "./destinations.js";
import type { Job, Photo, Settings } from "./wasm.js";
import {
  assetOf,
  BLANK,
  formatOf,
  hasTable,
  type Part,
  PARTS,
  rolesOf,
  settingsOf,
  stated,
  takesPhoto,
  withAsset,
  withChoice,
  withSetting,
  type Work,
} from "./work.js";

const VERSION = 2;

/** What a job is told of one part of the work. A photo's own settings go with that photo, and are not among these. */
function toldOf(work: Work, part: Part): Settings {
  const withoutPhotos = { ...work, photos: [] };
  const told = new Map<string, string>();
  for (const { name } of settingsOf(work, part)) {
    const text = stated(withoutPhotos, part, name);
    if (text !== undefined) told.set(name, text);
  }
  if (part === "output") {
    if (!/^\s*none\s*$/i.test(told.get("inks") ?? "none")) told.delete("ink");
    if (told.get("machine") === "none") told.delete("machine");
  }
  return Object.fromEntries(told);
}

const allRolesOf = (work: Work): string[] => PARTS.flatMap((part) => rolesOf(work, part));

/** The job for the picture on show, with these photos if its engine takes any. */
export function jobOf(work: Work, photos: Job["photos"]): Job {
  const assets = allRolesOf(work).flatMap((role) => {
    const asset = assetOf(work, role);
    return asset ? [[role, asset] as const] : [];
  });
  return {
    version: VERSION,
    engine: work.engine,
    destination: work.destination,
    format: formatOf(work),
    options: toldOf(work, "engine"),
    output: toldOf(work, "output"),
    fields: toldOf(work, "fields"),
    row: hasTable(work) ? work.row : undefined,
    photos: takesPhoto(work) ? photos : [],
    assets: Object.fromEntries(assets),
  };
}

/** The job that a project holds: that of the picture on show, with all the rest of the work. */
export function projectOf(work: Work, photos: Job["photos"]): Job {
  const { current, settings, assets } = work;
  return { ...jobOf(work, photos), photos, studio: { current, settings, assets } };
}

/** The work that a project holds. Its job wins over the rest, so the studio shows what the command writes. */
export function workOf(job: Job): Work {
  const format = job.format ?? "svg";
  const { current, settings, assets } = job.studio ?? BLANK;
  let work = withChoice({ ...BLANK, settings, assets }, job.engine, job.destination ?? destinationFor(job, format));
  if (format !== formatOf(work)) work = withSetting(work, "output", "format", format);
  // The template decides which files there may be, and a table which settings.
  if (job.engine === "sheet") work = withSetting(work, "engine", "template", job.options.template);
  for (const role of allRolesOf(work)) work = withAsset(work, role, job.assets[role]);
  work = withTold({ ...work, row: job.row }, "engine", job.options);
  work = withTold(work, "output", job.output);
  work = withTold(work, "fields", job.fields);

  const { crop } = job.options;
  const photos = job.photos.map(({ name, file, strokes, options, framing, models }): Photo => ({
    name,
    file,
    strokes,
    models,
    options: { ...(crop && job.engine === "portrait" && { crop }), ...options },
    framing: { ...(crop && job.engine === "ascii" && { crop }), ...framing },
  }));
  return { ...work, photos, current: current < photos.length ? current : 0 };
}

/** The first destination that has a job's format and all its settings, for a job that names none. */
function destinationFor({ engine, output }: Job, format: string): string {
  for (const [destination, { formats }] of DESTINATIONS) {
    const hasAll = Object.keys(output).every((name) => matters(name, engine, destination, format));
    if (hasAll && formats.includes(format)) return destination;
  }
  return BLANK.destination;
}

/** The work, changed only where that is needed for a job to be told just these settings of a part. */
function withTold(work: Work, part: Part, wanted: Settings): Work {
  // A page decides whether the width is told, and inks decide whether the ink is, so those two are set first.
  const isFirst = (name: string): number => Number(name === "page" || name === "inks");
  const settings = settingsOf(work, part).toSorted((one, other) => isFirst(other.name) - isFirst(one.name));
  let next = work;
  for (const { name, default: usual } of settings) {
    const isAsWanted = (): boolean => toldOf(next, part)[name] === wanted[name];
    if (!isAsWanted()) next = withSetting(next, part, name, wanted[name]);
    // What the job leaves alone must not take the destination's start.
    if (!isAsWanted()) next = withSetting(next, part, name, wanted[name] ?? usual);
  }
  return next;
}
