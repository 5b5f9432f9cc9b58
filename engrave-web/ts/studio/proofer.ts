/** Keeps what is shown up to date with the work. Its press does one thing at a time, the most urgent first. */

import { toPng } from "./camera.js";
import { typeset } from "./easel.js";
import { jobOf } from "./jobs.js";
import { Press } from "./press.js";
import type { Shelf } from "./shelf.js";
import type { Box } from "./view.js";
import { describe, type Description, type Findings, type Job, type Photo } from "./wasm.js";
import { BLANK } from "./work.js";

/** The longer side of a photo's tints, in pixels. */
const TINT_SIDE = 768;
/** The most pixels along the longer side of a draft. */
const DRAFT_SIDE = 720;
/** A draft that takes longer than this many milliseconds is too slow to follow a hand. */
const DRAFT_TIME = 90;
/** The settings that keep a portrait's lines in their places, so that its own lines are quick to draft. */
const OF_TONE = ["brightness", "contrast"];
/** The longer side of a work's thumbnail, in pixels. */
const WORK_THUMBNAIL_SIDE = 280;

/** Some pixels of the proof, and where they lie in fractions of it. */
export interface Tile {
  bitmap: ImageBitmap;
  box: Box;
}

/** A part of the proof: its corner, its pixels to the unit, and its pixels across and down. */
export type Window = [left: number, top: number, scale: number, width: number, height: number];

/** What the page would like to show. */
export interface Wishes {
  job: Job;
  /** Whether the job is only to be seen until the models have looked at its photo. */
  isProvisional: boolean;
  /** The name of the setting that is being dragged, if one is. */
  dragged: string | undefined;
  /** The identity of the work that the job is of, and what takes a small PNG of its proof. */
  workId: string;
  takeThumbnail(png: ArrayBuffer): void;
  /** Whether the photo is on the easel, in place of the proof; and whether it is needed at all. */
  showsPhoto: boolean;
  needsPhoto: boolean;
  /** What the photo is tinted by, if anything. */
  tints: "subject" | "materials" | undefined;
  window(proof: Description): Window;
}

/** A job that names a photo, and nothing that was found in it. */
export const plainJob = ({ name, file }: Photo): Job => jobOf(BLANK, [{ name, file, strokes: [], options: {} }]);

const isWhole = ({ box }: Tile): boolean => box[2] > 0.99 && box[3] > 0.99;

export class Proofer {
  /** The latest proof that could be made, and the job that it is of. */
  proof: (Description & { job: Job; isProvisional: boolean }) | undefined;
  /** Why the latest job has none, if it has none. */
  failure: string | undefined;
  /** The latest pixels of all of the proof, and then those of a part of it. */
  tiles: Tile[] = [];
  /** What stands over the proof's picture while a setting is being dragged. */
  draft: ImageBitmap | undefined;
  findings: (Findings & { file: string; isAnalysed: boolean }) | undefined;
  photo: { file: string; bitmap: ImageBitmap } | undefined;
  tints: ImageBitmap | undefined;
  /** Whether what is on the easel is out of date. */
  isBehind = false;

  readonly #press = new Press();
  readonly #shelf: Shelf;
  readonly #wishes: () => Wishes;
  readonly #changed: () => void;
  /** For each thing that has been made, what it was made from. */
  readonly #made = new Map<string, string>();
  #isRunning = false;
  /** How many drafts of this drag have been too slow in the picture's own lines. */
  #slowDrafts = 0;

  constructor(shelf: Shelf, wishes: () => Wishes, changed: () => void) {
    this.#shelf = shelf;
    this.#wishes = wishes;
    this.#changed = changed;
  }

