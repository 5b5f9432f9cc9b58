/** The controls of the settings, which are made from the library's tables. */

import type { JSX } from "preact";
import { suits } from "../machines.js";
import { setAsset } from "../opening.js";
import { titled } from "../wording.js";
import { assetOf, given, type Part, pictureOf, pitchUnit, settingsOf, withSetting, type Work } from "../work.js";
import { type ControlProps, idOf, set, textOf } from "./control.js";
import { type Range, Slider } from "./slider.js";
import { Typed } from "./typed.js";
import { Messages, pick, type Props } from "./widgets.js";

/** The ends and the step of the pitch's slider, in pixels and in millimetres. */
const PITCHES = { px: { least: 1, most: 14, step: 0.1 }, mm: { least: 0.15, most: 3, step: 0.01 } };

/** What each of the other files is called, where its role does not say, and what it is for. */
const ASSETS: Record<string, { label?: string; help: string }> = {
  data: { help: "A CSV or an .xlsx file whose headings are fields, such as Name. Each row makes one." },
  font: { help: "A TrueType, OpenType or WOFF file. A template uses it for any letters that its own fonts lack." },
  shape: { label: "Logo", help: "An SVG or a PNG, in place of the word." },
  logo: { help: "An SVG, a PNG or a JPEG." },
  peaks: { help: "A table of peaks, in JSON." },
  machine: { label: "Profile", help: "Your own machine, described in TOML." },
  curve: { help: "The tones that you measured on the test card, as CSV." },
};

/** How one screen shows a setting. */
interface Dress {
  label?: string;
  /** What is said under it, in place of the table's help. */
  help?: string;
  placeholder?: string | undefined;
  /** The choices of a menu, each with what it is called. */
  choices?: Record<string, string>;
  /** The range of a slider, which is stretched to reach the value that it has. */
  range?: Partial<Range>;
  write?: ControlProps["write"];
}

/** The work with a height. If it has been given no width, that then follows the picture's shape. */
function withHeight(work: Work, text: string | undefined): Work {
  const width = given(work, "output", "width");
  const sized = withSetting(work, "output", "height", text);
  if (width !== undefined && width !== "auto") return sized;
  return withSetting(sized, "output", "width", text === undefined ? undefined : "auto");
}

/** The control of one setting, with its label, its help and its messages; or nothing, if it does not matter now. */
export function Field({
  studio,
  part,
  name,
  ...dress
}: Props & { part: Part; name: string } & Dress): JSX.Element | null {
  const { work } = studio.store;
  const setting = settingsOf(work, part).find((own) => own.name === name);
  if (!setting) return null;
  const { label = titled(name), help = setting.help, write = name === "height" ? withHeight : undefined } = dress;
  const props: ControlProps = { studio, part, setting, label, write };
  const { control } = setting;
  const unit = pitchUnit(work);
  const menu = dress.choices ?? (control.type === "menu" ? menuOf(work, name, control.choices) : undefined);
  return (
    <div class="control" key={`${pictureOf(work)} ${work.destination}`}>
      <label for={idOf(props)}>{label}</label>
      <Reset
        label={label}
        isSet={given(work, part, name) !== undefined}
        reset={() => {
          set(props, undefined);
        }}
      />
      {menu ? (
        <Menu {...props} choices={menu} />
      ) : name === "pitch" ? (
        <Slider {...props} {...PITCHES[unit]} unit={unit} usual={studio.proofer.proof?.pitch} {...dress.range} />
      ) : control.type === "slider" ? (
        <Slider {...props} {...control} {...dress.range} />
      ) : (
        <Typed {...props} control={control} placeholder={dress.placeholder} />
      )}
      <small id={`${idOf(props)}-help`}>{help}</small>
      <Messages studio={studio} messages={studio.board.take([name])} labels={{ [name]: label }} />
    </div>
  );
}

/** The choices of a setting that can work, each with what it is called. */
function menuOf(work: Work, name: string, choices: string[]): Record<string, string> {
  const words: Record<string, string> = { true: "yes", false: "no" };
  const working = choices.filter((choice) => name !== "machine" || suits(work, choice));
  return Object.fromEntries(working.map((choice) => [choice, words[choice] ?? choice]));
}

function Reset({ label, isSet, reset }: { label: string; isSet: boolean; reset: () => void }): JSX.Element {
  return (
    <button
      type="button"
      class="reset"
      aria-label={`Reset the ${label.toLowerCase()}`}
      disabled={!isSet}
      onClick={reset}
    >
      Reset
    </button>
  );
}

function Menu(props: ControlProps & { choices: Record<string, string> }): JSX.Element {
  const text = textOf(props).trim();
  const chosen =
    Object.keys(props.choices).find((choice) => choice.toLowerCase() === (text.toLowerCase() || "true")) ?? text;
  const choices = chosen in props.choices ? props.choices : { ...props.choices, [chosen]: chosen };
  return (
    <select
      id={idOf(props)}
      value={chosen}
      aria-describedby={`${idOf(props)}-help`}
      onChange={({ currentTarget }) => {
        set(props, currentTarget.value);
      }}
    >
      {Object.entries(choices).map(([choice, label]) => (
        <option key={choice} value={choice}>
          {label}
        </option>
      ))}
    </select>
  );
}

/** A control for each setting of one part of the work, or `only` for some. */
export function Fields({ studio, part, only }: Props & { part: Part; only?: (name: string) => boolean }): JSX.Element {
  const names = settingsOf(studio.store.work, part).map(({ name }) => name);
  return (
    <>
      {names
        .filter((name) => only?.(name) ?? true)
        .map((name) => (
          <Field key={name} studio={studio} part={part} name={name} />
        ))}
    </>
  );
}

/** The control of one of the work's other files. */
export function AssetField({ studio, role }: Props & { role: string }): JSX.Element {
  const asset = assetOf(studio.store.work, role);
  const { label = titled(role), help } = ASSETS[role] ?? { help: "An SVG, or a photo of it on white paper." };
  const give = (file?: File): void => void studio.attempt(() => setAsset(studio, role, file));
  const choose = (): void => {
    pick({}, ([file]) => {
      give(file);
    });
  };
  return (
    <div class="control">
      <label for={`asset-${role}`}>{label}</label>
      <Reset
        label={label}
        isSet={!!asset}
        reset={() => {
          give();
        }}
      />
      <button type="button" id={`asset-${role}`} class="file" aria-describedby={`asset-${role}-help`} onClick={choose}>
        {asset?.name ?? "Choose a file"}
      </button>
      <small id={`asset-${role}-help`}>{help}</small>
      <Messages studio={studio} messages={studio.board.take([role])} />
    </div>
  );
}

/** The controls of some of the work's other files. */
export function AssetFields({ studio, roles }: Props & { roles: string[] }): JSX.Element {
  return (
    <>
      {roles.map((role) => (
        <AssetField key={role} studio={studio} role={role} />
      ))}
    </>
  );
}
