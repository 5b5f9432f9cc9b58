/** What the studio says of the scene model: how far it has come, why it is not used, or that it could be. */

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { isBuiltInAnalysis } from "../../generated/page.js";
import { SITE_HAS_SCENE_FILE } from "../scene-file.js";
import type { SceneFailure } from "../scene.js";
import { findingsOf, type Shelf } from "../shelf.js";
import type { Studio } from "../studio.js";
import type { Photo } from "../wasm.js";
import { photoOf } from "../work.js";
import { Bar, type Props } from "./widgets.js";

const REASONS: Record<SceneFailure, string> = {
  missing: "This site does not have the scene model",
  download: "The scene model could not be loaded",
  memory: "This browser has too little memory for the scene model",
};

/** A quiet line at the foot of the easel. The picture can be worked on meanwhile. */
export function Progress({ studio: { scene, models, opening } }: Props): JSX.Element | null {
  const isFetching = scene.fetched !== undefined;
  const [text, label] =
    opening > 0
      ? ["Reading…", "Reading"]
      : models.isBusy
        ? ["Looking for the subject…", "Looking"]
        : [isFetching ? "Fetching the scene model…" : "Looking more closely…", "The scene model"];
  const isBusy = opening > 0 || models.isBusy || isFetching || (scene.isBusy && scene.isAtHand);
  if (!isBusy || models.fetched !== undefined) return null;
  const hasShare = isFetching && label === "The scene model";
  return (
    <p>
      {text} <Bar label={label} share={hasShare ? scene.fetched : undefined} />
    </p>
  );
}

/** Whether a photo keeps an analysis that the scene model could improve on. */
async function keepsFirstLook(shelf: Shelf, photo: Photo): Promise<boolean> {
  if (photo.models === "all" || !shelf.has(findingsOf(photo))) return false;
  return isBuiltInAnalysis(new Uint8Array(await shelf.get(findingsOf(photo)).arrayBuffer()));
}

/** Gives the scene model every such photo of the work, so that a set stays alike. It is one step to undo. */
async function lookAgain(studio: Studio): Promise<undefined> {
  const files = new Set<string>();
  for (const photo of studio.store.work.photos) if (await keepsFirstLook(studio.shelf, photo)) files.add(photo.file);
  studio.change((work) => ({
    ...work,
    photos: work.photos.map((photo) => (files.has(photo.file) ? { ...photo, models: "all" } : photo)),
  }));
}

/** One line, if the scene model has failed, or could be asked. */
export function SceneNote({ studio }: Props): JSX.Element | null {
  const { scene, models, shelf } = studio;
  const photo = photoOf(studio.store.work);
  const isAnalysed = !!photo && shelf.has(findingsOf(photo));
  const [offered, setOffered] = useState<string>();
  useEffect(() => {
    if (photo)
      void keepsFirstLook(shelf, photo).then((keeps) => {
        if (keeps) setOffered(photo.file);
      });
  }, [shelf, photo?.file, photo?.models, isAnalysed]);

  const matters = studio.needsModels() && !models.hasFailed;
  const isOffered = SITE_HAS_SCENE_FILE && !!photo && photo.file === offered && photo.models !== "all";
  const text = scene.failure
    ? `${REASONS[scene.failure]}, so pets and things may not be found.`
    : isOffered &&
      `The scene model may see this photo better${photo.strokes.length > 0 ? ", and your strokes stay" : ""}.`;
  if (!matters || !text || studio.dismissed.has(text)) return null;
  const act = (): void => {
    if (scene.failure) scene.retry();
    else void studio.attempt(() => lookAgain(studio));
  };
  const dismiss = (): void => {
    studio.dismiss(text);
  };
  return (
    <div id="scene-note" class="message">
      <p role="status">{text}</p>
      {scene.failure !== "missing" && (
        <button type="button" class="worded" onClick={act}>
          {scene.failure ? "Try again" : "Look again"}
        </button>
      )}
      <button type="button" aria-label="Dismiss" onClick={dismiss}>
        ×
      </button>
    </div>
  );
}
