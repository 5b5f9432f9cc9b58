/** The same picture again: as a tag, and as a command. */

import { colour } from "../generated/studio.js";
import { type Job, needsModels, type Settings, TEMPLATE_FILES } from "./wasm.js";

/** The switches, whose value must follow an equals sign. */
const JOINED = ["editable", "invert", "mirror", "outline", "print-paper", "torch"];
/** What an engine's command takes with no flag before it, and what that is when it is left alone. */
const BARE: Record<string, [name: string, usual: string]> = {
  plate: ["name", "lighthouse"],
  ornament: ["kind", "rosette"],
  wordmark: ["text", "Engrave"],
};

const stemOf = (name: string): string => name.replace(/\.\w+$/, "");
const own = (job: Job): Settings => ({ ...job.options, ...(job.engine === "portrait" && job.photos[0]?.options) });

/** The names of a job's files: its picture, its photo's analysis if it needs one, and its photo as a page can read it. */
export function namesOf(job: Job): { picture: string; analysis: string | undefined; forPage: string } {
  const photo = job.photos[0]?.name ?? "";
  const kind = job.engine === "sheet" ? (job.options.template ?? "note") : "engraved";
  return {
    picture: `${photo ? `${stemOf(photo)}-${kind}` : job.engine}.${job.format ?? "svg"}`,
    analysis: photo && needsModels(job) ? `${stemOf(photo)}.analysis` : undefined,
    forPage: /\.(jpe?g|png|webp|gif|bmp)$/i.test(photo) ? photo : `${stemOf(photo)}.png`,
  };
}

/** The words of the command that writes the same file, quoted for a POSIX shell. */
export function toCommand(job: Job): string[] {
  const path = (name: string): string => name.replace(/^-/, "./-");
  const { picture, analysis } = namesOf(job);
  const photo = path(job.photos[0]?.name ?? "");
  const ofFields = TEMPLATE_FILES.get(job.engine === "sheet" ? (job.options.template ?? "note") : "") ?? [];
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
  const words = Object.entries(job.engine === "sheet" ? { template: "note", photo, ...flags } : flags).flatMap(
    ([name, text]) => (JOINED.includes(name) || text.startsWith("-") ? [`--${name}=${text}`] : [`--${name}`, text]),
  );
  for (const [name, text] of Object.entries(job.fields)) words.push("--set", `${name}=${text}`);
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

/** The markup that shows a job for the screen, which is `width` CSS pixels wide and may have a table of `peaks`. A sheet has no element, and is a picture. */
export function toTag(job: Job, width: number | undefined, peaks?: string): string {
  const escape = (text: string): string => text.replace(/[&"<>]/g, (character) => `&#${character.charCodeAt(0)};`);
  const markup = (attributes: Record<string, string | undefined>): string =>
    Object.entries<string | undefined>({ ...attributes, alt: "…" })
      .flatMap(([name, text]) => (text === undefined ? [] : [` ${name}="${escape(text)}"`]))
      .join("");
  const address = (name?: string): string | undefined => name && encodeURIComponent(name);
  const { picture, analysis, forPage } = namesOf(job);
  if (job.engine === "sheet") return `<img${markup({ src: address(picture) })}>`;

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
  const font = address(job.assets.font?.name);
  const face = font ? `<style>@font-face { font-family: Own; src: url("${font}") }</style>\n` : "";
  const rules = Object.entries({
    ...size,
    color: ink,
    background: paper,
    "--engrave-paper": paper,
    "--engrave-accent": lace,
    "font-family": font && "Own",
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
    ascii: { src: address(forPage), view: "ascii" },
    wordmark: { text: "Engrave", src: address(job.assets.shape?.name) },
    mountains: { peaks: peaks?.replace(/\s+/g, "") },
  };
  const tag = `engrave-${job.engine}`;
  return `<script type="module" src="engrave-web/index.js"></script>\n${face}<${tag}${markup({ ...sources[job.engine], ...options, style })}></${tag}>`;
}
