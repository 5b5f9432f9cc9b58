/** The studio's settings as text: in a link, in a tag and on a command line. */

import { PORTRAIT_DEFAULTS } from "../generated/portrait-options.js";

/** Only what differs from the defaults. An unset pitch is the one that suits the width. */
export type Settings = Map<string, string>;

/** The version of the link's format. */
const VERSION = "2";
/** What a link of version 1 means where it is silent. */
const VERSION_1 = { cut: "banknote", subject: "all" };
/** The settings that are not options of the portrait. */
const SHEET = { width: "800", ink: "#161a24", paper: "#fbf8ef", pen: "0.3mm" };
const DEFAULTS = new Map<string, string | number>(Object.entries({ ...PORTRAIT_DEFAULTS, ...SHEET }));

/** Some good places to start. */
export const PRESETS: Record<string, Record<string, string>> = {
  burin: {},
  cameo: { frame: "bust", background: "ruled", vignette: "0.3" },
  banknote: { cut: "banknote" },
  stamp: { cut: "banknote", pitch: "4", vignette: "0.3", relief: "1.3", ink: "#1d4a3c", paper: "#f4efdc" },
  newsprint: { cut: "rows", pitch: "4.5", contrast: "1.15" },
  woodcut: {
    cut: "banknote",
    pitch: "8",
    angle: "28",
    relief: "1.6",
    crosshatch: "0",
    contrast: "1.5",
    ink: "#3a1c12",
    paper: "#f1e4c8",
  },
  night: { pitch: "3.6", vignette: "0.4", ink: "#f2e6c4", paper: "#11141c" },
};

/** A setting's text, given or default. */
export function setting(settings: Settings, name: string): string {
  return settings.get(name) ?? String(DEFAULTS.get(name));
}

/** Every setting that the engine must be told. */
export function complete(settings: Settings): [string, string][] {
  return Object.entries({ ...SHEET, ...Object.fromEntries(settings) });
}

/** Reads the part of a link after `#`. */
export function fromLink(hash: string): Settings {
  const given = new URLSearchParams(hash.replace(/^#/, ""));
  const version = given.get("v") ?? (String(given) ? "1" : VERSION);
  if (version !== "1" && version !== VERSION) throw new Error("this link was made by a later version of the studio");
  for (const [name, text] of version === "1" ? Object.entries(VERSION_1) : []) {
    if (!given.has(name)) given.set(name, text);
  }
  // In a link, a nib with no unit is in pixels at any width.
  const withUnit = (name: string, text: string): string =>
    name === "pen" && /[\d.]$/.test(text.trim()) ? `${text.trim()}px` : text;
  return new Map([...given].filter(([name]) => DEFAULTS.has(name)).map(([name, text]) => [name, withUnit(name, text)]));
}

/** The part of a link after `#`. */
export function toLink(settings: Settings): string {
  return new URLSearchParams([["v", VERSION], ...settings]).toString();
}

/** The options of the portrait among the settings. */
export function options(settings: Settings): [string, string][] {
  return [...settings].filter(([name]) => name in PORTRAIT_DEFAULTS);
}

/** The tag that shows the same picture, whose width and pitch are these, in CSS pixels. */
export function toTag(settings: Settings, file: string, pixels: number, pitch: number, isBurin: boolean): string {
  const [given, ink, paper] = [setting(settings, "width"), setting(settings, "ink"), setting(settings, "paper")];
  const width = CSS.supports("width", given) ? given : `${Number(pixels.toFixed(2))}px`;
  const style = `width: ${width}; color: ${ink}; background: ${paper}; --engrave-paper: ${paper}`;
  // An element's own defaults are the banknote cut at a pitch of 3, with no models.
  const stated = new Map(options(settings));
  if (isBurin) stated.set("cut", "burin");
  else if (!stated.has("subject")) stated.set("subject", "auto");
  if (!stated.has("pitch") && (isBurin || pitch !== 3)) stated.set("pitch", pitch.toFixed(3));
  const escape = (text = ""): string => text.replace(/[&"<>]/g, (character) => `&#${character.charCodeAt(0)};`);
  const attributes = [["src", encodeURIComponent(file)], ...stated, ["style", style]];
  return `<engrave-portrait ${attributes.map(([name, text]) => `${name ?? ""}="${escape(text)}"`).join(" ")} alt="…"></engrave-portrait>`;
}

/** The command line that writes the same SVG. */
export function toCommand(settings: Settings, file: string): string {
  const quote = (word: string): string => (/^[\w./,%-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);
  const flags = complete(settings).flatMap(([name, text]) => (name === "pen" ? [] : [`--${name}`, text]));
  return ["engrave", "portrait", file.replace(/^-/, "./-"), ...flags, "-o", "engraving.svg"].map(quote).join(" ");
}
