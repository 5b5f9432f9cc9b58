/** The studio's parts, and what is being done in it that is no part of the work. */

import { DRAWN_CUT } from "../portrait/needs.js";
import { Camera } from "./camera.js";
import { Easel, type Overlay } from "./easel.js";
import { jobOf } from "./jobs.js";
import type { Keeper } from "./keeper.js";
import { drawable } from "./machines.js";
import { Board, type Message } from "./messages.js";
import { Models } from "./models.js";
import { onOwnPress } from "./press.js";
import { Proofer, type Wishes } from "./proofer.js";
import { Reframer } from "./reframer.js";
import { forgetSceneFile } from "./scene-file.js";
import { Scene } from "./scene.js";
import type { Shelf } from "./shelf.js";
import { type Step, stepsOf } from "./steps.js";
import type { Store } from "./store.js";
import { MATERIALS, needsModels } from "./tables.js";
import { Thumbnails } from "./thumbnails.js";
import { BRUSHES, isForMatte } from "./tools.js";
import type { Box, Pair, View } from "./view.js";
import { describe, type Findings, type Job, type Photo } from "./wasm.js";
import { hasBack, photoOf, takesPhoto, type Work } from "./work.js";

/** How long a control that is held must rest before the finished proof is made, in milliseconds. */
const DRAG_REST = 400;

/** How long news stays, in milliseconds. A note or a fault stays until it is dismissed, or the work changes. */
const NEWS_TIME = 8000;

/** How far the controls of a phone are drawn up over the picture, from the least. */
export const DRAWER_STOPS = ["low", "half", "full"] as const;

export class Studio {
  readonly store: Store;
  readonly shelf: Shelf;
  readonly easel: Easel;
  readonly proofer: Proofer;
  readonly thumbnails: Thumbnails;
  readonly models: Models;
  readonly scene: Scene;
  readonly reframer = new Reframer(this);
  readonly camera = new Camera(() => {
    this.update();
  });
  /** The downloads that are running: what each is of, and the share of it that is done, if that is known. */
  readonly downloads = new Map<AbortController, { of: string; share?: number }>();
  /** The label of each control whose text is not one that it takes, by its id. */
  readonly mistyped = new Map<string, string>();
  /** The text of each message that has been dismissed. */
  readonly dismissed = new Set<string>();
  /** The last thing that the visitor was told. */
  said: Message | undefined;
  board: Board;
  drawer: (typeof DRAWER_STOPS)[number] = "half";
  /** The brush in hand, and its radius in CSS pixels. */
  brushName = "lighten";
  brush = 14;
  /** What the brush `material` paints. */
  material = "fur";
  /** Whether the photo stands in the proof's place under a brush. */
  paintsOnPhoto = false;
  /** Whether the back of a template is on the easel. */
  showsBack = false;
  /** Whether a box is being drawn on the photo. */
  isCropping = false;
  /** Where the keyboard would tap, in the frame. */
  cursor: Pair | undefined;
  compare = 0;
  /** How many files are being opened, and the first photo among them until it has been decoded. */
  opening = 0;
  arriving: Blob | undefined;
  draftCrop: Box | undefined;
  draftStroke: Overlay["stroke"];

  #step: Step = "make";
  #dragged: string | undefined;
  #dragTimer = 0;
  #isDue = false;
  #hasMadeRoom = false;

