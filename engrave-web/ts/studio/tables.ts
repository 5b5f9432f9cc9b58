/** What the library says of its engines and its templates, and the small wasm that checks settings on this thread. */

import { fault, initSync, needsAnalysis } from "../generated/page.js";
import { TABLES_JSON } from "../generated/studio-tables.js";
import { compile } from "./press.js";
import type { Job, Setting } from "./wasm.js";

/** A built-in sheet. */
export interface Template {
  /** Its fields of text and its photo's options, each with its own value. */
  fields: [string, string][];
  /** Its fields that take a file, such as a logo. */
  files: string[];
  needsPhoto: boolean;
}

const ALL = JSON.parse(TABLES_JSON) as {
  engines: [string, Setting[]][];
  output: Setting[];
  templates: [string, Template][];
  materials: [string, string][];
  lasers: string[];
  limits: { photos: number; strokes: number; bytes: number };
};

/** The settings of each engine and of `output`, by its name. */
export const TABLES = new Map([...ALL.engines, ["output", ALL.output]]);
/** The names of the engines. */
export const ENGINES = ALL.engines.map(([name]) => name);
export const TEMPLATES = new Map(ALL.templates);
/** The colour of each material in the overlay, as CSS, by its name. */
export const MATERIALS = new Map(ALL.materials);
/** The built-in machines that are lasers. */
export const LASERS = ALL.lasers;
/** The most photos in a job, the most strokes on each, and the most bytes in all its files. */
export const LIMITS = ALL.limits;

/** Starts the wasm of this thread. */
export async function start(): Promise<void> {
  initSync({ module: await compile("page") });
}

/** Whether a job's pictures depend on what the models find. */
export function needsModels({ engine, options, fields }: Job): boolean {
  if (engine === "portrait") return needsAnalysis(Object.keys(options), Object.values(options));
  return engine === "ascii" || (engine === "sheet" && fields.photo !== "");
}

/** Why a setting of an engine or of `output` does not take a text, if it does not. */
export function faultOf(table: string, name: string, text: string): string | undefined {
  return fault(table === "output" ? undefined : ENGINES.indexOf(table), name, text);
}
