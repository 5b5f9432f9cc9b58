/** The step of the picture: its frame, its background and its edge. */

import type { JSX } from "preact";
import {
  headsInOrder,
  isFramed,
  photoPart,
  photoSetting,
  turnOf,
  withFrame,
  withFrameForAll,
  withFraming,
  withPhotoSettings,
} from "../framing.js";
import { withFace } from "../reframer.js";
import { swatchJob } from "../swatch-jobs.js";
import { ownSettings, photoOf, withSetting, withSettings } from "../work.js";
import { Field } from "./controls.js";
import { PhotoSet } from "./photos.js";
import { changes, Group, Option, type Props, Tile, toggles } from "./widgets.js";

const BACKGROUNDS = { auto: "Automatic", none: "Bare paper", ruled: "Ruled", soft: "Soft", scene: "The scene" };
/** Each edge, by the option that gives it. */
const EDGES = { box: "Square", vignette: "Oval", fade: "Ragged" };

function Frames({ studio }: Props): JSX.Element {
  const { work } = studio.store;
  const { heads = [], hasSubject = false } = (work.engine === "ascii" ? undefined : studio.findings) ?? {};
  const frames = {
    photo: "Whole photo",
    ...(heads.length > 0 && { head: "Head", bust: "Head and shoulders" }),
    ...(hasSubject && { subject: "Whole subject" }),
  };
  const chosen = ownSettings(work).crop && !isFramed(work) ? undefined : (photoSetting(work, "frame") ?? "photo");
  const face = Number(photoSetting(work, "face")) || undefined;
  const choose = (frame: string) => (): void => {
    studio.isCropping = false;
    studio.change((work) => withFrame(work, frame, frame === "head" || frame === "bust" ? face : undefined));
  };
  return (
    <div class="row">
      {Object.entries(frames).map(([frame, label]) => (
        <Option key={frame} isChosen={frame === chosen} choose={choose(frame)}>
          {label}
        </Option>
      ))}
      <Option isChosen={studio.isCropping} choose={toggles(studio, "isCropping")}>
        Draw a box
      </Option>
      {work.engine !== "ascii" && (
        <button
          type="button"
          onClick={changes(studio, (work) => withFraming(work, { rotate: String((turnOf(work) + 90) % 360) }))}
        >
          Rotate
        </button>
      )}
      {work.photos.length > 1 && work.engine !== "ascii" && chosen && (
        <button type="button" onClick={changes(studio, withFrameForAll)}>
          Frame all like this
        </button>
      )}
    </div>
  );
}

/** The heads of a group, of which one may be framed alone. */
function Faces({ studio }: Props): JSX.Element | null {
  const { work } = studio.store;
  const photo = photoOf(work);
  const heads = studio.findings ? headsInOrder(work, studio.findings) : [];
  if (!photo || heads.length < 2) return null;
  const bitmap = studio.proofer.photo?.file === photo.file ? studio.proofer.photo.bitmap : undefined;
  const isOfHeads = ["head", "bust"].includes(photoSetting(work, "frame") ?? "");
  const chosen = isOfHeads ? photoSetting(work, "face") : undefined;
  return (
    <div class="tiles strip">
      <Tile
        label="Together"
        bitmap={bitmap}
        isChosen={chosen === "auto"}
        choose={changes(studio, (work) => withFrame(work, "bust"))}
      />
      {heads.map(({ box }, index) => (
        <Tile
          key={index}
          label={`Face ${index + 1}`}
          bitmap={bitmap}
          part={box}
          isChosen={chosen === String(index + 1)}
          choose={changes(studio, (work) => withFace(work, index))}
        />
      ))}
    </div>
  );
}

function Backgrounds({ studio }: Props): JSX.Element {
  const { work } = studio.store;
  const { findings } = studio;
  const names = ["frame", "zoom", "position", "crop"];
  const framing = Object.fromEntries(names.map((name) => [name, photoSetting(work, name) ?? ""]));
  return (
    <Group studio={studio} legend="Background" sets={["background"]}>
      {findings?.hasSubject === false ? (
        <p class="hint">
          No subject was found, so all of the photo is engraved. Tap an object, or paint one under Retouch.
        </p>
      ) : (
        <div class="tiles small">
          {Object.entries(BACKGROUNDS).map(([background, label]) => (
            <Tile
              key={background}
              label={label}
              bitmap={studio.thumbnails.ofJob(
                `background ${background}`,
                swatchJob(studio, { background, ...framing }),
              )}
              isChosen={photoSetting(work, "background") === background}
              choose={changes(studio, (work) => withPhotoSettings(work, { background }))}
            />
          ))}
        </div>
      )}
    </Group>
  );
}

function Edges({ studio }: Props): JSX.Element {
  const { work } = studio.store;
  const chosen = ["fade", "vignette"].find((name) => !/^(0|false)$/.test(photoSetting(work, name) ?? "0")) ?? "box";
  const softness = (name: string, edge: string): string | undefined => (name === edge ? "0.3" : undefined);
  return (
    <Group studio={studio} legend="Edge" sets={["fade", "vignette"]}>
      <div class="row">
        {Object.entries(EDGES).map(([edge, label]) => (
          <Option
            key={edge}
            isChosen={edge === chosen}
            choose={changes(studio, (work) =>
              withSettings(work, "engine", { vignette: softness("vignette", edge), fade: softness("fade", edge) }),
            )}
          >
            {label}
          </Option>
        ))}
      </div>
    </Group>
  );
}

export function PictureStep({ studio }: Props): JSX.Element {
  const { work } = studio.store;
  const isInLines = work.engine !== "ascii";
  const isSet = work.photos.length > 1;
  const hint = studio.isCropping
    ? "Drag a box on the photo, or move it by its corners. Press the button again to see the picture."
    : `Drag the picture to move it, and pinch or use the wheel to zoom.${isInLines ? " Tap a face or an object to frame that." : ""}`;
  return (
    <>
      {isSet && <PhotoSet studio={studio} />}
      <Group studio={studio} legend="Frame" sets={["frame", "face", "crop", "position", "rotate"]}>
        <Frames studio={studio} />
        {isInLines && <Faces studio={studio} />}
        <p class="hint">{hint}</p>
      </Group>
      {isInLines && <Backgrounds studio={studio} />}
      <Field
        studio={studio}
        part={photoPart(work)}
        name="zoom"
        help=""
        range={{ least: 0.5, most: 2.5, ends: ["Farther", "Closer"] }}
        write={(work, zoom) => withFraming(withSetting(work, photoPart(work), "zoom", undefined), { zoom })}
      />
      {work.engine === "portrait" && photoSetting(work, "cut") !== "spiral" && <Edges studio={studio} />}
      {!isSet && <PhotoSet studio={studio} />}
    </>
  );
}