  /** `show` puts all of it on the page. */
  constructor(
    readonly keeper: Keeper,
    canvas: HTMLCanvasElement,
    private readonly show: () => void,
  ) {
    const { store, shelf } = keeper;
    this.store = store;
    this.shelf = shelf;
    const update = (): void => {
      this.update();
    };
    const read = (photo: Photo): Promise<ImageData> =>
      photo.file === photoOf(store.work)?.file
        ? this.proofer.read(photo)
        : onOwnPress((press) => this.proofer.read(photo, press));
    const isAtRest = (): boolean => !this.proofer.isBehind && !this.#dragged && !this.arriving && !this.#awaitsFindings;
    this.easel = new Easel(canvas);
    this.proofer = new Proofer(shelf, () => this.#wishes(), update);
    this.thumbnails = new Thumbnails(shelf, isAtRest, update);
    this.models = new Models(shelf, read, update);
    this.scene = new Scene(shelf, this.models, read, update);
    this.models.found = this.scene.found = (): void => {
      keeper.keep();
    };
    this.board = new Board(this);
    store.watch(update);
    keeper.watch(update);
    keeper.watch(() => {
      this.#makeRoom();
    });
  }

  get step(): Step {
    return stepsOf(this.store.work).includes(this.#step) ? this.#step : "make";
  }

  set step(step: Step) {
    if (step !== this.#step) {
      this.isCropping = this.showsBack = false;
      if (this.said?.kind === "news") this.said = undefined;
      // A magnified proof would be taken for a cropped one.
      this.easel.view(false).zoom = 1;
    }
    this.#step = step;
    if (this.drawer === "low") this.drawer = "half";
    this.update();
  }

  /** What a pointer does on the easel: `look`, `frame`, `crop`, or a brush's name. */
  get tool(): string {
    if (this.step === "picture") return this.isCropping ? "crop" : "frame";
    return this.step === "retouch" ? this.brushName : "look";
  }

  /** The tool of the next stroke, as a job names it. */
  get strokeTool(): string {
    return this.tool === "material" ? this.material : this.tool;
  }

  /** What the photo is tinted by, if anything. */
  get tints(): Wishes["tints"] {
    if (MATERIALS.has(this.strokeTool)) return "materials";
    return BRUSHES[this.tool]?.isTinted ? "subject" : undefined;
  }

  get showsPhoto(): boolean {
    return this.tool === "crop" || (this.paintsOnPhoto && this.step === "retouch");
  }

  get view(): View {
    return this.easel.view(this.showsPhoto);
  }

  /** What has been found in the photo on the easel, once the models have looked or failed. */
  get findings(): Findings | undefined {
    const { findings } = this.proofer;
    const isKnown =
      findings?.file === photoOf(this.store.work)?.file && (findings?.isAnalysed || this.models.hasFailed);
    return isKnown ? findings : undefined;
  }

  /** Whether what is on the easel is still to change by itself, or to be kept. */
  get isBusy(): boolean {
    const isHeld = !!this.#dragged || this.reframer.isHeld;
    return (
      this.opening > 0 ||
      isHeld ||
      this.keeper.isBusy ||
      this.proofer.isBehind ||
      this.#awaitsFindings ||
      this.scene.isBusy
    );
  }

  /** Whether the picture, or the step on show, depends on what the models find. */
  get wantsModels(): boolean {
    return this.needsModels() || (takesPhoto(this.store.work) && ["make", "picture"].includes(this.step));
  }

  get #awaitsFindings(): boolean {
    const photo = photoOf(this.store.work);
    return !!photo && this.models.awaits(photo) && this.wantsModels;
  }

  /** Whether the picture depends on what the models find. */
  needsModels(work = this.store.work): boolean {
    const options = work.engine === "portrait" ? work.photos.map((photo) => photo.options) : [];
    const job = jobOf(work, []);
    // A photo's own frame may need them, though no other does.
    return [{}, ...options].some((own) => needsModels({ ...job, options: { ...job.options, ...own } }));
  }

  /** The job for one photo: that on the easel, if it is given none. */
  job(photo = photoOf(this.store.work), work = this.store.work): Job {
    return jobOf(work, photo ? [this.shelf.withFindings(photo)] : []);
  }

  /** Changes the work, or says why it cannot be. */
  change(change: (work: Work) => Work, source?: unknown): void {
    try {
      this.store.change(change(this.store.work), source);
      this.said = undefined;
      // A fault that was dismissed is told again if the next change has it too.
      if (this.proofer.failure) this.dismissed.clear();
    } catch (cause) {
      this.complain(cause);
    }
  }

  /** Says that the setting of this name is being dragged, so that drafts follow it; or, with no name, that none is. */
  drag(name?: string): void {
    this.#dragged = name;
    clearTimeout(this.#dragTimer);
    if (name)
      this.#dragTimer = window.setTimeout(() => {
        this.drag();
      }, DRAG_REST);
    this.update();
  }

