/** The finished things that a photo can be made into, each with one press. */

import { withFrame } from "./framing.js";
import type { Findings } from "./wasm.js";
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
  options?: Changes;
  withHead?: Changes;
  output?: Changes;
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
  print: { label: "Print", hint: "A4, to frame", destination: "print", output: { page: "A4" } },
  plot: {
    label: "Plot",
    hint: "Pen plotter, A4",
    destination: "plotter",
    options: { cut: "line" },
    withHead: { frame: "bust" },
  },
  burn: {
    label: "Laser photo",
    hint: "On wood, 90 mm",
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

/** The work, set up for a purpose. Its words, its inks, its machines and its strokes stay. */
export function withPurpose(work: Work, purpose: Purpose, sitter: Sitter): Work {
  const { template, destination, output = {} } = purpose;
  if (template) {
    const sheet = withSettings(withChoice(work, "sheet", destination), "engine", { template, "only-page": undefined });
    return withSettings(sheet, "output", output);
  }
  const options = { ...purpose.options, ...(sitter !== "thing" && purpose.withHead) };
  // Which head it is, and which way up the photo goes, are no part of a purpose.
  const { face, rotate } = work.settings.portrait ?? {};
  const cleared = { ...work, settings: { ...work.settings, portrait: {} }, photos: [] };
  const styled = withSettings(withChoice(cleared, "portrait", destination), "engine", {
    ...options,
    rotate,
    face: options.frame && face,
  });
  const sized = { ...withSettings(styled, "output", output), photos: work.photos };
  // A crop stays, unless it is the only photo and the purpose is about its frame.
  const isReframed = purpose.options?.frame !== undefined && work.photos.length === 1;
  return isReframed && options.frame ? withFrame(sized, options.frame, Number(face) || undefined) : sized;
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
