/** What stands under the easel: undoing, the size of the file, and the ways to look at it. */

import type { JSX } from "preact";
import type { Studio } from "../studio.js";
import { MOST_ZOOM } from "../view.js";
import { formatOf, isPhysical, MILLIMETRE, stated } from "../work.js";
import type { Props } from "./widgets.js";

/** The size of the file, and what its plot will cost. */
function caption({ proofer: { proof, failure }, store: { work } }: Studio): string {
  if (!proof || failure) return "";
  const [unit, pixels] = isPhysical(work) ? ["mm", MILLIMETRE] : ["px", 1];
  const { plot, characters } = proof;
  const size = characters
    ? `${characters.columns} × ${characters.bands[0]?.rows.length ?? 0} characters`
    : `${proof.size.map((side) => Math.round(side / pixels)).join(" × ")} ${unit}`;
  const hasMorePixels = !characters && !isPhysical(work) && formatOf(work) === "png";
  const scale = stated(work, "output", "scale")?.replace(/auto|x$/i, "") || "2";
  if (hasMorePixels && scale !== "1") return `${size}, saved at ${scale}× for sharp screens`;
  const metres = `${((plot?.length ?? 0) / MILLIMETRE / 1000).toFixed(1)} m`;
  return plot
    ? `${size}, about ${plot.time}: ${plot.isBurn ? `${metres} of burn` : `${metres} of ink, ${plot.lifts} pen lifts`}`
    : size;
}

/** A slider for something that is no part of the work. Its `range` is its least, its most and its step. */
export function ViewSlider({
  studio,
  label,
  value,
  range: [min, max, step],
  use,
}: Props & {
  label: string;
  value: number;
  range: [number, number, number];
  use: (value: number) => void;
}): JSX.Element {
  return (
    <label class="view-slider">
      {label}
      <input
        type="range"
        {...{ min, max, step, value }}
        onInput={({ currentTarget }) => {
          use(currentTarget.valueAsNumber);
          studio.update();
        }}
      />
    </label>
  );
}

export function UnderEasel({ studio }: Props): JSX.Element {
  const { tool, view, store } = studio;
  const step = (name: "undo" | "redo", label: string, isPossible: boolean): JSX.Element => (
    <button
      type="button"
      disabled={!isPossible}
      onClick={() => {
        store[name]();
      }}
    >
      {label}
    </button>
  );
  const magnify = (value: number): void => {
    view.move(2 ** value / view.zoom);
  };
  return (
    <>
      {step("undo", "Undo", store.canUndo)}
      {step("redo", "Redo", store.canRedo)}
      <p id="caption">{caption(studio)}</p>
      {view.zoom > 1 && (
        <button
          type="button"
          onClick={() => {
            magnify(0);
            studio.update();
          }}
        >
          Show all
        </button>
      )}
      {tool !== "frame" && (
        <ViewSlider
          studio={studio}
          label="Magnify"
          value={Math.log2(view.zoom)}
          range={[0, Math.log2(MOST_ZOOM), 0.1]}
          use={magnify}
        />
      )}
      {tool === "look" && store.work.engine === "portrait" && (
        <ViewSlider
          studio={studio}
          label="Compare"
          value={studio.compare}
          range={[0, 1, 0.01]}
          use={(share) => (studio.compare = share)}
        />
      )}
    </>
  );
}