  /** Sets to work on whatever is out of date. */
  wake(): void {
    this.isBehind ||= this.#next()?.isUrgent ?? false;
    if (!this.#isRunning) void this.#run();
  }

  /** A photo's pixels, reduced. It rejects if the file is not a picture. */
  read(photo: Photo, press = this.#press): Promise<ImageData> {
    const job = plainJob(photo);
    return press.run(this.#shelf.filesOf(job), "photo", job);
  }

  /** Decodes a photo, and rejects if the file is not a picture. */
  async check(photo: Photo, press = this.#press): Promise<void> {
    const job = plainJob(photo);
    await press.run(this.#shelf.filesOf(job), "findings", job);
  }

  /** Tries again what has failed. */
  retry(): void {
    this.#made.clear();
    this.wake();
  }

  async #run(): Promise<void> {
    this.#isRunning = true;
    for (let task = this.#next(); task; task = this.#next()) {
      this.#made.set(task.name, task.key);
      await task.make().catch((cause: unknown) => {
        if (task.isUrgent) this.failure = describe(cause);
      });
      this.isBehind = this.#next()?.isUrgent ?? false;
      this.#changed();
    }
    this.#isRunning = false;
  }

  #next(): { name: string; key: string; isUrgent: boolean; make: () => Promise<void> } | undefined {
    const wishes = this.#wishes();
    const { job, showsPhoto, needsPhoto, dragged, isProvisional } = wishes;
    const photo = job.photos[0];
    const analysis = photo && [photo.file, photo.found, photo.strokes];
    const proof = this.failure ? undefined : this.proof;
    const isAtRest = !showsPhoto && dragged === undefined;
    if (isAtRest) this.#slowDrafts = 0;
    const tasks: [name: string, from: unknown, make: () => Promise<void>][] = [
      ["draft", !showsPhoto && !isAtRest && job, (): Promise<void> => this.#makeDraft(wishes)],
      ["tints", wishes.tints && analysis && [analysis, wishes.tints], (): Promise<void> => this.#tint(wishes)],
      ["proof", isAtRest && [job, isProvisional], (): Promise<void> => this.#show(wishes)],
      ["pixels", isAtRest && proof && wishes.window(proof), (): Promise<void> => this.#paint()],
      ["findings", analysis, (): Promise<void> => this.#find(job)],
      ["photo", needsPhoto && photo?.file, (): Promise<void> => this.#readPhoto(photo)],
    ];
    const urgent = tasks.length;
    tasks.push([
      "work's thumbnail",
      isAtRest && proof && [wishes.workId, job],
      (): Promise<void> => this.#workThumbnail(wishes),
    ]);
    for (const [index, [name, from, make]] of tasks.entries()) {
      const key = JSON.stringify(from);
      if (from && this.#made.get(name) !== key) return { name, key, isUrgent: index < urgent, make };
    }
    return undefined;
  }

  async #readPhoto(photo: Photo | undefined): Promise<void> {
    if (photo) this.photo = { file: photo.file, bitmap: await createImageBitmap(await this.read(photo)) };
  }

  async #tint({ job, tints }: Wishes): Promise<void> {
    this.tints = await this.#press.run(this.#shelf.filesOf(job), "tints", job, TINT_SIDE, tints === "materials");
  }

  async #show({ job, isProvisional }: Wishes): Promise<void> {
    const proof = { ...(await this.#press.run(this.#shelf.filesOf(job), "show", job)), job, isProvisional };
    const tile = await this.#tile(proof);
    for (const { bitmap } of this.tiles) bitmap.close();
    this.#setDraft(undefined);
    this.proof = proof;
    this.failure = undefined;
    this.tiles = tile ? [tile] : [];
  }

  /** Makes a draft, or else a proof if the last one has no place for a draft. */
  async #makeDraft(wishes: Wishes): Promise<void> {
    const { job, dragged = "" } = wishes;
    const { proof } = this;
    if (!proof?.picture || proof.characters || this.failure) return this.#show(wishes);
    const keepsLines = !proof.photo?.isDrawn || (job.engine === "portrait" && OF_TONE.includes(dragged));
    const isRough = !keepsLines || this.#slowDrafts > 1;
    const [, , scale] = wishes.window(proof);
    const side = Math.min(scale * Math.max(proof.picture.box[2], proof.picture.box[3]), DRAFT_SIDE);
    // Even a drag that ends where it began needs its proof again, to take the draft away.
    this.#made.delete("proof");
    const start = performance.now();
    const draft = await this.#press.run(this.#shelf.filesOf(job), "draft", job, isRough, side).catch(() => undefined);
    const time = performance.now() - start;
    // One slow draft may be chance, unless it is far too slow.
    if (!isRough) this.#slowDrafts = time > 1.5 * DRAFT_TIME ? 2 : time > DRAFT_TIME ? this.#slowDrafts + 1 : 0;
    if (draft) this.#setDraft(draft);
  }

  #setDraft(draft: ImageBitmap | undefined): void {
    this.draft?.close();
    this.draft = draft;
  }

  async #find(job: Job): Promise<void> {
    const [{ file, found } = { file: "" }] = job.photos;
    const findings = await this.#press.run(this.#shelf.filesOf(job), "findings", job);
    this.findings = { ...findings, file, isAnalysed: !!found };
  }

  async #paint(): Promise<void> {
    const tile = this.proof && (await this.#tile(this.proof));
    if (!tile) return;
    const under = isWhole(tile) ? [] : this.tiles.filter(isWhole);
    for (const old of this.tiles.filter((old) => !under.includes(old))) old.bitmap.close();
    this.tiles = [...under, tile];
  }

  async #tile(proof: Description): Promise<Tile | undefined> {
    const window = this.#wishes().window(proof);
    const [left, top, scale, width, height] = window;
    const [across, down] = proof.size;
    this.#made.set("pixels", JSON.stringify(window));
    if (proof.characters) return undefined;
    return {
      bitmap: await this.#press.run(undefined, "pixels", ...window),
      box: [left / across, top / down, width / scale / across, height / scale / down],
    };
  }

  async #workThumbnail(wishes: Wishes): Promise<void> {
    if (!this.proof) return;
    const { size, characters } = this.proof;
    const scale = WORK_THUMBNAIL_SIDE / Math.max(...size);
    const [width = 1, height = 1] = size.map((side) => Math.max(Math.floor(side * scale), 1));
    const picture = characters
      ? typeset(characters, width, height)
      : (this.tiles.find(isWhole)?.bitmap ?? (await this.#press.run(undefined, "pixels", 0, 0, scale, width, height)));
    const png = await toPng(picture, width, height, "thumbnail.png");
    wishes.takeThumbnail(await png.arrayBuffer());
  }
}
