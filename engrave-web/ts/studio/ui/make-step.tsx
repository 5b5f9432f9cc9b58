/** The first step: what is being made. */

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { drawable } from "../machines.js";
import { isFor, type Purpose, purposesFor, sitterOf, withPurpose } from "../purposes.js";
import { isSample } from "../sample.js";
import { photoOf, withAsset, withChoice, withSettings, type Work } from "../work.js";
import { PhotoSet, Sources } from "./photos.js";
import { changes, Group, Option, type Props, Tile } from "./widgets.js";

/** The engines that no purpose leads to, and what each makes. */
const OTHER_ENGINES: Record<string, string> = {
  wordmark: "A word or a logo",
  ornament: "Banknote lace",
  plate: "A little scene",
  mountains: "Mountains",
  sea: "The sea",
  ascii: "The photo in characters",
};

/** A work as its thumbnail shows it: once, and in a format that needs nothing more. */
function forThumbnail(work: Work): Work {
  const single = work.engine === "sheet" ? withAsset(work, "data", undefined) : work;
  return withSettings(drawable(single), "output", { "plot-time": undefined });
}

function Purposes({ studio, purposes }: Props & { purposes: Purpose[] }): JSX.Element {
  const { work } = studio.store;
  const sitter = sitterOf(studio.findings);
  const tile = (purpose: Purpose): JSX.Element => {
    const job = studio.job(photoOf(work), forThumbnail(withPurpose(work, purpose, sitter)));
    const isChosen = isFor(work, purpose);
    return (
      <Tile
        key={purpose.label}
        label={purpose.label}
        hint={purpose.hint}
        bitmap={studio.thumbnails.ofJob(purpose.label, job)}
        isChosen={isChosen}
        choose={() => {
          studio.change((work) => withPurpose(work, purpose, sitter));
          const hasWords =
            Object.keys(studio.store.work.settings[`fields of ${purpose.template ?? ""}`] ?? {}).length > 0;
          if (purpose.template && !hasWords) studio.say("Its words are samples: type yours under Words.", "news");
        }}
      />
    );
  };
  return <div class="tiles">{purposes.map(tile)}</div>;
}

export function MakeStep({ studio }: Props): JSX.Element {
  const { work } = studio.store;
  const [showsOthers, setShowsOthers] = useState(!["portrait", "sheet"].includes(work.engine));
  const [best, rest] = purposesFor(sitterOf(studio.findings));
  // What is being made stays in sight, though it may not suit a new photo.
  const suited = [...best, ...rest.filter((purpose) => !showsOthers && isFor(work, purpose))];
  const toggle = (): void => {
    setShowsOthers(!showsOthers);
    studio.update();
  };
  return (
    <>
      <Sources studio={studio} />
      {isSample(work) && (
        <p class="hint">
          <span class="with-mouse">Or drop it here, or several. </span>Photos never leave your browser.
        </p>
      )}
      {work.photos.length > 1 && <PhotoSet studio={studio} />}
      <Group studio={studio} legend="What are you making?">
        <Purposes studio={studio} purposes={suited} />
        <button type="button" class="wide" aria-expanded={showsOthers} onClick={toggle}>
          Other things to make
        </button>
        {showsOthers && (
          <>
            <div class="row">
              {Object.entries(OTHER_ENGINES).map(([engine, label]) => (
                <Option
                  key={engine}
                  isChosen={engine === work.engine}
                  choose={changes(studio, (work) =>
                    withChoice(work, engine, work.engine === engine ? work.destination : "screen"),
                  )}
                >
                  {label}
                </Option>
              ))}
            </div>
            <Purposes studio={studio} purposes={rest} />
          </>
        )}
      </Group>
    </>
  );
}
