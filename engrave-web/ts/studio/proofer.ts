/** Keeps what is shown up to date with the work. Its press does one thing at a time, the most urgent first. */

import { toPng } from "./camera.js";
import { typeset } from "./easel.js";
import { jobOf } from "./jobs.js";
import type { Press } from "./press.js";
import { PRESETS, withPreset } from "./presets.js";
import type { Shelf } from "./shelf.js";
import type { Box } from "./view.js";
import { describe, type Description, type Job, type Photo } from "./wasm.js";
import { BLANK, withSettings } from "./work.js";

/** The longer side that a photo is read at, to be shown and to be analysed; and that of its tints. */
const PHOTO_SIDE = 1600;
const TINT_SIDE = 768;
/** The width that a thumbnail is cut at, what its preset's pitch is multiplied by, and its pixels. */
const THUMBNAIL = { width: "260", pitch: 0.7, pixels: 220 };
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
  isDraft: boolean;
  /** The identity of the work that the job is of, and what takes a small PNG of its proof. */
  workId: string;
  takeThumbnail(png: ArrayBuffer): void;
  /** Whether the photo is on the easel, in place of the proof; and whether it is needed at all. */
  showsPhoto: boolean;
  needsPhoto: boolean;
  /** Whether the photo is tinted by its materials, in place of its background. */
  showsMaterials: boolean;
  window(proof: Description): Window;
}

export class Proofer {
  /** The latest proof that could be made, and the job that it is of. */
  proof: (Description & { job: Job; isDraft: boolean }) | undefined;
  /** Why the latest job has none, if it has none. */
  failure: string | undefined;
  /** The latest pixels of all of the proof, and then those of a part of it. */
  tiles: Tile[] = [];
  photo: { file: string; bitmap: ImageBitmap } | undefined;
  tints: ImageBitmap | undefined;
  readonly thumbnails = new Map<string, ImageBitmap>();
  /** Whether what is on the easel is out of date. */
  isBehind = false;

  readonly #press: Press;
  readonly #shelf: Shelf;
  readonly #wishes: () => Wishes;
  readonly #changed: () => void;
  /** For each thing that has been made, what it was made from. */
  readonly #made = new Map<string, string>();
  #isRunning = false;

  constructor(press: Press, shelf: Shelf, wishes: () => Wishes, changed: () => void) {
    this.#press = press;
    this.#shelf = shelf;
    this.#wishes = wishes;
    this.#changed = changed;
  }

  /** Sets to work on whatever is out of date. */
  wake(): void {
    this.isBehind ||= this.#next()?.isUrgent ?? false;
    if (!this.#isRunning) void this.#run();
  }

  /** A photo's pixels. It rejects if the file is not a picture. */
  read({ name, file }: Photo, press = this.#press, side = PHOTO_SIDE): Promise<ImageData> {
    const job = jobOf(BLANK, [{ name, file, strokes: [], options: {} }]);
    return press.run(this.#shelf.filesOf(job), "photo", job, side);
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
    const { job, showsPhoto, needsPhoto } = wishes;
    const photo = job.photos[0];
    const proof = this.proof;
    const tasks: [name: string, from: unknown, make: () => Promise<void>][] = [
      ["photo", needsPhoto && photo?.file, (): Promise<void> => this.#readPhoto(photo)],
      [
        "tints",
        showsPhoto && [photo?.file, photo?.found, photo?.strokes, wishes.showsMaterials],
        (): Promise<void> => this.#tint(wishes),
      ],
      ["proof", !showsPhoto && [job, wishes.isDraft], (): Promise<void> => this.#show(wishes)],
      ["pixels", !showsPhoto && !this.failure && proof && wishes.window(proof), (): Promise<void> => this.#paint()],
    ];
    const urgent = tasks.length;
    tasks.push([
      "work's thumbnail",
      !showsPhoto && !this.failure && [wishes.workId, job],
      (): Promise<void> => this.#workThumbnail(wishes),
    ]);
    for (const name of photo && job.engine === "portrait" ? Object.keys(PRESETS) : []) {
      tasks.push([
        `preset ${name}`,
        !showsPhoto && [photo?.file, photo?.found, photo?.options],
        (): Promise<void> => this.#thumbnail(name, job),
      ]);
    }
    for (const [index, [name, from, make]] of tasks.entries()) {
      const key = JSON.stringify(from);
      if (from && this.#made.get(name) !== key) return { name, key, isUrgent: index < urgent, make };
    }
    return undefined;
  }

  async #readPhoto(photo: Photo | undefined): Promise<void> {
    if (photo) this.photo = { file: photo.file, bitmap: await createImageBitmap(await this.read(photo)) };
  }

  async #tint({ job, showsMaterials }: Wishes): Promise<void> {
    this.tints = await this.#press.run(this.#shelf.filesOf(job), "tints", job, TINT_SIDE, showsMaterials);
  }

  /** The pixels follow at once, so that something is seen while a slider keeps moving. */
  async #show({ job, isDraft }: Wishes): Promise<void> {
    const proof = { ...(await this.#press.run(this.#shelf.filesOf(job), "show", job)), job, isDraft };
    const tile = await this.#tile(proof);
    for (const { bitmap } of this.tiles) bitmap.close();
    this.proof = proof;
    this.failure = undefined;
    this.tiles = tile ? [tile] : [];
  }

  async #paint(): Promise<void> {
    const tile = this.proof && (await this.#tile(this.proof));
    if (!tile) return;
    const isWhole = ({ box }: Tile): boolean => box[2] > 0.99 && box[3] > 0.99;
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
      : await this.#press.run(undefined, "pixels", 0, 0, scale, width, height);
    const png = await toPng(picture, width, height, "thumbnail.png");
    wishes.takeThumbnail(await png.arrayBuffer());
  }

  async #thumbnail(name: string, { photos }: Job): Promise<void> {
    const preset = withSettings(withPreset(BLANK, name), "output", { width: THUMBNAIL.width });
    const own = PRESETS[name] ?? {};
    const pitch = String(THUMBNAIL.pitch * Number(own.pitch ?? (own.cut === "woodcut" ? 8 : 4)));
    const job = jobOf(withSettings(preset, "engine", { pitch }), photos);
    this.thumbnails.set(name, await this.#press.run(this.#shelf.filesOf(job), "thumbnail", job, THUMBNAIL.pixels));
  }
}
