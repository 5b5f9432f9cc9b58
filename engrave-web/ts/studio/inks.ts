/** The inks and the papers that are offered as swatches, and a work's own. */

import { colour } from "../generated/page.js";
import { INK } from "./destinations.js";
import { photoSetting } from "./framing.js";
import { given, stated, withSettings, type Work } from "./work.js";

/** A colour that is offered. */
export interface Swatch {
  label: string;
  /** As the setting takes it. */
  text: string;
  isLight?: boolean;
}

const BLACK: Swatch = { label: "Black", text: "black" };
const IVORY: Swatch = { label: "Ivory", text: "ivory", isLight: true };
const NIGHT: Swatch = { label: "Midnight", text: "#11141c" };

/** An ink that is added is the first of these that the work lacks. */
export const INKS: Swatch[] = [
  BLACK,
  { label: "Red", text: "firebrick" },
  { label: "Gold", text: "goldenrod" },
  { label: "Blue", text: "navy" },
  { label: "Green", text: "darkgreen" },
  { label: "Sepia", text: "#5b3a21" },
  IVORY,
];

export const PAPERS: Swatch[] = [
  { label: "White", text: "white", isLight: true },
  { label: "Cream", text: "#fbf8ef", isLight: true },
  { label: "Parchment", text: "#f1e4c8", isLight: true },
  { label: "Kraft", text: "#cdaf83", isLight: true },
  NIGHT,
];
/** Only a file for a screen can have no paper at all. */
export const CLEAR: Swatch = { label: "Clear", text: "transparent", isLight: true };

/** Whether a setting's text is a swatch's colour. The studio's own near black counts as black. */
export const isSwatch = (text: string | undefined, swatch: Swatch): boolean =>
  text !== undefined && colour(text === INK ? BLACK.text : text) === colour(swatch.text);

/** The work's inks. A template that keeps its own has none. */
export function inksOf(work: Work): string[] {
  // A comma within brackets is a part of one colour.
  const several = mostInks(work) > 1 ? given(work, "output", "inks")?.match(/(\([^)]*\)|[^,])+/g) : undefined;
  const one = stated(work, "output", "ink");
  return several && several.length > 1 ? several.map((ink) => ink.trim()) : one === undefined ? [] : [one];
}

/** The most inks that the work's picture can have. */
export function mostInks(work: Work): number {
  if (work.engine === "sheet") return 3;
  return work.engine === "portrait" && photoSetting(work, "cut") !== "spiral" ? 6 : 1;
}

export const paperOf = (work: Work): string => stated(work, "output", "paper") ?? "white";

const isDark = (work: Work): boolean => isSwatch(paperOf(work), NIGHT);

/** The swatches that can stand among several inks, or in a template: those that show on its paper. */
export function inksThatShow(work: Work): Swatch[] {
  return INKS.filter((ink) => (isDark(work) ? ink !== BLACK : ink !== IVORY));
}

/** The work in these inks. A lone ink that would not show on its paper gets another paper. */
export function withInks(work: Work, inks: string[]): Work {
  if (inks.length > 1) return withSettings(work, "output", { inks: inks.join(","), ink: undefined });
  const [ink] = inks;
  const isUsual = work.engine !== "sheet" && ink === BLACK.text;
  const inked = withSettings(work, "output", { inks: undefined, ink: isUsual ? undefined : ink });
  if (work.engine === "sheet") return inked;
  if (ink === IVORY.text && PAPERS.some((paper) => paper.isLight && isSwatch(paperOf(work), paper)))
    return withSettings(inked, "output", { paper: NIGHT.text });
  const isTooDark = isDark(work) && INKS.some(({ text, isLight }) => text === ink && !isLight && text !== "goldenrod");
  return isTooDark ? withSettings(inked, "output", { paper: undefined }) : inked;
}

/** The work with one more ink. */
export function withAnotherInk(work: Work): Work {
  const own = inksOf(work).map((ink) => (ink === INK ? BLACK.text : ink));
  const inks = own.length > 0 ? own : [BLACK.text];
  const next = inksThatShow(work).find((swatch) => !inks.some((ink) => isSwatch(ink, swatch)));
  return next ? withInks(work, [...inks, next.text]) : work;
}

/** The work on a paper. Black and ivory change places where they would not show. */
export function withPaper(work: Work, text: string): Work {
  const papered = withSettings(work, "output", { paper: text });
  const paper = PAPERS.find((own) => own.text === text);
  if (!paper) return papered;
  const [lost, found] = paper.isLight ? [IVORY, BLACK] : [BLACK, IVORY];
  const inks = inksOf(work);
  const isLone = inks.length === 1 && !paper.isLight && INKS.some((own) => isSwatch(inks[0], own));
  const shown = inks.map((ink) => (isLone || isSwatch(ink, lost) ? found.text : ink));
  return shown.some((ink, index) => ink !== inks[index]) ? withInks(papered, shown) : papered;
}
