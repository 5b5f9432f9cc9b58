/** The foot of the panel: the download with its format, and the link. */

import type { JSX } from "preact";
import { savePicture, saveRun, saveSet } from "../downloads.js";
import { toLink } from "../link.js";
import { offeredFormats } from "../machines.js";
import type { Studio } from "../studio.js";
import { formatName } from "../wording.js";
import { formatOf, given, hasTable, takesPhoto, withSetting } from "../work.js";
import { Action, copy, type Props } from "./widgets.js";

async function copyLink({ store }: Studio): Promise<string> {
  await copy(new URL(`#${toLink(store.work)}`, location.href).href);
  return "The link is copied. It holds the settings, and no photo or other file.";
}

export function DownloadBar({ studio }: Props): JSX.Element {
  const { work } = studio.store;
  const format = formatOf(work);
  const rows = (hasTable(work) && !studio.proofer.failure && studio.proofer.proof?.table?.rows.length) || 0;
  const holdsAll = rows > 1 && format === "pdf" && given(work, "engine", "only-row") === undefined;
  const photos = takesPhoto(work) ? work.photos.length : 0;
  const isSet = photos > 1 && rows < 2;
  const label = holdsAll ? `Download all ${rows}` : "Download";
  return (
    <div class="download">
      <Action
        studio={studio}
        class={isSet ? "" : "primary"}
        aria-label={`${label} ${holdsAll ? "in one" : "the"} ${formatName(format)}`}
        // Until a new photo has been read, the work is still the last one.
        disabled={!!studio.arriving}
        does={savePicture}
      >
        {label}
      </Action>
      <select
        aria-label="Format"
        value={format}
        onChange={({ currentTarget: { value } }) => {
          studio.change((work) => withSetting(work, "output", "format", value));
        }}
      >
        {offeredFormats(work).map((own) => (
          <option key={own} value={own}>
            {formatName(own)}
          </option>
        ))}
      </select>
      <Action studio={studio} does={copyLink}>
        Copy link
      </Action>
      {(rows > 1 || photos > 1) && (
        <Action studio={studio} class={isSet ? "wide primary" : "wide"} does={rows > 1 ? saveRun : saveSet}>
          {rows > 1 ? `A file for each of the ${rows}, as a zip` : `All ${photos}, as a zip`}
        </Action>
      )}
    </div>
  );
}
