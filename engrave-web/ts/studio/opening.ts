/** The files that come into the studio: photos, projects, fonts, logos and profiles. */

import { toPng } from "./camera.js";
import { workOf } from "./jobs.js";
import type { OpenWork } from "./keeper.js";
import { mapValues, workOn } from "./new-work.js";
import { onOwnPress, type Press } from "./press.js";
import { blankWork, isSample } from "./sample.js";
import { findingsOf } from "./shelf.js";
import type { Studio } from "./studio.js";
import { LIMITS, TEMPLATES } from "./tables.js";
import { type Asset, type Assets, describe, type Photo, type Stroke } from "./wasm.js";
import { photoOf, pictureOf, withAsset, withChoice, withSettings, type Work } from "./work.js";

/** The longer side that a photo which only the browser reads is kept at. */
const CONVERTED_SIDE = 4096;

const PROJECT = /\.engrave$/i;
const TABLE = /\.(csv|tsv|xlsx)$/i;
const PHOTO = /\.(jpe?g|png|webp|gif|bmp|tiff?|hei[cf]|avif)$/i;

/** How often photos have been asked for. The latest asking wins. */
let turns = 0;

/** A file's name, with nothing in it that could lead to another folder. */
const plainName = (name: string): string => name.replace(/[\\/]/g, "-");

/** Opens a project, or one photo or several, as a new work. A spreadsheet fills a template. */
export function openFiles(studio: Studio, files: File[]): Promise<string | undefined> {
  const turn = ++turns;
  return whileOpening(studio, async () => {
    const table = files.find(({ name }) => TABLE.test(name));
    const others = files.filter((file) => file !== table);
    const project = await projectAmong(others);
    const said = await (project ? openProject(studio, project) : openPhotos(studio, others, () => turn === turns));
    if (table) await openTable(studio, table);
    return said;
  });
}

async function whileOpening<T>(studio: Studio, open: () => Promise<T>): Promise<T> {
  studio.opening++;
  try {
    return await open();
  } finally {
    studio.opening--;
    studio.arriving = undefined;
    studio.update();
  }
}

/** The file that is a project by its name, or a lone file that starts as a zip does. */
async function projectAmong(files: File[]): Promise<File | undefined> {
  const [only] = files.length === 1 ? files : [];
  const start = await only
    ?.slice(0, 2)
    .text()
    .catch(() => "");
  return files.find(({ name }) => PROJECT.test(name)) ?? (start === "PK" ? only : undefined);
}

/** A copy of a file, since one that stayed on the disk could change under the work. */
async function copyOf(file: File): Promise<Blob> {
  if (file.size > LIMITS.bytes) throw new Error(`${file.name}: it is over the limit of ${LIMITS.bytes / 2 ** 30} GB`);
  try {
    return new Blob([await file.arrayBuffer()]);
  } catch (cause) {
    throw new Error(`${file.name}: it is a folder, or has been moved: choose the photos themselves`, { cause });
  }
}

/**
 * Reads some photos in turn, and gives each to `take` until that says to stop. The first is decoded by the press that
 * will cut its proof. It names the files that were left out, and throws if that is all of them.
 */
async function readPhotos(studio: Studio, files: File[], take: (photo: Photo) => boolean): Promise<undefined> {
  const faults: string[] = [];
  await onOwnPress(async (spare) => {
    for (const [index, file] of files.entries()) {
      const photo = await admit(studio, file, index > faults.length ? spare : undefined).catch(
        (cause: unknown) => void faults.push(describe(cause)),
      );
      studio.arriving = undefined;
      if (photo && !take(photo)) break;
    }
  });
  if (faults.length > 0 && faults.length === files.length) throw new Error(faults.join("; "));
  if (faults.length > 0) studio.say(`Some were left out: ${faults.join("; ")}.`, "fault");
}

function checkCount(count: number): void {
  if (count > LIMITS.photos) throw new Error(`there are over the limit of ${LIMITS.photos} photos`);
}

/** The first photo that can be read starts the work. The rest join it as they are read, while it is being worked on. */
function openPhotos(studio: Studio, files: File[], isWanted: () => boolean): Promise<undefined> {
  const { keeper, store } = studio;
  checkCount(files.length);
  // One photo among other files is no set.
  const mayBePhoto = ({ name, type, size }: File): boolean =>
    (PHOTO.test(name) || type.startsWith("image/")) && size <= LIMITS.bytes;
  const isSet = files.filter(mayBePhoto).length > 1;
  let open: OpenWork | undefined;
  return readPhotos(studio, files, (photo) => {
    if (open ? open !== keeper.open : !isWanted()) return false;
    if (open) {
      store.amend((work) => ({ ...work, photos: [...work.photos, photo] }));
      return true;
    }
    // Someone who has chosen nothing yet is shown what the photo can become.
    if (Object.keys(store.work.settings).length === 0) studio.step = "make";
    studio.camera.stop();
    studio.dismissed.clear();
    keeper.start(workOn(photo, store.work, isSet));
    open = keeper.open;
    return true;
  });
}

