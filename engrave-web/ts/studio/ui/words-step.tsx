/** The step of a template's words, its files and its rows; and that of an engine which takes no photo. */

import type { JSX } from "preact";
import { given, hasBack, hasTable, rolesOf, settingsOf, takesPhoto, withSetting } from "../work.js";
import { photoOption } from "../fields.js";
import { titled } from "../wording.js";
import { AssetField, AssetFields, Fields } from "./controls.js";
import { changes, Check, Group, type Props, toggles } from "./widgets.js";

/** Whether a field is about how the words are set, and so is under More. */
export const isOfSetting = (name: string): boolean =>
  name.endsWith("-font") || ["language", "logo-kind"].includes(name);

/** The rows of the table, of which one is on the easel. */
function Rows({ studio }: Props): JSX.Element | null {
  const { work } = studio.store;
  const rows = studio.proofer.proof?.table?.rows;
  if (!hasTable(work) || !rows || studio.proofer.failure) return null;
  const current = work.row ?? 0;
  const goTo = (row: number): (() => void) =>
    changes(studio, (work) => ({ ...work, row: (row + rows.length) % rows.length }));
  return (
    <div class="row stepper">
      <button type="button" aria-label="The row before" onClick={goTo(current - 1)}>
        ‹
      </button>
      <select
        aria-label="Row"
        value={current}
        onChange={({ currentTarget }) => {
          goTo(Number(currentTarget.value))();
        }}
      >
        {rows.map((label, row) => (
          <option key={row} value={row}>
            {row + 1} of {rows.length}: {label}
          </option>
        ))}
      </select>
      <button type="button" aria-label="The next row" onClick={goTo(current + 1)}>
        ›
      </button>
    </div>
  );
}

export function WordsStep({ studio }: Props): JSX.Element {
  const { work } = studio.store;
  const filled = (hasTable(work) && studio.proofer.proof?.table?.filled) || [];
  const isTyped = (name: string): boolean =>
    !photoOption(name) &&
    !isOfSetting(name) &&
    name !== "photo" &&
    (!filled.includes(name) || given(work, "fields", name) !== undefined);
  const mayLackPhoto = settingsOf(work, "fields").some(({ name }) => name === "photo");
  const table = (
    <Group studio={studio} legend="One for each name">
      <AssetField studio={studio} role="data" />
      <Rows studio={studio} />
      {filled.length > 0 && <p class="hint">It fills in: {filled.map(titled).join(", ")}.</p>}
    </Group>
  );
  const roles = rolesOf(work, "engine").filter((role) => role !== "data");
  return (
    <>
      {mayLackPhoto && (
        <Check
          isOn={takesPhoto(work)}
          toggle={changes(studio, (work) => withSetting(work, "fields", "photo", takesPhoto(work) ? "" : undefined))}
        >
          With the photo
        </Check>
      )}
      {mayLackPhoto && table}
      {hasBack(work) && (
        <Check isOn={studio.showsBack} toggle={toggles(studio, "showsBack")}>
          Show the back
        </Check>
      )}
      <Group studio={studio} legend="The words">
        <Fields studio={studio} part="fields" only={(name) => isTyped(name) && name !== "code"} />
        <Fields studio={studio} part="fields" only={(name) => isTyped(name) && name === "code"} />
      </Group>
      {!mayLackPhoto && table}
      <Group studio={studio} legend={roles.includes("logo") ? "A logo, signatures and a font" : "A font"}>
        <AssetFields studio={studio} roles={roles} />
      </Group>
    </>
  );
}

export function DesignStep({ studio }: Props): JSX.Element {
  const { work } = studio.store;
  return (
    <Group studio={studio} legend={titled(work.engine)}>
      <Fields studio={studio} part="engine" only={(name) => name !== "pitch"} />
      <AssetFields studio={studio} roles={rolesOf(work, "engine")} />
    </Group>
  );
}
