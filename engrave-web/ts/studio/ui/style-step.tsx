/** The step of the style: the cut, the tone, the pitch, and the inks. */

import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { colour } from "../../generated/page.js";
import { photoPart, photoSetting, withPhotoSettings } from "../framing.js";
import {
  CLEAR,
  INKS,
  inksOf,
  inksThatShow,
  isSwatch,
  mostInks,
  paperOf,
  PAPERS,
  type Swatch,
  withAnotherInk,
  withInks,
  withPaper,
} from "../inks.js";
import { swatchJob } from "../swatch-jobs.js";
import { given, isPhysical, MILLIMETRE, pictureOf, pitchUnit, settingsOf, takesPhoto, type Work } from "../work.js";
import { Field } from "./controls.js";
import { changes, Group, Option, type Props, Tile } from "./widgets.js";

const CUTS = {
  burin: "Burin",
  stipple: "Stipple",
  woodcut: "Woodcut",
  line: "Pen line",
  banknote: "Banknote",
  rows: "Rows",
  spiral: "Spiral",
};
/** The part of a thumbnail that is shown, so that its marks are large enough to be told apart. */
const MIDDLE = [0.22, 0.2, 0.56, 0.56] as const;
/** The pitch's slider runs between these multiples of the pitch that is chosen when it is left alone. */
const FINEST = 0.6;
const BOLDEST = 2.5;

function Cuts({ studio }: Props): JSX.Element {
  const { work } = studio.store;
  const chosen = photoSetting(work, "cut")?.replace("auto", "burin");
  const heads = studio.findings?.heads.length ?? 0;
  const face = photoSetting(work, "face")?.replace("auto", "1") ?? "1";
  const framing = heads > 0 ? { frame: "head", face } : {};
  // A spiral is one line, and so has one ink.
  const cuts = Object.entries(CUTS).filter(
    ([cut]) => cut !== "spiral" || (work.engine === "portrait" && inksOf(work).length < 2),
  );
  // Each cut suits its pitch to itself.
  const withCut = (work: Work, cut: string): Work => withPhotoSettings(work, { cut, pitch: undefined });
  return (
    <Group studio={studio} legend="The cut: its kind of line" sets={["cut"]}>
      <div class="tiles small">
        {cuts.map(([cut, label]) => (
          <Tile
            key={cut}
            label={label}
            bitmap={studio.thumbnails.ofJob(`cut ${cut}`, swatchJob(studio, { cut, ...framing }))}
            part={MIDDLE}
            isChosen={cut === chosen}
            choose={changes(studio, (work) => withCut(work, cut))}
          />
        ))}
      </div>
    </Group>
  );
}

/** The pitch, over a range round the one that the picture chose for itself. */
function Fineness({ studio }: Props): JSX.Element {
  const { work } = studio.store;
  const { proof } = studio.proofer;
  const usual = useRef<{ of: string; pitch: number }>(undefined);
  const of = String([pictureOf(work), work.destination, photoSetting(work, "cut")]);
  const isLeftAlone = given(work, photoPart(work), "pitch") === undefined;
  if (proof && !studio.proofer.isBehind && (isLeftAlone || usual.current?.of !== of))
    usual.current = { of, pitch: proof.pitch };
  const [unit, step] = pitchUnit(work) === "mm" ? [MILLIMETRE, 0.01] : [1, 0.1];
  const multiple = (share: number): number =>
    Number((Math.ceil((share * (usual.current?.pitch ?? 3)) / unit / step) * step).toFixed(2));
  return (
    <Field
      studio={studio}
      part={photoPart(work)}
      name="pitch"
      label="Lines"
      help=""
      range={{ least: multiple(FINEST), most: multiple(BOLDEST), ends: ["Finer", "Bolder"] }}
    />
  );
}

