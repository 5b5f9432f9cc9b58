/** The files that leave the studio. Each is made by a press of its own, so the proof is never held up. */

import { save } from "../site/save.js";
import { toPng } from "./camera.js";
import { jobOf, projectOf } from "./jobs.js";
import { lacking } from "./machines.js";
import { openFiles } from "./opening.js";
import { onOwnPress, type Press } from "./press.js";
import { namesOf, tagFiles } from "./recipes.js";
import type { Studio } from "./studio.js";
import type { Job, Photo } from "./wasm.js";
import { bodyOf } from "./wording.js";
import { photoOf, takesPhoto, withSetting, type Work } from "./work.js";

/** The most characters of a row that go into its file's name. */
const LONGEST_STEM = 50;

const TYPES: Record<string, string> = {
  svg: "image/svg+xml",
  png: "image/png",
  pdf: "application/pdf",
  zip: "application/zip",
};

/** What a download is made with. The work is as it was when that was asked for. */
interface Bench {
  press: Press;
  work: Work;
  /** The job for a photo, once the models have looked at that. */
  jobFor: (photo: Photo | undefined, work?: Work) => Promise<Job>;
}

/** The work for a download, which never waits for the scene model to be fetched. If that comes meanwhile, no photo takes it. */
function withoutWaiting({ store: { work }, scene }: Studio): Work {
  if (scene.isAtHand) return work;
  return {
    ...work,
    photos: work.photos.map((photo) => (scene.awaits(photo) ? { ...photo, models: undefined } : photo)),
  };
}

/** Throws if a file would not be what the controls say. */
function checkIsReady(studio: Studio): void {
  const [mistyped] = studio.mistyped.values();
  if (mistyped) throw new Error(`nothing was saved: put “${mistyped}” right first`);
  const [wanted] = lacking(studio.store.work);
  if (!wanted) return;
  studio.step = "output";
  throw new Error(wanted);
}

/** Makes a file of some `kind` and saves it, unless the same is being made already. It has `count` pictures. */
async function download(
  studio: Studio,
  kind: string,
  make: (bench: Bench) => Promise<[name: string, content: Blob]>,
  count = 1,
): Promise<string | undefined> {
  if (kind !== "project") checkIsReady(studio);
  const picture = await studio.camera.picture();
  if (picture) await openFiles(studio, [picture]);
  const of = JSON.stringify([kind, studio.job()]);
  if ([...studio.downloads.values()].some((other) => other.of === of)) return undefined;
  const running = new AbortController();
  const work = withoutWaiting(studio);
  const { signal } = running;
  let done = -1;
  const stopped = new Promise((resolve) => {
    signal.addEventListener("abort", resolve);
  });
  const jobFor = async (photo: Photo | undefined, own = work): Promise<Job> => {
    if (photo && studio.needsModels(own))
      await Promise.race([studio.models.analyse(photo).then(() => studio.scene.finish(photo)), stopped]);
    signal.throwIfAborted();
    done++;
    return studio.job(photo, own);
  };
  studio.downloads.set(running, { of });
  studio.update();
  try {
    const [name, content] = await onOwnPress((press) => {
      press.progress = (share): void => {
        studio.downloads.set(running, { of, share: Math.min((done + share) / count, 1) });
        studio.update();
      };
      return make({ press, work, jobFor });
    }, signal);
    signal.throwIfAborted();
    save(content, TYPES[name.split(".").at(-1) ?? ""] ?? "application/octet-stream", name);
    return `Saved ${name}.`;
  } catch (cause) {
    if (!signal.aborted) throw cause;
    return undefined;
  } finally {
    studio.downloads.delete(running);
    studio.update();
  }
}

/** The picture on the easel. */
export function savePicture(studio: Studio): Promise<string | undefined> {
  return download(studio, "picture", async ({ press, work, jobFor }) => {
    const job = await jobFor(photoOf(work));
    const { file } = await press.run(studio.shelf.filesOf(job), "write", job);
    return [namesOf(job).picture, file];
  });
}

/** One file of a zip: its photo, the work that gives it, and its name without an ending if its job's will not do. */
type Entry = [photo: Photo | undefined, work: Work, stem?: string];

