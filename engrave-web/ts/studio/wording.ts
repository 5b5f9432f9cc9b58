/** The studio's words: what each setting is called, and the library's messages in those terms. */

/** It stands before each name of a setting in a message. `engrave-studio/src/wording.rs` has its twin. */
export const MARK = "\ue000";
/** It ends the name of the control that a message is about, where the message does not name it. */
const ABOUT = "\ue001";
const MARKED_NAME = /\ue000([a-z][a-z-]*)/g;

/** The names that are not just their words with a capital. */
const NAMES: Record<string, string> = {
  ascii: "ASCII",
  curve: "Tones",
  data: "Spreadsheet",
  dpi: "DPI",
  "min-line": "Thinnest line",
  page: "Paper size",
  "pdf-x": "PDF/X",
  sheet: "Template",
};

/** A name, as a label has it. */
export const titled = (name: string): string =>
  NAMES[name] ?? name.charAt(0).toUpperCase() + name.slice(1).replaceAll("-", " ");

/** A format's name, by its extension. */
export const formatName = (format: string): string =>
  ({ gcode: "G-code", txt: "Text" })[format] ?? format.toUpperCase();

/** Some words that belong beside a control, which they do not name. */
export const beside = (control: string, text: string): string => `${control}${ABOUT}${text}`;

/** The name of the control that a message belongs beside, if any. */
export function controlOf(message: string): string | undefined {
  return message.includes(ABOUT) ? message.split(ABOUT)[0] : [...message.matchAll(MARKED_NAME)][0]?.[1];
}

/** A message without the name of its control. */
export const bodyOf = (message: string): string => message.slice(message.indexOf(ABOUT) + 1);

/** A message as a sentence, with each setting's label in place of its name. `labels` win over the usual ones. */
export function sentence(message: string, labels: Record<string, string> = {}): string {
  const text = bodyOf(message).replace(MARKED_NAME, (_, name: string) => `“${labels[name] ?? titled(name)}”`);
  // A file's name keeps its small letters.
  const capitalised = /^[^:]*\.\w+[:,]/.test(text) ? text : text.charAt(0).toUpperCase() + text.slice(1);
  return capitalised.endsWith(".") ? capitalised : `${capitalised}.`;
}
