/** The step of the brushes. */

import type { JSX } from "preact";
import { MATERIALS } from "../tables.js";
import { BRUSHES } from "../tools.js";
import { titled } from "../wording.js";
import { ViewSlider } from "./bars.js";
import { Check, Group, Option, type Props, toggles } from "./widgets.js";

/** The key to the overlay of materials, which is also the brush's palette. */
function Key({ studio }: Props): JSX.Element {
  const choose = (name: string): void => {
    const hasOwnBrush = name in BRUSHES;
    if (!hasOwnBrush) studio.material = name;
    studio.brushName = hasOwnBrush ? name : "material";
    studio.update();
  };
  return (
    <div class="key" role="radiogroup" aria-label="Materials">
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

export function RetouchStep({ studio }: Props): JSX.Element {
  const { tool, scene, proofer } = studio;
  // Only a drawn cut has lines that can be turned.
  const brushes = Object.keys(BRUSHES).filter(
    (name) => name !== "comb" || name === tool || proofer.proof?.photo?.isDrawn,
  );
  const take = (name: string) => (): void => {
    studio.brushName = name;
    studio.update();
  };
  return (
    <>
      <Group studio={studio} legend="Brush">
        <div class="row">
          {brushes.map((name) => (
            <Option key={name} isChosen={name === tool} choose={take(name)}>
              {titled(name)}
            </Option>
          ))}
        </div>
        <p class="hint">{(scene.isAtHand ? BRUSHES[tool]?.tapHint : undefined) ?? BRUSHES[tool]?.hint}</p>
        {studio.tints === "materials" && <Key studio={studio} />}
      </Group>
      <ViewSlider
        studio={studio}
        label="Brush size"
        value={studio.brush}
        range={[3, 60, 1]}
        use={(size) => (studio.brush = size)}
      />
      <Check isOn={studio.paintsOnPhoto} toggle={toggles(studio, "paintsOnPhoto")}>
        Paint on the photo, in place of the engraving
      </Check>
      <p class="hint">Subject and Background mend the outline. Two fingers or the wheel magnify the picture.</p>
    </>
  );
}
