/** The last step: every option, the same picture as a command or a tag, and keeping the work. */

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { number } from "../../generated/page.js";
import { saveProject, saveSources } from "../downloads.js";
import { hasTag, toCommand, toTag } from "../recipes.js";
import type { Studio } from "../studio.js";
import { ENGINES } from "../tables.js";
import { photoOption } from "../fields.js";
import { titled } from "../wording.js";
import { assetOf, rolesOf, takesPhoto, withChoice } from "../work.js";
import { AssetFields, Fields } from "./controls.js";
import { chooseFiles } from "./photos.js";
import { forgetEverything, RecentWorks } from "./recent.js";
import { Action, copy, Group, type Props } from "./widgets.js";
import { isOfSetting } from "./words-step.js";

/** The text of one of the work's other files, once it has been read. */
function useText({ store, shelf }: Studio, role: string): string | undefined {
  const [[file, text], setRead] = useState<[file?: string, text?: string]>([]);
  const wanted = assetOf(store.work, role)?.file;
  useEffect(() => {
    if (wanted)
      void shelf
        .get(wanted)
        .text()
        .then((own) => {
          setRead([wanted, own]);
        });
  }, [shelf, wanted]);
  return file === wanted ? text : undefined;
}

function Recipes({ studio }: Props): JSX.Element {
  const job = studio.job();
  const peaks = useText(studio, "peaks");
  const tag = hasTag(job) ? toTag(job, number(job.output.width ?? ""), peaks) : undefined;
  const command = toCommand(job);
  const copies = (text: string) => (): Promise<string> => copy(text).then(() => "Copied.");
  return (
    <Group studio={studio} legend="As a command, or in a web page">
      <pre id="command" tabindex={0} role="group" aria-label="The command">
        {command.flatMap((word, index) => [index > 0 && " ", <span key={index}>{word}</span>])}
      </pre>
      {tag && (
        <pre id="tag" tabindex={0} role="group" aria-label="The tag">
          {tag}
        </pre>
      )}
      <div class="row">
        <Action studio={studio} does={copies(command.join(" "))}>
          Copy the command
        </Action>
        {tag && (
          <Action studio={studio} does={copies(tag)}>
            Copy the tag
          </Action>
        )}
        <Action studio={studio} does={saveSources}>
          Save the files that they name
        </Action>
      </div>
    </Group>
  );
}

function Keeping({ studio }: Props): JSX.Element {
  return (
    <Group studio={studio} legend="Keep the work">
      <div class="row">
        <Action studio={studio} does={saveProject}>
          Save the project
        </Action>
        <button
          type="button"
          onClick={() => {
            // An iPhone greys out every file if it is asked for a kind that it does not know.
            chooseFiles("");
          }}
        >
          Open a project
        </button>
        <RecentWorks studio={studio} />
        <Action studio={studio} does={forgetEverything}>
          Forget everything
        </Action>
      </div>
      <p class="hint">
        Your works stay in this browser. It may clear them, as Safari does after a week with no visit, so save a project
        of any that matters.
      </p>
    </Group>
  );
}

export function MoreStep({ studio }: Props): JSX.Element {
  const { work } = studio.store;
  return (
    <>
      <Keeping studio={studio} />
      <Group studio={studio} legend="Every option">
        <div class="control">
          <label for="engine">Engine</label>
          <select
            id="engine"
            value={work.engine}
            onChange={({ currentTarget: { value } }) => {
              studio.change((work) => withChoice(work, value));
            }}
          >
            {ENGINES.map((engine) => (
              <option key={engine} value={engine}>
                {titled(engine)}
              </option>
            ))}
          </select>
        </div>
        <Fields studio={studio} part="engine" />
        <Fields
          studio={studio}
          part="fields"
          only={(name) => isOfSetting(name) || (takesPhoto(work) && !!photoOption(name))}
        />
      </Group>
      <Group studio={studio} legend="Every option of the output">
        <Fields studio={studio} part="output" />
        <AssetFields studio={studio} roles={rolesOf(work, "output")} />
      </Group>
      <Recipes studio={studio} />
    </>
  );
}
