/** What every control of a setting knows and does. */

import type { Studio } from "../studio.js";
import type { Setting } from "../wasm.js";
import { type Part, stated, withSetting, type Work } from "../work.js";

export interface ControlProps {
  studio: Studio;
  part: Part;
  setting: Setting;
  /** What the screen calls it. */
  label: string;
  /** How it changes the work, if that is more than setting its text. */
  write?: ((work: Work, text: string | undefined) => Work) | undefined;
}

export const textOf = ({ studio, part, setting }: ControlProps): string =>
  stated(studio.store.work, part, setting.name) ?? setting.default;

export const idOf = ({ part, setting }: ControlProps): string => `${part}-${setting.name}`;

/** Sets the control's text. Changes from one `source` are undone together. */
export function set({ studio, part, setting, write }: ControlProps, text: string | undefined, source?: unknown): void {
  studio.change((work) => write?.(work, text) ?? withSetting(work, part, setting.name, text), source);
}
