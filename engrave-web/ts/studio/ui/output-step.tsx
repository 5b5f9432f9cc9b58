/** The step of the output: where the picture is going, its size, and the machine or the material. */

import type { JSX } from "preact";
import { DESTINATIONS } from "../destinations.js";
import { PLOTTERS, withPlotter } from "../machines.js";
import { titled } from "../wording.js";
import { assetOf, formatOf, isPhysical, MILLIMETRE, withChoice, withSetting } from "../work.js";
import { Field } from "./controls.js";
import { changes, Group, Option, type Props } from "./widgets.js";

const PAGES = {
  none: "Just the picture",
  A6: "A6",
  A5: "A5",
  A4: "A4",
  A3: "A3",
  A2: "A2",
  letter: "US Letter",
  tabloid: "US Tabloid",
};
const MATERIALS = {
  wood: "Wood",
  slate: "Slate",
  anodised: "Anodised aluminium",
  tile: "Coated tile",
  glass: "Glass, from the back",
  rubber: "Rubber, for a stamp",
};
const PENS = Object.fromEntries(
  ["0.1", "0.2", "0.3", "0.4", "0.5", "0.8", "1"].map((nib) => [`${nib}mm`, `${nib} mm`]),
);

function Size({ studio }: Props): JSX.Element {
  const { work } = studio.store;
  const { proof } = studio.proofer;
  const [unit, pixels] = isPhysical(work) ? ["mm", MILLIMETRE] : ["px", 1];
  const sides = work.engine === "sheet" ? proof?.size : proof?.picture?.box.slice(2);
  const [width, height] = sides?.map((side) => `${Math.round(side / pixels)} ${unit}`) ?? [];
  return (
    <Group studio={studio} legend="Size">
      {work.destination !== "laser" && <Field studio={studio} part="output" name="page" help="" choices={PAGES} />}
      <div class="pair">
        <Field studio={studio} part="output" name="width" help="" placeholder={width} />
        <Field studio={studio} part="output" name="height" help="" placeholder={height} />
      </div>
      <p class="hint">
        In {isPhysical(work) ? "millimetres, or with cm or in" : "pixels"}. Give one, and the other follows.
      </p>
    </Group>
  );
}

function Plotter({ studio }: Props): JSX.Element {
  const profile = assetOf(studio.store.work, "machine");
  return (
    <Group studio={studio} legend="The plotter">
      {profile ? (
        <p class="hint">It is the one of {profile.name}, under More.</p>
      ) : (
        <Field
          studio={studio}
          part="output"
          name="machine"
          help=""
          choices={Object.fromEntries(Object.entries(PLOTTERS).map(([name, { label }]) => [name, label]))}
          write={(work, machine) => withPlotter(work, machine ?? "none")}
        />
      )}
      <Field
        studio={studio}
        part="output"
        name="pen"
        label="Nib"
        help="More pens are added under Style."
        choices={PENS}
      />
      <Field
        studio={studio}
        part="output"
        name="plot-time"
        label="Time limit"
        help="Such as 30min. The picture is made simpler to fit it."
      />
    </Group>
  );
}

function Laser({ studio }: Props): JSX.Element {
  const isGcode = formatOf(studio.store.work) === "gcode";
  const sendAs = (format?: string): (() => void) =>
    changes(studio, (work) => withSetting(work, "output", "format", format));
  return (
    <Group studio={studio} legend="The laser">
      <div class="row">
        <Option isChosen={!isGcode} choose={sendAs()}>
          For LightBurn or the like
        </Option>
        <Option isChosen={isGcode} choose={sendAs("gcode")}>
          GRBL, in G-code
        </Option>
      </div>
      {formatOf(studio.store.work) === "png" && (
        <p class="hint">
          The PNG is ready to burn as it is. In the laser's program, keep its size, and choose pass-through or
          threshold.
        </p>
      )}
      <Field studio={studio} part="output" name="power" help="" />
      <Field studio={studio} part="output" name="speed" help="" />
    </Group>
  );
}

export function OutputStep({ studio }: Props): JSX.Element {
  const { work } = studio.store;
  return (
    <>
      <Group studio={studio} legend="Where it is going">
        <div class="row">
          {[...DESTINATIONS.keys()].map((destination) => (
            <Option
              key={destination}
              isChosen={destination === work.destination}
              choose={changes(studio, (work) => withChoice(work, work.engine, destination))}
            >
              {titled(destination)}
            </Option>
          ))}
        </div>
      </Group>
      {work.destination === "plotter" && <Plotter studio={studio} />}
      <Field studio={studio} part="output" name="material" help="" choices={MATERIALS} />
      <Size studio={studio} />
      {work.destination === "laser" && <Laser studio={studio} />}
      {work.destination === "print" && <Field studio={studio} part="output" name="print-paper" help="" />}
    </>
  );
}
