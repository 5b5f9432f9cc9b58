/** The same picture again: as a tag, and as a command. */

import { colour } from "../generated/page.js";
import { needsModels, TEMPLATES } from "./tables.js";
import type { Job, Settings } from "./wasm.js";

/** The files of the elements' package that a copied tag may load, which the build gives. */
declare const PACKAGE_FILES: string[];

/** The site's copy of a wordmark's built-in font, and the letters that this is known to have. */
const ARCHIVO = {
  file: "fonts/archivo-latin-900.woff2",
  licence: "fonts/archivo-OFL.txt",
  letters: /^[ -~\xa0-\xff]*$/,
};

/** The switches, whose value must follow an equals sign. */
const JOINED = ["editable", "invert", "mirror", "outline", "pdf-x", "print-paper", "torch"];
/** What an engine's command takes with no flag before it, and what that is when it is left alone. */
const BARE: Record<string, [name: string, usual: string]> = {
  plate: ["name", "lighthouse"],
  ornament: ["kind", "rosette"],
  wordmark: ["text", "Engrave"],
};

const stemOf = (name: string): string => name.replace(/\.\w+$/, "");

/** A job's options, with those that its photo has to itself. */
function own({ engine, options, photos: [photo] }: Job): Settings {
  const crop = engine === "ascii" ? photo?.framing?.crop : undefined;
  return { ...options, ...(engine === "portrait" && photo?.options), ...(crop && { crop }) };
}

/** The names of a job's files: its picture, its photo's analysis if it needs one, and its photo as a page can read it. */
export function namesOf(job: Job): { picture: string; analysis: string | undefined; forPage: string } {
  const photo = job.photos[0]?.name ?? "";
  const kind = job.engine === "sheet" ? (job.options.template ?? "note") : "engraved";
  const row = job.options["only-row"];
  const stem = photo ? `${stemOf(photo)}-${kind}` : job.engine === "sheet" ? kind : job.engine;
  return {
    picture: `${stem}${row ? `-${row.trim()}` : ""}.${job.format ?? "svg"}`,
    analysis: photo && needsModels({ ...job, options: own(job) }) ? `${stemOf(photo)}.analysis` : undefined,
    forPage: /\.(jpe?g|png|webp|gif|bmp)$/i.test(photo) ? photo : `${stemOf(photo)}.png`,
  };
}