/** A row of colours, of which one is chosen, and a picker for any other. */
function Swatches({
  studio,
  label,
  among,
  chosen,
  write,
}: Props & {
  label: string;
  among: Swatch[];
  chosen: string | undefined;
  write: (work: Work, text: string) => Work;
}): JSX.Element {
  const isOther = chosen !== undefined && !among.some((swatch) => isSwatch(chosen, swatch));
  return (
    <div class="swatches" role="group" aria-label={label}>
      {among.map((swatch) => (
        <input
          key={swatch.text}
          type="radio"
          name={label}
          class={swatch === CLEAR ? "clear" : undefined}
          aria-label={swatch.label}
          title={swatch.label}
          style={{ backgroundColor: swatch.text }}
          checked={isSwatch(chosen, swatch)}
          onChange={changes(studio, (work) => write(work, swatch.text))}
        />
      ))}
      <input
        type="color"
        class={isOther ? "chosen" : undefined}
        aria-label={`${label}: another colour`}
        title="Another colour"
        value={colour(chosen ?? "")?.slice(0, 7) ?? "#000000"}
        onInput={({ currentTarget }) => {
          studio.change((work) => write(work, currentTarget.value), currentTarget);
        }}
        onChange={() => {
          studio.store.endStep();
        }}
      />
    </div>
  );
}

function Inks({ studio }: Props): JSX.Element {
  const { work } = studio.store;
  const inks = inksOf(work);
  const [noun, another] =
    work.destination === "plotter" && work.engine !== "ascii" ? ["Pen", "Add a pen"] : ["Ink", "Add an ink"];
  const isSheet = work.engine === "sheet";
  const row = (ink: string | undefined, index: number): JSX.Element => {
    const isFree = (swatch: Swatch): boolean => !inks.some((own, other) => other !== index && isSwatch(own, swatch));
    return (
      <Swatches
        key={index}
        studio={studio}
        label={inks.length > 1 ? `${noun} ${index + 1}` : noun}
        among={inks.length > 1 || isSheet ? inksThatShow(work).filter(isFree) : INKS}
        chosen={ink}
        write={(work, text) => withInks(work, inksOf(work).toSpliced(index, 1, text))}
      />
    );
  };
  return (
    <Group studio={studio} legend={inks.length > 1 ? `${inks.length} ${noun}s` : noun} sets={["ink", "inks"]}>
      {inks.length > 0 ? inks.map(row) : row(undefined, 0)}
      <div class="row">
        {isSheet && (
          <Option isChosen={inks.length === 0} choose={changes(studio, (work) => withInks(work, []))}>
            Its own inks
          </Option>
        )}
        {inks.length < mostInks(work) && mostInks(work) > 1 && (
          <button type="button" onClick={changes(studio, withAnotherInk)}>
            {another}
          </button>
        )}
        {inks.length > 1 && (
          <button type="button" onClick={changes(studio, (work) => withInks(work, inks.slice(0, -1)))}>
            One fewer
          </button>
        )}
      </div>
    </Group>
  );
}

export function StyleStep({ studio }: Props): JSX.Element {
  const { work } = studio.store;
  const has = (name: string): boolean => settingsOf(work, "output").some((setting) => setting.name === name);
  const isInLines = work.engine !== "ascii";
  return (
    <>
      {takesPhoto(work) && isInLines && (
        <>
          <Cuts studio={studio} />
          <Field
            studio={studio}
            part={photoPart(work)}
            name="brightness"
            label="Tone"
            help=""
            range={{ least: 0.4, most: 2, ends: ["Darker", "Lighter"] }}
          />
        </>
      )}
      {(takesPhoto(work) || work.engine !== "sheet") && <Fineness studio={studio} />}
      {!isInLines && <Field studio={studio} part="engine" name="columns" label="Characters across" help="" />}
      {has("ink") && <Inks studio={studio} />}
      {has("paper") && (
        <Group studio={studio} legend="Paper" sets={["paper"]}>
          <Swatches
            studio={studio}
            label="Paper"
            among={isPhysical(work) ? PAPERS : [...PAPERS, CLEAR]}
            chosen={paperOf(work)}
            write={withPaper}
          />
        </Group>
      )}
      {!has("ink") && <p class="hint">A laser has no ink. Its material is under Output.</p>}
    </>
  );
}