  /** Does something, and tells its news or why it failed. */
  async attempt(action: () => Promise<string | undefined>): Promise<void> {
    this.say("");
    await action().then((said) => {
      if (said) this.say(said, "news");
    }, this.complain);
  }

  say(text: string, kind: Message["kind"] = "note"): void {
    this.said = text ? { kind, text } : undefined;
    this.dismissed.delete(text);
    if (kind === "news") setTimeout(this.#unsay, NEWS_TIME, this.said);
    this.update();
  }

  /** Puts away the message with this text. */
  dismiss(text: string): void {
    this.dismissed.add(text);
    this.update();
  }

  readonly #unsay = (said: Message | undefined): void => {
    if (said && said === this.said) this.say("");
  };

  readonly complain = (cause: unknown): void => {
    this.say(describe(cause), "fault");
  };

  /** Takes up a change, once all that are being made now have been. */
  update(): void {
    if (this.#isDue) return;
    this.#isDue = true;
    queueMicrotask(() => {
      this.#isDue = false;
      this.proofer.wake();
      this.#wakeModels();
      this.board = new Board(this);
      this.thumbnails.during(this.show);
    });
  }

  #wakeModels(): void {
    const { work } = this.store;
    const photo = photoOf(work);
    const { proof, failure } = this.proofer;
    // The models wait until there is something to look at.
    const isShown = photo && (proof?.job.photos[0]?.file === photo.file || !!failure || this.showsPhoto);
    const photos = isShown && this.wantsModels ? [photo, ...work.photos] : [];
    for (const each of photos) void this.models.analyse(each);
    const mayBeTapped = isForMatte(this.tool) && !this.#awaitsFindings;
    this.scene.wish(
      this.models.hasFailed ? { photos: [], toTap: undefined } : { photos, toTap: mayBeTapped ? photo : undefined },
    );
  }

  /** If the browser has no room for a work, the copy of the scene model makes way, since that can be fetched again. */
  #makeRoom(): void {
    if (this.#hasMadeRoom || this.keeper.refused.length === 0 || !this.scene.isAtHand) return;
    this.#hasMadeRoom = true;
    void forgetSceneFile().then(() => {
      this.keeper.retryRefused();
    });
  }

  #wishes(): Wishes {
    const { work } = this.store;
    const job = this.job(photoOf(work), drawable(work));
    if (this.showsBack && hasBack(work)) job.options = { ...job.options, "only-page": "2" };
    const { showsPhoto } = this;
    const [photo] = job.photos;
    const isProvisional = this.#awaitsFindings && this.needsModels();
    // Until the models have looked, the proof is in a cut that needs none.
    const cut = job.options.cut ?? "auto";
    if (isProvisional && job.engine === "portrait" && (/auto/i.test(cut) || DRAWN_CUT.test(cut))) {
      job.options = { ...job.options, cut: "banknote" };
    }
    const subject = String([job.engine, job.destination, job.options.template, photo?.file]);
    const { open } = this.keeper;
    return {
      job,
      isProvisional,
      dragged: this.#dragged,
      workId: open.kept.id,
      takeThumbnail: (png): void => {
        this.keeper.setThumbnail(open, png);
      },
      showsPhoto,
      tints: this.tints,
      needsPhoto: showsPhoto || this.compare > 0 || this.step === "picture",
      window: (proof) => this.easel.window(proof, this.proofer.proof === proof ? undefined : subject),
    };
  }
}
