/** A template's fields, as settings that have controls. */

import { TABLES, type Template } from "./tables.js";
import type { Setting } from "./wasm.js";

/** The words that some of the templates' fields take. */
const FIELD_CHOICES: Record<string, string[]> = {
  font: ["serif", "italic", "bold", "script", "sans"],
  back: ["yes", "no"],
  border: ["yes", "no"],
  shape: ["box", "oval"],
  "logo-kind": ["auto", "flat", "photo"],
};
/** What the fields are for whose names do not say. */
const FIELD_HELP: Record<string, string> = {
  code: "An address or any other text, for a QR code. It may be left empty.",
  left: "The words at the foot, on the left.",
  right: "The words at the foot, on the right.",
  value: "In figures.",
  amount: "In words.",
  serial: "Its number counts up from row to row.",
  language: "Such as tr or zh-TW, for capitals and for the forms of letters.",
};

/** The portrait's option that a template's field sets, if it sets one. */
export function photoOption(field: string): Setting | undefined {
  return TABLES.get("portrait")?.find(({ name }) => name === field);
}

/** The fields of a template, and then the options of its photo. */
export function fieldsOf({ fields, needsPhoto }: Template): Setting[] {
  // A template that can do without its photo does so if this field is empty.
  const photo: [string, string][] = needsPhoto ? [] : [["photo", "photo"]];
  return [...fields, ...photo].map(([name, text]) => {
    const choices = FIELD_CHOICES[name.endsWith("-font") ? "font" : name];
    return {
      name,
      accepts: "",
      help: FIELD_HELP[name] ?? "",
      control: choices ? { type: "menu", choices } : { type: "text", choices: [] },
      ...photoOption(name),
      default: text,
    };
  });
}
