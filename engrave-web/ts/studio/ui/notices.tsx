/** What the studio has to say that belongs beside no control on show. */

import type { JSX } from "preact";
import { SceneNote } from "./scene-notes.js";
import { Bar, Messages, type Props } from "./widgets.js";

/** A line that lasts for as long as something is so, and the button that ends that. */
function Standing({
  children,
  label,
  act,
}: {
  children: JSX.Element | string;
  label: string;
  act: () => void;
}): JSX.Element {
  return (
    <div class="message">
      <p role="status">{children}</p>
      <button type="button" class="worded" onClick={act}>
        {label}
      </button>
    </div>
  );
}

export function Notices({ studio }: Props): JSX.Element {
  const { models, downloads, board } = studio;
  const download = [...downloads.values()].at(-1);
  const stop = (): void => {
    for (const running of downloads.keys()) running.abort();
  };
  return (
    <div id="notices">
      {download && (
        <Standing label="Stop" act={stop}>
          <>
            Writing… <Bar label="The download" share={download.share} />
          </>
        </Standing>
      )}
      <Messages studio={studio} messages={board.rest} />
      {models.fetched !== undefined && (
        <Standing label="Go on without" act={models.skip.bind(models)}>
          <>
            Fetching the models that find faces… <Bar label="The models" share={models.fetched} />
          </>
        </Standing>
      )}
      {models.hasFailed && studio.wantsModels && (
        <Standing label="Try again" act={models.retry.bind(models)}>
          {`The models ${models.wasSkipped ? "were not" : "could not be"} loaded, so no face or subject is found.`}
        </Standing>
      )}
      <SceneNote studio={studio} />
    </div>
  );
}
