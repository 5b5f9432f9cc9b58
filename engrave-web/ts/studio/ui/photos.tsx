/** Bringing photos in, and the photos of a set. */

import type { JSX } from "preact";
import { part } from "../../site/part.js";
import { addPhotos, openFiles, withoutPhoto } from "../opening.js";
import { isSample } from "../sample.js";
import { takesPhoto } from "../work.js";
import { RecentWorks } from "./recent.js";
import { Action, changes, Group, pick, type Props, Tile } from "./widgets.js";

const PHOTOS = "image/*,.heic,.heif,.tif,.tiff";

/** Asks for files of some kinds, and opens them as a new work. */
export function chooseFiles(accept: string): void {
  Object.assign(part("file", HTMLInputElement), { accept }).click();
}

/** The ways to a photo. */
export function Sources({ studio }: Props): JSX.Element {
  const { camera } = studio;
  const isFirst = isSample(studio.store.work);
  const take = async (): Promise<string | undefined> =>
    openFiles(
      studio,
      [await camera.picture()].flatMap((file) => file ?? []),
    );
  if (camera.video)
    return (
      <div class="row">
        <Action studio={studio} class="primary" does={take}>
          Take the picture
        </Action>
        <button
          type="button"
          onClick={() => {
            camera.stop();
          }}
        >
          Turn it off
        </button>
      </div>
    );
  return (
    <div class="row sources">
      <button
        type="button"
        class={isFirst ? "primary" : undefined}
        onClick={() => {
          chooseFiles(PHOTOS);
        }}
      >
        {isFirst ? "Choose your photo" : "Another photo"}
      </button>
      <Action studio={studio} does={() => camera.start()}>
        Camera
      </Action>
      <RecentWorks studio={studio} />
    </div>
  );
}

/** The photos of a set, of which one is on the easel; and the way to make a set of one photo. */
export function PhotoSet({ studio }: Props): JSX.Element | null {
  const { work } = studio.store;
  if (!takesPhoto(work) || isSample(work)) return null;
  const isSet = work.photos.length > 1;
  const bring = (replaces: boolean) => (): void => {
    pick(
      { accept: PHOTOS, multiple: !replaces },
      (files) => void studio.attempt(() => addPhotos(studio, files, replaces)),
    );
  };
  return (
    <Group studio={studio} legend={isSet ? `A set of ${work.photos.length}` : "More photos, in this style"}>
      {isSet && (
        <div class="tiles strip">
          {work.photos.map((photo, current) => (
            <Tile
              key={photo.file}
              label={photo.name}
              bitmap={studio.thumbnails.ofPhoto(photo)}
              isChosen={current === work.current}
              choose={changes(studio, (work) => ({ ...work, current }))}
            />
          ))}
        </div>
      )}
      <div class="row">
        <button type="button" onClick={bring(false)}>
          Add photos
        </button>
        {isSet && (
          <>
            <button type="button" onClick={bring(true)}>
              Replace this one
            </button>
            <button type="button" onClick={changes(studio, withoutPhoto)}>
              Remove this one
            </button>
          </>
        )}
      </div>
    </Group>
  );
}
