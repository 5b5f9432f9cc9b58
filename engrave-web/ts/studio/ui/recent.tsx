/** The recent works, which can be reopened or forgotten. */

import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { context2d } from "../../host/canvas.js";
import { COPIED } from "../address.js";
import type { KeptWork } from "../archive.js";
import { isClaimed } from "../claim.js";
import { titled } from "../wording.js";
import { blankWork } from "../sample.js";
import { forgetSceneFile } from "../scene-file.js";
import type { Studio } from "../studio.js";
import { photoOf, pictureOf, takesPhoto, type Work } from "../work.js";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** What a work is called: by its photo, or else by its word or its engine. */
function nameOf(work: Work): string {
  if (!takesPhoto(work)) return work.settings[work.engine]?.text ?? titled(work.engine);
  const name = photoOf(work)?.name ?? titled(work.engine);
  return work.photos.length > 1 ? `${name} and ${work.photos.length - 1} more` : name;
}

function kindOf(work: Work): string {
  return work.engine === "ascii" ? "ASCII" : `${titled(pictureOf(work))}, for ${work.destination}`;
}

async function startAfresh({ keeper, shelf }: Studio): Promise<undefined> {
  keeper.startUntouched(await blankWork(shelf));
}

async function reopen({ keeper, camera }: Studio, id: string): Promise<string | undefined> {
  const outcome = await keeper.reopen(id);
  if (outcome === "missing") throw new Error("that work has been forgotten in another tab");
  camera.stop();
  return outcome === "copied" ? COPIED : undefined;
}

async function forget(studio: Studio, { id, work }: KeptWork): Promise<undefined> {
  const isOpenHere = id === studio.keeper.open.kept.id;
  const warning = !isOpenHere && (await isClaimed(id)) ? "It is open in another tab. " : "";
  const question = `Forget “${nameOf(work)}”, with its photos and all that was done to it?`;
  if (!confirm(`${question} ${warning}This cannot be undone.`)) return;
  if (isOpenHere) await startAfresh(studio);
  await studio.keeper.forget(id);
}

/** Asks, and then removes every work and the scene model from the browser, and starts afresh. */
export async function forgetEverything(studio: Studio): Promise<undefined> {
  if (!confirm("Forget every work in this browser, with their photos? This cannot be undone.")) return;
  await startAfresh(studio);
  await Promise.all([studio.keeper.forgetAll(), forgetSceneFile()]);
}

/** A button that shows the recent works. */
export function RecentWorks({ studio }: { studio: Studio }): JSX.Element {
  const [works, setWorks] = useState<KeptWork[]>();
  const dialog = useRef<HTMLDialogElement>(null);
  const isShown = !!works;
  useLayoutEffect(() => {
    if (isShown) dialog.current?.showModal();
  }, [isShown]);
  const refresh = (): void => void studio.keeper.list().then(setWorks);
  const closeAnd = (action: () => Promise<string | undefined>): void => {
    dialog.current?.close();
    void studio.attempt(action);
  };
  return (
    <>
      <button type="button" aria-haspopup="dialog" aria-label="Recent works" onClick={refresh}>
        Recent
      </button>
      {works && (
        <dialog
          ref={dialog}
          class="recent"
          aria-labelledby="recent-heading"
          onClose={() => {
            setWorks(undefined);
          }}
        >
          <header>
            <h2 id="recent-heading">Recent works</h2>
            <button type="button" onClick={() => dialog.current?.close()}>
              Close
            </button>
          </header>
          <p>
            <i>
              {works.length === 0 && "There are none yet. "}A new photo, a link or another tab starts a new work, and
              the last one stays here.
            </i>
          </p>
          <button
            type="button"
            onClick={() => {
              closeAnd(() => startAfresh(studio));
            }}
          >
            Start a blank work
          </button>
          <ul>
            {works.map((kept) => (
              <Entry
                key={kept.id}
                studio={studio}
                kept={kept}
                onOpen={() => {
                  closeAnd(() => reopen(studio, kept.id));
                }}
                onForget={() => {
                  void studio.attempt(() => forget(studio, kept)).then(refresh);
                }}
              />
            ))}
          </ul>
        </dialog>
      )}
    </>
  );
}

interface EntryProps {
  studio: Studio;
  kept: KeptWork;
  onOpen: () => void;
  onForget: () => void;
}

function Entry({ studio: { keeper }, kept, onOpen, onForget }: EntryProps): JSX.Element {
  const isOpen = kept.id === keeper.open.kept.id;
  const name = nameOf(kept.work);
  return (
    <li>
      <button type="button" aria-current={isOpen} onClick={onOpen}>
        <Thumbnail png={(isOpen ? keeper.open.kept : kept).thumbnail} />
        <span class="name">{name}</span> <small>{kindOf(kept.work)}</small>{" "}
        <small>{isOpen ? "On the easel" : WHEN.format(kept.used)}</small>{" "}
        {keeper.refused.includes(kept.id) && <small class="refused">Only in this tab</small>}
      </button>
      <button type="button" aria-label={`Forget ${name}`} onClick={onForget}>
        Forget
      </button>
    </li>
  );
}

/** It is a canvas, since a strict page may not show an image from a `blob:` address. */
function Thumbnail({ png }: { png: ArrayBuffer | undefined }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    if (!png) return;
    void createImageBitmap(new Blob([png])).then((bitmap) => {
      const { width, height } = bitmap;
      if (canvas.current) context2d(Object.assign(canvas.current, { width, height })).drawImage(bitmap, 0, 0);
      bitmap.close();
    });
  }, [png]);
  return <canvas ref={canvas} aria-hidden="true" />;
}