/** Some pictures in a zip. It tells the notes of each photo, since only one of them has a proof. */
async function saveZip(studio: Studio, kind: string, entriesOf: (work: Work) => Entry[]): Promise<string | undefined> {
  const namesByNote = new Map<string, Set<string>>();
  const make = async ({ press, work, jobFor }: Bench): Promise<[string, Blob]> => {
    const files = new Map<string, [string, Blob]>();
    for (const [index, [photo, own, stem]] of entriesOf(work).entries()) {
      const job = await jobFor(photo, own);
      let name = namesOf(job).picture.replace(/.*(?=\.)/, (usual) => stem ?? usual);
      // Many disks take names that differ only in case for the same.
      while (files.has(name.toLowerCase())) name = name.replace(/\.\w+$/, `-${index + 1}$&`);
      const { file, photoNotes } = await press.run(studio.shelf.filesOf(job), "write", job);
      files.set(name.toLowerCase(), [name, file]);
      for (const note of photoNotes) namesByNote.set(note, (namesByNote.get(note) ?? new Set()).add(photo?.name ?? ""));
    }
    return ["engravings.zip", await press.run(Object.fromEntries(files.values()), "zip")];
  };
  const saved = await download(studio, kind, make, entriesOf(studio.store.work).length);
  const notes = [...namesByNote].map(([note, names]) => `${[...names].join(", ")}: ${bodyOf(note)}.`);
  if (!saved || notes.length === 0) return saved;
  studio.say([saved, ...notes].join(" "));
  return undefined;
}

/** The picture of every photo, in a zip. */
export function saveSet(studio: Studio): Promise<string | undefined> {
  return saveZip(studio, "set", (work) => work.photos.map((photo) => [photo, work]));
}

/** A file for each row of a template's table, in a zip. Each is named for its row. */
export function saveRun(studio: Studio): Promise<string | undefined> {
  const rows = studio.proofer.proof?.table?.rows ?? [];
  const stemOf = (label: string): string => label.slice(0, LONGEST_STEM).replace(/[\p{Cc}/\\:*?"<>|]|^\./gu, "-");
  return saveZip(studio, "run", (work) =>
    rows.map((label, index) => {
      const row = String(index + 1);
      return [photoOf(work), withSetting(work, "engine", "only-row", row), stemOf(label) || row];
    }),
  );
}

/** All of the work, as a project. */
export function saveProject(studio: Studio): Promise<string | undefined> {
  return download(studio, "project", async ({ press, work, jobFor }) => {
    const { shelf } = studio;
    // The command cuts from the corrected analysis of each photo that has strokes.
    const analyses: Record<string, Blob> = {};
    for (const photo of takesPhoto(work) ? work.photos : []) {
      const own = await jobFor(photo);
      if (photo.strokes.length > 0)
        analyses[correctionsOf(photo)] = await press.run(shelf.filesOf(own), "analysis", own);
    }
    const job = projectOf(
      work,
      work.photos.map((photo) => shelf.withFindings(photo)),
    );
    const photos = job.photos.map((photo) =>
      correctionsOf(photo) in analyses ? { ...photo, analysis: correctionsOf(photo) } : photo,
    );
    const name = namesOf(jobOf(work, work.photos)).picture.replace(/(-engraved)?\.\w+$/, ".engrave");
    return [name, await press.run({ ...shelf.filesOf(job), ...analyses }, "save", { ...job, photos })];
  });
}

/** The name of a photo's corrected analysis in a project. */
const correctionsOf = ({ file }: Photo): string => `${file}.analysis`;

/** Every file that the copied tag and command name, in a zip. */
export function saveSources(studio: Studio): Promise<string | undefined> {
  return download(studio, "sources", async ({ press, work, jobFor }) => {
    const { shelf } = studio;
    const job = await jobFor(photoOf(work));
    const { analysis, forPage } = namesOf(job);
    const [photo] = job.photos;
    const files = Object.fromEntries(
      [...job.photos, ...Object.values(job.assets)].map(({ name, file }) => [name, shelf.get(file)]),
    );
    if (analysis) files[analysis] = await press.run(shelf.filesOf(job), "analysis", job);
    const { image, ofSite } = tagFiles(job);
    if (image) files[namesOf(image).picture] = (await press.run(shelf.filesOf(image), "write", image)).file;
    if (photo && forPage !== photo.name && !image) {
      const pixels = await studio.proofer.read(photo, press);
      files[forPage] = await toPng(pixels, pixels.width, pixels.height, forPage);
    }
    for (const name of ofSite) {
      const response = await fetch(name);
      if (!response.ok) throw new Error(`${name} answered ${response.status}`);
      files[name] = await response.blob();
    }
    return ["sources.zip", await press.run(files, "zip")];
  });
}