/** Adds photos to the work, or puts them in the place of the one on the easel. It is one step to undo. */
export function addPhotos(studio: Studio, files: File[], replaces: boolean): Promise<undefined> {
  const { keeper, store } = studio;
  const { open } = keeper;
  let replaced = replaces ? photoOf(store.work)?.file : undefined;
  let isFirst = true;
  const withAdded = (work: Work, photo: Photo): Work => {
    const index = work.photos.findIndex(({ file }) => file === replaced);
    const photos = index < 0 ? [...work.photos, photo] : work.photos.with(index, photo);
    return { ...work, photos, current: isFirst ? photos.indexOf(photo) : work.current };
  };
  return whileOpening(studio, () => {
    checkCount(store.work.photos.length + files.length - Number(replaces));
    return readPhotos(studio, files, (photo) => {
      if (open !== keeper.open) return false;
      studio.change((work) => withAdded(work, photo), files);
      replaced = undefined;
      isFirst = false;
      return true;
    });
  });
}

/** The work without the photo on the easel. */
export function withoutPhoto(work: Work): Work {
  const photos = work.photos.toSpliced(work.current, 1);
  return { ...work, photos, current: Math.min(work.current, photos.length - 1) };
}

/** Gives a spreadsheet to the template on show, or else to a certificate. */
async function openTable(studio: Studio, table: File): Promise<void> {
  if (studio.store.work.engine !== "sheet")
    studio.change(
      (work) => withSettings(withChoice(work, "sheet", "print"), "engine", { template: "certificate" }),
      table,
    );
  await setAsset(studio, "data", table);
  studio.step = "words";
}

/** Puts a photo on the shelf, once it has been decoded. One that only the browser reads, such as an AVIF, becomes a PNG. */
async function admit(studio: Studio, file: File, press: Press | undefined): Promise<Photo> {
  const bytes = await copyOf(file);
  const photo: Photo = {
    name: plainName(file.name),
    file: studio.shelf.put(bytes),
    strokes: [],
    options: {},
    models: "all",
  };
  if (!press) studio.arriving = bytes;
  studio.update();
  try {
    await studio.proofer.check(photo, press);
    return photo;
  } catch (cause) {
    const bitmap = /not a JPEG|unsupported/.test(describe(cause))
      ? await createImageBitmap(file).catch(() => undefined)
      : undefined;
    if (!bitmap) throw cause;
    const scale = Math.min(1, CONVERTED_SIDE / Math.max(bitmap.width, bitmap.height));
    const png = await toPng(
      bitmap,
      Math.ceil(bitmap.width * scale),
      Math.ceil(bitmap.height * scale),
      `${photo.name.replace(/\.\w+$/, "")}.png`,
    );
    return { ...photo, name: png.name, file: studio.shelf.put(png) };
  }
}

async function openProject(studio: Studio, project: File): Promise<string> {
  const { shelf } = studio;
  const bytes = await copyOf(project);
  const [job, files] = await onOwnPress((press) => press.run({}, "open", bytes)).catch((cause: unknown) => {
    const reason = PROJECT.test(project.name) ? describe(cause) : "it is neither a photo nor a project";
    throw new Error(`${project.name}: ${reason}`, { cause });
  });
  // Its files get new names, since another project may have used the same ones.
  const shelved = <Own extends Asset>(asset: Own): Own => ({
    ...asset,
    name: plainName(asset.name),
    file: shelf.put(files[asset.file] ?? new Blob()),
  });
  const withShelvedObject = ({ object, ...stroke }: Stroke): Stroke =>
    object === undefined ? stroke : { ...stroke, object: shelf.put(files[object] ?? new Blob()) };
  const photos = job.photos.map((stored): Photo => {
    const photo = shelved(stored);
    const found = files[stored.found ?? stored.analysis ?? ""];
    if (found) shelf.put(found, findingsOf(photo));
    // With only a corrected analysis to start from, the strokes are already in that.
    const strokes = stored.found || !stored.analysis ? stored.strokes.map(withShelvedObject) : [];
    // A photo that has been analysed keeps its picture.
    return { ...photo, strokes, models: found ? undefined : "all" };
  });
  const work = workOf({ ...job, photos });
  const assets = mapValues(work.assets, (roles): Assets => mapValues(roles, shelved));
  studio.camera.stop();
  studio.keeper.start({ ...work, assets, photos: photos.length > 0 ? work.photos : (await blankWork(shelf)).photos });
  return `Opened ${project.name}.`;
}

/** Gives the engine or the destination one of its other files, or takes that away. */
export async function setAsset(studio: Studio, role: string, file?: File): Promise<undefined> {
  const asset = file && { name: plainName(file.name), file: studio.shelf.put(await copyOf(file)) };
  studio.change((work) => {
    // A class's certificates must not all have the sample on them.
    const dropsSample =
      role === "data" && file && isSample(work) && TEMPLATES.get(pictureOf(work))?.needsPhoto === false;
    return withAsset(dropsSample ? withSettings(work, "fields", { photo: "" }) : work, role, asset);
  }, file);
}
