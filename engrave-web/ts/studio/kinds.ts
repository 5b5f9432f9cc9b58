/** The control that suits a setting, as its row of the table and its parser show. No option needs code of its own. */

import { fault } from "../generated/studio.js";
import type { Setting } from "./wasm.js";

/** A slider is used for a range of no more than this. */
const WIDEST_RANGE = 999;

export type Kind =
  | { type: "menu"; choices: string[] }
  | { type: "slider"; least: number; most: number; step: number }
  /** Text, with any words that it may be. A length's bare number is in the medium's unit. */
  | { type: "text" | "length" | "colour" | "seed"; choices: string[] };

const known = new Map<Setting, Kind>();

/** `table` is the name that {@link fault} knows the setting by. */
export function kindOf(setting: Setting, table: string): Kind {
  const kind = known.get(setting) ?? infer(setting, (text) => !fault(table, setting.name, text));
  known.set(setting, kind);
  return kind;
}

function infer({ name, accepts }: Setting, takes: (text: string) => boolean): Kind {
  if (takes("any old words") && takes("@")) return { type: "text", choices: [] };
  const words = [...new Set(accepts.replace(/(such as|as in) [^;]*/, "").split(/[\s,;]+/))].filter(
    (word) => word && takes(word),
  );
  const choices = words.filter((word) => !/^-?[\d.]/.test(word));
  const [least = NaN, most = NaN] = /from (-?[\d.]+) to (-?[\d.]+)(?:$|[,;])/.exec(accepts)?.slice(1).map(Number) ?? [];
  if (takes("#123456")) return { type: "colour", choices };
  if (accepts.includes("a length")) return { type: "length", choices };
  if (!/such as|as in|from |a number/.test(accepts)) return { type: "menu", choices: words };
  if (name === "seed") return { type: "seed", choices };
  if (accepts.startsWith("two ") || !takes(String(least)) || !takes(String(most))) return { type: "text", choices };
  if (choices.filter((word) => !/^(auto|true|false)$/.test(word)).length > 1) return { type: "menu", choices };
  if (most - least > WIDEST_RANGE) return { type: "text", choices };
  return { type: "slider", least, most, step: accepts.includes("whole") || most - least > 20 ? 1 : 0.02 };
}
