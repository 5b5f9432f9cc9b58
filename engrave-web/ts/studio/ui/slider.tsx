/** The control of a number. */

import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { number } from "../../generated/page.js";
import { given, MILLIMETRE } from "../work.js";
import { type ControlProps, idOf, set, textOf } from "./control.js";

/** How far a finger must go across before it is sliding and not scrolling, in CSS pixels. */
const SLIDE_SLOP = 6;

export interface Range {
  least: number;
  most: number;
  step: number;
  /** The unit of a pitch. Such a slider stands at `usual` while it is left alone. */
  unit?: "mm" | "px";
  usual?: number | undefined;
  /** What its two ends stand for, in place of its number. */
  ends?: [string, string] | undefined;
}

/** A finger on the slider. Until it is known to be sliding, the value that it has touched is held back. */
interface Finger {
  x: number;
  y: number;
  isSliding: boolean;
  touched?: string;
}

/** Left alone, it stands at `usual`, or else where its range is nearest to 0. */
export function Slider(props: ControlProps & Range): JSX.Element {
  const { studio, part, setting, least, most, step, unit, usual, ends } = props;
  const finger = useRef<Finger>(undefined);
  const isAuto = unit ? given(studio.store.work, part, setting.name) === undefined : false;
  const own = isAuto ? undefined : number(textOf(props));
  const value = Number(((own ?? usual ?? 0) / (unit === "mm" ? MILLIMETRE : 1)).toFixed(2));
  const shown = own === undefined && usual === undefined ? textOf(props) : `${value}${unit ? ` ${unit}` : ""}`;
  const take = (text: string): void => {
    set(props, text + (unit === "mm" ? unit : ""), finger);
  };
  const end = (): void => {
    studio.store.endStep();
    studio.drag();
  };
  return (
    <span class={ends ? "slider ended" : "slider"}>
      {ends && <span aria-hidden="true">{ends[0]}</span>}
      <input
        type="range"
        id={idOf(props)}
        min={least}
        max={most}
        step={step}
        value={value}
        aria-valuetext={shown}
        aria-describedby={`${idOf(props)}-help`}
        onPointerDown={({ pointerType, clientX: x, clientY: y }) => {
          finger.current = pointerType === "touch" ? { x, y, isSliding: false } : undefined;
        }}
        onPointerMove={({ clientX, clientY }) => {
          const held = finger.current;
          if (held) held.isSliding ||= Math.abs(clientX - held.x) > Math.max(SLIDE_SLOP, Math.abs(clientY - held.y));
        }}
        // A finger that scrolls is cancelled, and so never comes up.
        onPointerUp={() => {
          if (finger.current?.touched && !finger.current.isSliding) take(finger.current.touched);
          finger.current = undefined;
          end();
        }}
        onKeyDown={() => (finger.current = undefined)}
        onInput={({ currentTarget }) => {
          if (finger.current?.isSliding === false) {
            finger.current.touched = currentTarget.value;
            currentTarget.value = String(value);
            return;
          }
          take(currentTarget.value);
          studio.drag(setting.name);
        }}
        onChange={end}
      />
      <span aria-hidden="true">{ends?.[1] ?? shown}</span>
    </span>
  );
}
