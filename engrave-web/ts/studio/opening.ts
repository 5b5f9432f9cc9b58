/** The files that come into the studio: photos, projects, fonts, logos and profiles. */

import { toPng } from "./camera.js";
import { onOwnPress, type Press } from "./press.js";
import { findingsOf, type Shelf } from "./shelf.js";
import type { Studio } from "./studio.js";
import { type Asset, describe, type Photo } from "./wasm.js";
import { given, takesPhoto, withSettings, type Work, workOf } from "./work.js";

/** The most photos at once. */
const MOST_PHOTOS = 200;
/** The longer side that a photo which only the browser reads is kept at. */
const CONVERTED_SIDE = 4096;

/** How often photos have been asked for. The latest asking wins. */
let turns = 0;

/** A file's name, with nothing in it that could lead to another folder. */
const plainName = (name: string): string => name.replace(/[\\/]/g, "-");

/** The photo that the studio starts with, whose analysis is stored beside it. */
export async function sample(shelf: Shelf): Promise<Photo> {
  const photo = { name: "portrait.jpg", file: "sample", strokes: [], options: {} };
  const fetched = async (address: string, name: string): Promise<void> => {
    const response = await fetch(address);
    if (!response.ok) throw new Error(`${address} answered ${response.status}`);
    shelf.put(await response.blob(), name);
  };
  await Promise.all([
    fetched("photos/portrait.jpg", photo.file),
    fetched("photos/portrait.analysis", findingsOf(photo)),
  ]);
  return photo;
}

/** Opens a project, or one photo or several, in place of what is there. */
export async function openFiles(studio: Studio, files: File[]): Promise<string | undefined> {
  const [turn, [first]] = [++turns, files];
  if (!first) return undefined;
  if (files.length > MOST_PHOTOS) throw new Error(`there are over the limit of ${MOST_PHOTOS} photos`);
  studio.opening++;
  try {
    const isProject = /\.engrave$/i.test(first.name) || (await first.slice(0, 2).text()) === "PK";
    return await (isProject ? openProject(studio, first) : openPhotos(studio, files, () => turn === turns));
  } finally {
    studio.opening--;
    studio.update();
  }
}

async function openPhotos(studio: Studio, files: File[], isWanted: () => boolean): Promise<string | undefined> {
  const [photos, faults] = [[] as Photo[], [] as string[]];
  await onOwnPress(studio.module, async (spare) => {
    for (const file of files) {
      // The first is decoded by the press that will cut its proof.
      const photo = await admit(studio, file, photos.length > 0 ? spare : undefined).catch(
        (cause: unknown) => void faults.push(describe(cause)),
      );
      if (!isWanted()) return;
      if (!photo) continue;
      photos.push(photo);
      studio.camera.stop();
      studio.change((work) => withPhotos(work, [...photos], files.length > 1), files);
    }
  });
  if (photos.length === 0 && faults.length > 0) throw new Error(faults.join("; "));
  return faults.length > 0 ? `Some were left out: ${faults.join("; ")}.` : undefined;
}

/** Puts a photo on the shelf, once it has been decoded. One that only the browser reads, such as an AVIF, becomes a PNG. */
async function admit(studio: Studio, file: File, press: Press | undefined): Promise<Photo> {
  // A file that stayed on the disk could change under the work.
  const photo = {
    name: plainName(file.name),
    file: studio.shelf.put(new Blob([await file.arrayBuffer()])),
    strokes: [],
    options: {},
  };
  try {
    await studio.proofer.read(photo, press, 1);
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

/** Several portraits are framed alike, unless the visitor has chosen otherwise. */
function withPhotos(before: Work, photos: Photo[], isSet: boolean): Work {
  const work = {
    ...before,
    engine: takesPhoto(before) ? before.engine : "portrait",
    photos,
    current: photos.length > 1 ? before.current : 0,
  };
  // A link's crop is for whichever photo comes first after the sample.
  const crop = before.photos[0]?.file === "sample" && !isSet ? before.photos[0].options : undefined;
  if (crop) work.photos = photos.map((photo) => ({ ...photo, options: crop }));
  if (!isSet || photos.length > 1 || work.engine !== "portrait") return work;
  const [frame = "head", background = "ruled"] = ["frame", "background"].map((name) => given(work, "engine", name));
  return withSettings(work, "engine", { frame, background, subject: undefined });
}

async function openProject(studio: Studio, project: File): Promise<string> {
  const { shelf } = studio;
  const [job, files] = await onOwnPress(studio.module, (press) => press.run({}, "open", project)).catch(
    (cause: unknown) => {
      throw new Error(`${project.name}: ${describe(cause)}`, { cause });
    },
  );
  // Its files get new names, since another project may have used the same ones.
  const shelved = <Own extends Asset>(asset: Own): Own => ({
    ...asset,
    name: plainName(asset.name),
    file: shelf.put(files[asset.file] ?? new Blob()),
  });
  const photos = job.photos.map((stored) => {
    const [photo, found] = [shelved(stored), files[stored.found ?? stored.analysis ?? ""]];
    if (found) shelf.put(found, findingsOf(photo));
    return stored.found || !stored.analysis ? photo : { ...photo, strokes: [] };
  });
  const work = workOf({
    ...job,
    photos,
    assets: Object.fromEntries(Object.entries(job.assets).map(([role, asset]) => [role, shelved(asset)])),
  });
  studio.camera.stop();
  studio.change((before) => (photos.length > 0 ? work : { ...work, photos: before.photos, current: before.current }));
  return `Opened ${project.name}.`;
}

/** Gives the work one of its other files, or takes that away. */
export async function setAsset(studio: Studio, role: string, file?: File): Promise<undefined> {
  const own = file && { name: plainName(file.name), file: studio.shelf.put(new Blob([await file.arrayBuffer()])) };
  studio.change((work) => {
    const others = Object.fromEntries(Object.entries(work.assets).filter(([other]) => other !== role));
    return { ...work, assets: own ? { ...others, [role]: own } : others };
  });
}