/** The words of the command that writes the same file, quoted for a POSIX shell. */
export function toCommand(job: Job): string[] {
  const path = (name: string): string => name.replace(/^-/, "./-");
  const { picture, analysis } = namesOf(job);
  const photo = path(job.photos[0]?.name ?? "");
  const ofFields = TEMPLATES.get(job.engine === "sheet" ? (job.options.template ?? "note") : "")?.files ?? [];
  const isOfField = ([role]: [string, unknown]): boolean => ofFields.includes(role);
  const { shape, font, ...assets } = Object.fromEntries(Object.entries(job.assets).filter((own) => !isOfField(own)));
  const files = Object.entries({ ...assets, ...(shape ? { shape } : font && { font }) }).map(
    ([role, { name }]): [string, string] => [role, `./${name}`],
  );
  const [bareName, usual] = BARE[job.engine] ?? ["", photo];
  const { [bareName]: bare = usual, ...flags }: Record<string, string> = {
    ...own(job),
    ...job.output,
    ...Object.fromEntries(files),
  };
  const words = Object.entries(
    job.engine === "sheet" ? { template: "note", ...(photo && { photo }), ...flags } : flags,
  ).flatMap(([name, text]) =>
    JOINED.includes(name) || text.startsWith("-") ? [`--${name}=${text}`] : [`--${name}`, text],
  );
  const fields = { ...job.fields, ...(job.engine === "sheet" && job.photos[0]?.framing) };
  for (const [name, text] of Object.entries(fields)) words.push("--set", `${name}=${text}`);
  for (const [role, { name }] of Object.entries(job.assets).filter(isOfField)) words.push("--set", `${role}=./${name}`);
  if (analysis)
    words.push(...(job.engine === "sheet" ? ["--set", `analysis=${analysis}`] : ["--analysis", path(analysis)]));
  words.push("-o", path(job.engine === "sheet" ? picture.replace(/[{}]/g, "$&$&") : picture));
  const all =
    shape || job.engine === "sheet" || !bare ? words : bare.startsWith("-") ? [...words, "--", bare] : [bare, ...words];
  return ["engrave", job.engine, ...all].map((word) =>
    /^[\w./,%=-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`,
  );
}

/** Whether a job has a tag. No element shows a press's page, a pen's strokes or a burn. */
export const hasTag = ({ engine, destination }: Job): boolean => destination === "screen" || engine === "ascii";

/** Whether a job is a word in the built-in font. */
const isInArchivo = ({ engine, assets }: Job): boolean => engine === "wordmark" && !assets.font && !assets.shape;

/**
 * What a job's tag needs, besides the job's own files: the job of a picture, if no element would show the proof; or else
 * some files of the site. A sheet has no element, and that of characters knows no analysis.
 */
export function tagFiles(job: Job): { image?: Job; ofSite: string[] } {
  if (!hasTag(job)) return { ofSite: [] };
  const lacksLetters = isInArchivo(job) && !ARCHIVO.letters.test(job.options.text ?? "");
  if (job.engine === "ascii") return { image: { ...job, format: "svg" }, ofSite: [] };
  if (job.engine === "sheet" || lacksLetters) return { image: job, ofSite: [] };
  const font = isInArchivo(job) ? [ARCHIVO.file, ARCHIVO.licence] : [];
  return { ofSite: [...PACKAGE_FILES.map((name) => `engrave-web/${name}`), ...font] };
}

/** The markup that shows a job that {@link hasTag}, which is `width` CSS pixels wide and may have a table of `peaks`. */
export function toTag(job: Job, width: number | undefined, peaks?: string): string {
  const escape = (text: string): string => text.replace(/[&"<>]/g, (character) => `&#${character.charCodeAt(0)};`);
  const markup = (attributes: Record<string, string | undefined>): string =>
    Object.entries<string | undefined>({ ...attributes, alt: "…" })
      .flatMap(([name, text]) => (text === undefined ? [] : [` ${name}="${escape(text)}"`]))
      .join("");
  const address = (name?: string): string | undefined => name && encodeURIComponent(name);
  const { analysis, forPage } = namesOf(job);
  const { image } = tagFiles(job);
  if (image) return `<img${markup({ src: address(namesOf(image).picture), width: width?.toFixed(0) })}>`;

  const { accent, ...options } = own(job);
  const [ink, paper, lace] = [
    job.output.ink,
    job.output.paper,
    accent ?? (job.engine === "ornament" ? job.output.ink : undefined),
  ].map((text) => text && colour(text));
  const length = (text?: string): string | undefined => text && (CSS.supports("width", text) ? text : undefined);
  const size = {
    width: length(job.output.width) ?? (width && `${Number(width.toFixed(2))}px`),
    height: length(job.output.height?.replace(/\d$/, "$&px")),
  };
  const font = isInArchivo(job) ? ARCHIVO.file : address(job.assets.font?.name);
  const face = font ? `<style>@font-face { font-family: Own; font-weight: 1 1000; src: url("${font}") }</style>\n` : "";
  const rules = Object.entries({
    ...size,
    color: ink,
    background: paper,
    "--engrave-paper": paper,
    "--engrave-accent": lace,
    font: font && "1000 1em Own",
  });
  const style = rules.flatMap(([name, text]) => (text ? [`${name}: ${text}`] : [])).join("; ");
  const sources: Record<string, Record<string, string | undefined>> = {
    // With no analysis, an element's own cut is the banknote.
    portrait: {
      src: address(forPage),
      analysis: address(analysis),
      cut: analysis ? undefined : "burin",
      inks: job.output.inks,
    },
    wordmark: { text: "Engrave", src: address(job.assets.shape?.name) },
    mountains: { peaks: peaks?.trim() },
  };
  const tag = `engrave-${job.engine}`;
  return `<script type="module" src="engrave-web/index.js"></script>\n${face}<${tag}${markup({ ...sources[job.engine], ...options, style })}></${tag}>`;
}
