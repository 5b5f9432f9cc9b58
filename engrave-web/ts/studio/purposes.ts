/** The finished things that a photo can be made into, each with one press. */

import type { Findings, Settings } from "./wasm.js";
import { given, pictureOf, withChoice, withSettings, type Work } from "./work.js";

/** What a photo is of, as far as that decides what suits it. */
export type Sitter = "person" | "animal" | "thing";

type Changes = Readonly<Record<string, string | undefined>>;

/** One thing to make. */
export interface Purpose {
  label: string;
  hint: string;
  destination: string;
  /** Its template. With none, it is a portrait. */
  template?: string;
  /** A portrait's options; and those that it has besides, if the photo has a head. */
  options?: Settings;
  withHead?: Settings;
  /** The output's settings; and the size that it starts at, unless the visitor has given it one. */
  output?: Changes;
  start?: Settings;
}

const PURPOSES = {
  avatar: {
    label: "Avatar",
    hint: "A head on bare paper",
    destination: "screen",
    options: { frame: "subject" },
    withHead: { frame: "head", background: "none" },
    output: { width: "512", height: "512", format: "png" },
  },
  print: { label: "Print", hint: "A4, to frame", destination: "print", start: { page: "A4" } },
  plot: {
    label: "Plot",
    hint: "Pen plotter, A4",
    destination: "plotter",
    options: { cut: "line" },
  },
  burn: {
    label: "Laser photo",
    hint: "On wood",
    destination: "laser",
    withHead: { frame: "bust" },
    output: { material: "wood" },
  },
  coaster: {
    label: "Coaster",
    hint: "Laser, on slate",
    destination: "laser",
    template: "coaster",
    output: { material: "slate" },
  },
  plaque: {
    label: "Plaque",
    hint: "Laser, on wood",
    destination: "laser",
    template: "plaque",
    output: { material: "wood" },
  },
  note: { label: "Banknote", hint: "A gift, to print", destination: "print", template: "note" },
  certificate: { label: "Certificate", hint: "One, or a whole class", destination: "print", template: "certificate" },
  picture: {
    label: "Web picture",
    hint: "The whole photo",
    destination: "screen",
    output: { width: undefined, height: undefined, format: undefined },
  },
  invitation: { label: "Invitation", hint: "A5, with the venue", destination: "print", template: "invitation" },
  label: { label: "Label", hint: "For a bottle or a jar", destination: "print", template: "label" },
  stamp: { label: "Stamp", hint: "As for the post", destination: "print", template: "stamp" },
  bookplate: { label: "Bookplate", hint: "Ex libris", destination: "print", template: "bookplate" },
} satisfies Record<string, Purpose>;

/** What suits each kind of photo, the best first. */
const SUITED: Record<Sitter, (keyof typeof PURPOSES)[]> = {
  person: ["avatar", "print", "coaster", "note", "plot", "plaque", "certificate", "burn", "picture"],
  animal: ["plaque", "avatar", "coaster", "print", "plot", "note", "certificate", "burn", "picture"],
  thing: ["print", "plaque", "plot", "coaster", "invitation", "label", "note", "burn", "picture"],
};

/** What a photo is of. Until the models have looked, it is taken to be of a person. */
export function sitterOf(findings: Findings | undefined): Sitter {
  if (!findings || findings.heads.some(({ isAnimal }) => !isAnimal)) return "person";
  return findings.heads.length > 0 ? "animal" : "thing";
}

/** The purposes that suit a photo, the best first; and then the others. */
export function purposesFor(sitter: Sitter): [suited: Purpose[], others: Purpose[]] {
  const suited: Purpose[] = SUITED[sitter].map((name) => PURPOSES[name]);
  const others = Object.values<Purpose>(PURPOSES).filter((purpose) => !suited.includes(purpose));
  const asIcon = (purpose: Purpose): Purpose =>
    purpose === PURPOSES.avatar ? { ...purpose, hint: "A square" } : purpose;
  return [suited, others.map(asIcon)];
}

/** The scopes of what the last purpose set of a portrait's options, and of what the visitor had set in their place. */
const SET = "set by purpose";
const DISPLACED = "displaced by purpose";

/** A portrait's options as the visitor chose them: without those of the last purpose, unless they have been changed since. */
function visitorsOptions({ settings }: Work): Settings {
  const own = Object.entries(settings.portrait ?? {}).filter(([name, text]) => settings[SET]?.[name] !== text);
  return { ...settings[DISPLACED], ...Object.fromEntries(own) };
}

/** The work, set up for a purpose. What the visitor has chosen stays, unless the purpose is about just that. */
export function withPurpose(work: Work, purpose: Purpose, sitter: Sitter): Work {
  const { template, destination, output = {}, start = {} } = purpose;
  let next = withChoice(work, template ? "sheet" : "portrait", destination);
  if (template) {
    next = withSettings(next, "engine", { template, "only-page": undefined });
  } else {
    const own = visitorsOptions(work);
    const options = { ...purpose.options, ...(sitter !== "thing" && purpose.withHead) };
    const displaced = Object.fromEntries(Object.entries(own).filter(([name]) => name in options));
    next = {
      ...next,
      settings: { ...work.settings, portrait: { ...own, ...options }, [SET]: options, [DISPLACED]: displaced },
    };
    if (options.frame) next = withSettings(next, "engine", { subject: undefined });
  }
  const isStarted = ["page", "width", "height"].some((name) => given(next, "output", name) !== undefined);
  return withSettings(next, "output", { ...(!isStarted && start), ...output });
}

/** Whether the work is set up for a purpose, though it may have been changed since. */
export function isFor(work: Work, { template, destination, output }: Purpose): boolean {
  if (template) return pictureOf(work) === template;
  const isSquare = (width?: string, height?: string): boolean => !!width && width === height;
  const hasShape =
    destination !== "screen" ||
    isSquare(output?.width, output?.height) ===
      isSquare(given(work, "output", "width"), given(work, "output", "height"));
  return work.engine === "portrait" && work.destination === destination && hasShape;
}
