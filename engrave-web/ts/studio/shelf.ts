/** The files that this tab has in hand: photos, their analyses, fonts and profiles. */

import { filesIn, type Job, type Photo, type Stroke } from "./wasm.js";

/** A name that nothing else has, in any tab. */
export const uniqueName = (): string => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** The name of a photo's first analysis: that of the built-in models, or the one that came in its project. */
export const findingsOf = ({ file }: Photo): string => `${file}.found`;

/** The name of a photo's analysis by the scene model. */
export const sceneFindingsOf = ({ file }: Photo): string => `${file}.scene.found`;

export class Shelf {
  readonly #files = new Map<string, Blob>();

  /** Adds a file, under a new name if it is given none. A name's bytes never change. */
  put(blob: Blob, name = uniqueName()): string {
    if (!this.has(name)) this.#files.set(name, blob);
    return name;
  }

  has(name: string): boolean {
    return this.#files.has(name);
  }

  get(name: string): Blob {
    const blob = this.#files.get(name);
    if (!blob) throw new Error("a file of this work is missing");
    return blob;
  }

  /** The name of the analysis that a photo's strokes start from, if it has one yet. */
  findingsFor(photo: Photo): string | undefined {
    const names = photo.models === "all" ? [sceneFindingsOf(photo), findingsOf(photo)] : [findingsOf(photo)];
    return names.find((name) => this.has(name));
  }

  /** A photo as a job has it: with the files of what the models have found in it so far, and under its taps. */
  withFindings(photo: Photo): Job["photos"][number] {
    const { name, file, options, framing } = photo;
    const found = this.findingsFor(photo);
    const strokes = photo.strokes.map(({ object, ...stroke }): Stroke =>
      object && this.has(object) ? { ...stroke, object } : stroke,
    );
    return { name, file, options, framing, strokes, ...(found && { found }) };
  }

  /** The photo, held to its first analysis if it has that and no better one yet. */
  held(photo: Photo): Photo {
    return this.findingsFor(photo) === findingsOf(photo) ? { ...photo, models: undefined } : photo;
  }

  /** Every file that a job names. */
  filesOf(job: Job): Record<string, Blob> {
    return Object.fromEntries(filesIn(job).map((name) => [name, this.get(name)]));
  }
}
