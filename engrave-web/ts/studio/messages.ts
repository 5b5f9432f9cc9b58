/** What the studio has to say, and which control each thing stands beside. */

import { lacking } from "./machines.js";
import type { Studio } from "./studio.js";
import { beside, controlOf } from "./wording.js";
import { assetOf, PARTS, rolesOf } from "./work.js";

/** A `note` tells what was assumed, a `fault` what went wrong, and `news` what was done. */
export interface Message {
  kind: "note" | "fault" | "news";
  text: string;
}

/** Why there is no proof. A fault in one of the work's files belongs beside that file's control. */
function failureOf({ proofer: { failure, isBehind }, store: { work } }: Studio): string | undefined {
  if (!failure || isBehind) return undefined;
  const roles = PARTS.flatMap((part) => rolesOf(work, part));
  const role = roles.find((role) => failure.startsWith(`${assetOf(work, role)?.name ?? "\0"}: `));
  return role ? beside(role, failure) : failure;
}

/** The notes on the proof. One that was made before the models had looked has none that can be trusted. */
function notesOf({ proofer: { proof, failure } }: Studio): string[] {
  if (!proof || failure || proof.isProvisional) return [];
  const { unused = [], hidden = 0 } = proof.table ?? {};
  const ofTable = [
    unused.length > 0 && `no field is called ${unused.join(" or ")}: to use that, type {${unused[0] ?? ""}} in a field`,
    hidden > 0 && `the workbook hides ${hidden} of its rows, so those are left out`,
  ];
  return [...proof.notes, ...ofTable.flatMap((text) => (text ? [beside("data", text)] : []))];
}

/** The warning that a work is in this tab alone. */
function storageFaults({ keeper: { refused, open } }: Studio): Message[] {
  const which = refused.includes(open.kept.id) ? "your work" : "an earlier work";
  const text = `This browser has no room to keep ${which}, or does not allow it. Save it as a project under More before you leave, or forget some recent works.`;
  return refused.length > 0 ? [{ kind: "fault", text }] : [];
}

/**
 * The messages of one drawing of the page. Each control takes its own as it is drawn, and those that are left are
 * shown together after all the controls.
 */
export class Board {
  readonly #messages: Message[];
  readonly #taken = new Set<Message>();

  constructor(studio: Studio) {
    const failure = failureOf(studio);
    const all: Message[] = [
      ...(studio.said ? [studio.said] : []),
      ...(failure ? [{ kind: "fault", text: failure } as const] : []),
      ...storageFaults(studio),
      ...[...lacking(studio.store.work), ...notesOf(studio)].map((text) => ({ kind: "note", text }) as const),
    ];
    const isFirst = ({ text }: Message, index: number): boolean => all.findIndex((own) => own.text === text) === index;
    this.#messages = all.filter(isFirst).filter(({ text }) => !studio.dismissed.has(text));
  }

  /** The messages that belong beside a control which sets any of these. */
  take(names: readonly string[]): Message[] {
    const own = this.#messages.filter(({ text }) => names.includes(controlOf(text) ?? ""));
    for (const message of own) this.#taken.add(message);
    return own;
  }

  /** The messages that no control has taken. */
  get rest(): Message[] {
    // Every template has the note of its paper, which is not worth the room unless its control is on show.
    return this.#messages.filter((message) => !this.#taken.has(message) && controlOf(message.text) !== "print-paper");
  }
}
