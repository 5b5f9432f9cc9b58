/** The studio's wasm, and the types of the JSON that passes to and from it. `engrave-studio` is their twin. */

import { initSync, needsAnalysis, tables } from "../generated/studio.js";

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
}

/** A photo, with what is its own. */
export interface Photo extends Asset {
  strokes: Stroke[];
  options: Settings;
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
  /** For a portrait: the map from fractions of the photo to the proof, and whether its cut gives each material its own marks. */
  photo?: { matrix: [number, number, number, number, number, number]; isDrawn: boolean } | null;
  plot?: { time: string; lifts: number; length: number; isBurn: boolean } | null;
  characters?: Characters;
  /** What was assumed, changed or left out, in words. */
  notes: string[];
}

/** The settings of each engine and of `output`, by its name. */
export const TABLES = new Map<string, Setting[]>();
/** The names of the engines. */
export const ENGINES: string[] = [];
/** The fields of each template, with their own values. */
export const TEMPLATES = new Map<string, [string, string][]>();
/** The fields of each template that take a file, such as a logo. */
export const TEMPLATE_FILES = new Map<string, string[]>();
/** The colour of each material in the overlay, as CSS, by its name. */
export const MATERIALS = new Map<string, string>();
/** The most photos in a job, and the most strokes on each. */
export const LIMITS = { photos: 0, strokes: 0 };

/** Starts the wasm on this thread, fills the tables above, and gives the module for the workers. */
export async function start(): Promise<WebAssembly.Module> {
  const response = await fetch(new URL("studio.wasm", import.meta.url));
  if (!response.ok) throw new Error(`${response.url} answered ${response.status}`);
  const module = await WebAssembly.compile(await response.arrayBuffer());
  initSync({ module });
  const all = JSON.parse(tables()) as {
    engines: [string, Setting[]][];
    output: Setting[];
    templates: [string, [string, string][], string[]][];
    materials: [string, string][];
    limits: typeof LIMITS;
  };
  for (const [name, table] of [...all.engines, ["output", all.output] as const]) TABLES.set(name, table);
  ENGINES.push(...all.engines.map(([name]) => name));
  for (const [name, fields, files] of all.templates) {
    TEMPLATES.set(name, fields);
    TEMPLATE_FILES.set(name, files);
  }
  for (const [name, colour] of all.materials) MATERIALS.set(name, colour);
  Object.assign(LIMITS, all.limits);
  return module;
}

/** Whether a job's pictures depend on what the models find. */
export function needsModels(job: Job): boolean {
  return needsAnalysis(JSON.stringify({ ...job, photos: [] }));
}

/** A failure, in words. */
export function describe(cause: unknown): string {
  return cause instanceof Error ? cause.message : String(cause);
}

/** One of the library's notes, as a sentence. */
export function sentence(note: string): string {
  return `${note.charAt(0).toUpperCase()}${note.slice(1)}.`;
}
