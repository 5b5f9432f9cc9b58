/** The types of the JSON that passes to and from the studio's wasm. `engrave-studio` is their twin. */

import type { Box, Pair } from "./view.js";

/** Names and values, as the command's flags have them. */
export type Settings = Readonly<Record<string, string>>;

/** The control that suits a setting's kind. */
export type Control =
  | { type: "menu"; choices: string[] }
  | { type: "slider"; least: number; most: number; step: number }
  /** Text, with any words that it may be. A length's bare number is in the medium's unit. */
  | { type: "text" | "length" | "colour" | "seed"; choices: string[] };

/** One row of a table of options. */
export interface Setting {
  name: string;
  default: string;
  accepts: string;
  help: string;
  control: Control;
}

/** A file: what its owner calls it, and what it is kept under. */
export interface Asset {
  name: string;
  file: string;
}

/** Some files by their roles, such as `font` or `machine`. */
export type Assets = Readonly<Record<string, Asset>>;

/** A stroke of a brush, in fractions of the photo. */
export interface Stroke {
  tool: string;
  radius: number;
  points: [number, number][];
  /** For a tap on a whole object: the file of that object. Until the file has been made, the tap is an ordinary stroke. */
  object?: string;
  /** Whether that object becomes all of the subject. */
  alone?: boolean;
}

/** A photo, with what is its own. */
export interface Photo extends Asset {
  strokes: Stroke[];
  /** The options of its portrait. */
  options: Settings;
  /** The options that frame it in a template or in characters. */
  framing?: Settings | undefined;
  /** With `all`, it takes the scene model's analysis as soon as there is one. Otherwise it keeps its first. A job has none. */
  models?: "all" | undefined;
}

/** The files of the objects that were tapped in a photo. */
export const objectsOf = ({ strokes }: Photo): string[] => strokes.flatMap(({ object }) => object ?? []);

/** What is to be drawn. A project holds one. */
export interface Job {
  version: number;
  engine: string;
  destination?: string;
  format?: string;
  options: Settings;
  output: Settings;
  fields: Settings;
  /** The row of a template's table that the proof shows, counted from 0. */
  row?: number | undefined;
  photos: readonly (Photo & { found?: string; analysis?: string })[];
  assets: Assets;
  /** In a project: the rest of the work. */
  studio?: { current: number; settings: Readonly<Record<string, Settings>>; assets: Readonly<Record<string, Assets>> };
}

/** Every file that a job names. */
export function filesIn({ photos, assets, studio }: Job): string[] {
  const ofPhotos = photos.flatMap((photo) => [photo.file, photo.found, photo.analysis, ...objectsOf(photo)]);
  const ofAssets = [assets, ...Object.values(studio?.assets ?? {})].flatMap((roles) => Object.values(roles));
  return [...new Set([...ofPhotos, ...ofAssets.map(({ file }) => file)])].filter((name) => name !== undefined);
}

/** A picture in characters. Each band has those of one strength. */
export interface Characters {
  ink: string;
  paper: string;
  columns: number;
  bands: { opacity: number; rows: string[] }[];
}

/** What a proof is like. Lengths are CSS pixels. */
export interface Description {
  size: [number, number];
  pitch: number;
  /** For a photo: the map from fractions of the photo to the proof, and whether its cut gives each material its own marks. */
  photo?: { matrix: [number, number, number, number, number, number]; isDrawn: boolean } | null;
  /** For a framed portrait: the point that its zoom closes in on, and the box that its position moves that within. */
  pivot?: { at: Pair; travel: Box } | null;
  /** Where the proof has its picture. In a template, that is the portrait. */
  picture?: { box: Box; isOval: boolean } | null;
  /** A template's table: what each row is called, the fields that it fills, its other headings, and how many rows it hides. */
  table?: { rows: string[]; filled: string[]; unused: string[]; hidden: number } | null;
  plot?: { time: string; lifts: number; length: number; isBurn: boolean } | null;
  characters?: Characters;
  /** What was assumed, changed or left out, in words. */
  notes: string[];
}

/** What the models have found in a photo. Its heads are in order from the left, and their boxes in fractions of it. */
export interface Findings {
  heads: { box: Box; isAnimal: boolean }[];
  hasSubject: boolean;
}

/** A failure, in words. */
export function describe(cause: unknown): string {
  return cause instanceof Error ? cause.message : String(cause);
}
