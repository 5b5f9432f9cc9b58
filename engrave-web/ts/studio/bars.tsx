/** What stands round the easel: its tools, its caption, and what the studio has to say. */

import type { JSX } from "preact";
import { titled } from "./controls.js";
import { Choice } from "./panel.js";
import { SceneNote } from "./scene-notes.js";
import type { Studio } from "./studio.js";
import { paints, TOOLS, toolsFor } from "./tools.js";
import { MOST_ZOOM } from "./view.js";
import { MATERIALS, sentence } from "./wasm.js";
import { isPhysical } from "./work.js";

const MILLIMETRE = 96 / 25.4;

interface Props {
  studio: Studio;
}

export function Tools({ studio }: Props): JSX.Element {
  const { store } = studio;
  const tools = toolsFor(store.work.engine);
  return (
    <>
      <button
        type="button"
        disabled={!store.canUndo}
        onClick={() => {
          store.undo();
        }}
      >
        Undo
      </button>
      <button
        type="button"
        disabled={!store.canRedo}
        onClick={() => {
          store.redo();
        }}
      >
        Redo
      </button>
      {tools.length > 1 && <Choice among={tools} chosen={studio.tool} choose={(tool) => (studio.tool = tool)} />}
    </>
  );
}

/** The key to the overlay of materials, which is also the brush's palette. */
export function Key({ studio }: Props): JSX.Element | null {
  if (!studio.showsMaterials) return null;
  const choose = (name: string): void => {
    const hasOwnTool = name in TOOLS;
    if (!hasOwnTool) studio.material = name;
    studio.tool = hasOwnTool ? name : "material";
  };
  return (
    <div role="radiogroup" aria-label="Materials">
      {[...MATERIALS].map(([name, background]) => (
        <label key={name}>
          <input
            type="radio"
            name="material"
            style={{ background }}
            checked={name === studio.strokeTool}
            onChange={() => {
              choose(name);
            }}
          />
          {titled(name)}
        </label>
      ))}
    </div>
  );
}

/** The size of the file, and what its plot will cost; or what the tool is for. */
function caption({ tool, scene, proofer: { proof }, store: { work } }: Studio): string {
  if (tool === "comb" && proof?.photo?.isDrawn === false)
    return "Only the burin cut, the stipple, the woodcut and the line can be combed.";
  if (tool !== "look" || !proof) return (scene.isAtHand ? TOOLS[tool]?.tapHint : undefined) ?? TOOLS[tool]?.hint ?? "";
  const [unit, pixels] = isPhysical(work) ? ["mm", MILLIMETRE] : ["px", 1];
  const { plot, characters } = proof;
  const size = characters
    ? `${characters.columns} × ${characters.bands[0]?.rows.length ?? 0} characters`
    : `${proof.size.map((side) => Math.round(side / pixels)).join(" × ")} ${unit}`;
  const metres = `${((plot?.length ?? 0) / MILLIMETRE / 1000).toFixed(1)} m`;
  return plot
    ? `${size}, about ${plot.time}: ${plot.isBurn ? `${metres} of burn` : `${metres} of ink, ${plot.lifts} lifts`}`
    : size;
}

export function Caption({ studio }: Props): JSX.Element {
  const { tool, view, store } = studio;
  const slider = (
    label: string,
    value: number,
    [min, max, step]: number[],
    use: (value: number) => void,
  ): JSX.Element => (
    <label key={label}>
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
  return (
    <>
      <p id="caption">{caption(studio)}</p>
      {slider("Magnify", Math.log2(view.zoom), [0, Math.log2(MOST_ZOOM), 0.1], (value) => {
        view.move(2 ** value / view.zoom);
      })}
      {tool === "look" &&
        store.work.engine === "portrait" &&
        slider("Compare", studio.compare, [0, 1, 0.01], (value) => (studio.compare = value))}
      {paints(tool) && slider("Brush", studio.brush, [3, 60, 1], (value) => (studio.brush = value))}
    </>
  );
}

/** What holds for as long as the work is as it is, and so stands under the picture and not over it. */
export function Notes({ studio }: Props): JSX.Element {
  const { refused, open } = studio.keeper;
  const which = refused.includes(open.kept.id) ? "your work" : "an earlier work";
  return (
    <>
      <div role="status" aria-label="Notes" tabindex={studio.notes.length > 0 ? 0 : undefined}>
        {studio.notes.map((note) => (
          <p key={note}>{sentence(note)}</p>
        ))}
      </div>
      <SceneNote studio={studio} />
      <p role="alert">
        {refused.length > 0 &&
          `This browser has no room to keep ${which}, or does not allow it. Save it as a project before you leave, or forget some recent works.`}
      </p>
    </>
  );
}

export function Notices({ studio }: Props): JSX.Element {
  const { models, downloads, proofer } = studio;
  const shares = [...downloads.values()];
  const progress = (label: string, share: number | undefined): JSX.Element => (
    <progress key={share === undefined} aria-label={label} {...(share !== undefined && { value: share })} />
  );
  return (
    <>
      <p id="status" role="status">
        {studio.message}
      </p>
      <p id="failure" role="alert">
        {proofer.failure && !proofer.isBehind && `This cannot be made: ${proofer.failure}.`}
      </p>
      {studio.opening > 0 && <p>Reading… {progress("Reading", undefined)}</p>}
      {models.isBusy && (
        <p id="finding">
          {models.fetched === undefined ? "Looking for the sitter…" : "Fetching the models…"}{" "}
          {progress("The models", models.fetched)}
        </p>
      )}
      {models.hasFailed && studio.needsModels() && (
        <p role="alert">
          The models could not be loaded, so the whole photo is engraved. You can paint its subject.{" "}
          <button
            type="button"
            onClick={() => {
              models.retry();
            }}
          >
            Try again
          </button>
        </p>
      )}
      {shares.length > 0 && (
        <p>
          Writing… {progress("The download", shares.at(-1))}
          <button
            type="button"
            onClick={() => {
              for (const running of downloads.keys()) running.abort();
            }}
          >
            Stop
          </button>
        </p>
      )}
    </>
  );
}
