/** The files of the work, and keeping both in the browser from one visit to the next. */

import { clear, createStore, delMany, get, getMany, keys, setMany } from "idb-keyval";
import type { Job, Photo } from "./wasm.js";
import { withChoice, type Work } from "./work.js";

/** The version of what is kept. */
const VERSION = 1;
const WORK = "work";

const database = createStore("engrave", "studio");

/** The name that the models' findings in a photo are kept under. */
export const findingsOf = ({ file }: Photo): string => `${file}.found`;

export class Shelf {
  readonly #files = new Map<string, Blob>();
  /** The work that is waiting to be kept, and the end of the writing that is going on. */
  #waiting: Work | undefined;
  #writing: Promise<unknown> = Promise.resolve();

  /** Adds a file, under a new name if it is given none. A name's bytes never change. */
  put(blob: Blob, name = crypto.getRandomValues(new Uint32Array(2)).join("-")): string {
    this.#files.set(name, blob);
    return name;
  }

  get(name: string): Blob {
    const blob = this.#files.get(name);
    if (!blob) throw new Error("a file of this work is missing");
    return blob;
  }

  /** The file of what the models found in a photo, if they have been run. */
  readonly found = (photo: Photo): string | undefined =>
    this.#files.has(findingsOf(photo)) ? findingsOf(photo) : undefined;

  /** Every file that a job names. */
  filesOf({ photos, assets }: Job): Record<string, Blob> {
    const names = [
      ...photos.flatMap(({ file, found, analysis }) => [file, found, analysis]),
      ...Object.values(assets).map(({ file }) => file),
    ];
    return Object.fromEntries(names.flatMap((name) => (name ? [[name, this.get(name)]] : [])));
  }

  /** Keeps the work and its files, in place of whatever was kept. It rejects if there is no room. */
  keep(work: Work): Promise<void> {
    this.#waiting = work;
    return this.#inTurn(async () => {
      const latest = this.#waiting;
      this.#waiting = undefined;
      if (!latest) return;
      const [needed, kept] = [namesIn(latest).filter((name) => this.#files.has(name)), await keys<string>(database)];
      // Safari keeps no Blob in a private window, and does keep bytes.
      const fresh = needed
        .filter((name) => !kept.includes(name))
        .map(async (name): Promise<[string, unknown]> => [name, await this.get(name).arrayBuffer()]);
      await setMany([...(await Promise.all(fresh)), [WORK, { version: VERSION, work: latest }]], database);
      await delMany(
        kept.filter((name) => name !== WORK && !needed.includes(name)),
        database,
      );
    });
  }

  /** The work that was kept, if any was. */
  async recall(): Promise<Work | undefined> {
    const kept = await get<{ version: number; work: Work }>(WORK, database);
    if (!kept) return undefined;
    if (kept.version !== VERSION)
      throw new Error("the work that is kept here was made by a later version of the studio");
    const names = namesIn(kept.work);
    const files = await getMany<ArrayBuffer | undefined>(names, database);
    files.forEach((bytes, index) => bytes && this.put(new Blob([bytes]), names[index]));
    return withChoice(kept.work, kept.work.engine);
  }

  /** Removes all that was kept. */
  forget(): Promise<void> {
    this.#waiting = undefined;
    return this.#inTurn(() => clear(database));
  }

  #inTurn(write: () => Promise<void>): Promise<void> {
    const done = this.#writing.then(write);
    this.#writing = done.catch(() => undefined);
    return done;
  }
}

function namesIn({ photos, assets }: Work): string[] {
  return [
    ...photos.flatMap((photo) => [photo.file, findingsOf(photo)]),
    ...Object.values(assets).map(({ file }) => file),
  ];
}
