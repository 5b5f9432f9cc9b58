/** The studio's parts, and what is being done in it that is no part of the work. */

import { DRAWN_CUT } from "../portrait/needs.js";
import { Camera } from "./camera.js";
import { Easel, type Overlay } from "./easel.js";
import { jobOf } from "./jobs.js";
import type { Keeper } from "./keeper.js";
import { Models } from "./models.js";
import { onOwnPress, Press } from "./press.js";
import { Proofer, type Wishes } from "./proofer.js";
import { forgetSceneFile } from "./scene-file.js";
import { Scene } from "./scene.js";
import type { Shelf } from "./shelf.js";
import type { Store } from "./store.js";
import { isForMatte, TOOLS, toolsFor } from "./tools.js";
import type { Box, Pair, View } from "./view.js";
import { describe, type Job, MATERIALS, needsModels, type Photo } from "./wasm.js";
import { photoOf, type Work } from "./work.js";

export class Studio {
  readonly store: Store;
  readonly shelf: Shelf;
  readonly easel: Easel;
  readonly proofer: Proofer;
  readonly models: Models;
  readonly scene: Scene;
  readonly camera = new Camera(() => {
    this.update();
  });
  /** The downloads that are running, each with the share of it that is done, if that is known. */
  readonly downloads = new Map<AbortController, number | undefined>();
  /** The brush's radius, in CSS pixels. */
  brush = 14;
  /** What the tool `material` paints. */
  material = "fur";
  /** Where the keyboard would tap, in the frame. */
  cursor: Pair | undefined;
  compare = 0;
  /** How many files are being opened. */
  opening = 0;
  draftCrop: Box | undefined;
  draftStroke: Overlay["stroke"];
  /** The last thing that the visitor was told. */
  message = "";

  #tool = "look";
  #isDue = false;
  #hasMadeRoom = false;

  /** `show` puts all of it on the page. */
  constructor(
    readonly module: WebAssembly.Module,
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
        : onOwnPress(module, (press) => this.proofer.read(photo, press));
    this.easel = new Easel(canvas);
    this.proofer = new Proofer(new Press(module), shelf, () => this.#wishes(), update);
    this.models = new Models(shelf, read, update);
    this.scene = new Scene(shelf, this.models, read, update);
    this.models.found = this.scene.found = (): void => {
      keeper.keep();
    };
    store.watch(update);
    keeper.watch(update);
    keeper.watch(() => {
      this.#makeRoom();
    });
  }

  get tool(): string {
    return toolsFor(this.store.work.engine).includes(this.#tool) ? this.#tool : "look";
  }

  set tool(tool: string) {
    this.#tool = tool;
    this.update();
  }

  /** The tool of the next stroke, as a job names it. */
  get strokeTool(): string {
    return this.tool === "material" ? this.material : this.tool;
  }

  get showsMaterials(): boolean {
    return MATERIALS.has(this.strokeTool);
  }

  get showsPhoto(): boolean {
    return !!TOOLS[this.tool]?.isOnPhoto;
  }

  get view(): View {
    return this.easel.view(this.showsPhoto);
  }

  /** Whether what is on the easel is still to change by itself, or to be kept. */
  get isBusy(): boolean {
    return this.opening > 0 || this.keeper.isBusy || this.proofer.isBehind || this.#awaitsModels || this.scene.isBusy;
  }

  /** The library's notes on the proof. One that was made before the models had looked has none that can be trusted. */
  get notes(): string[] {
    const { proof, failure } = this.proofer;
    return proof && !failure && !proof.isDraft ? proof.notes : [];
  }

  get #awaitsModels(): boolean {
    const photo = photoOf(this.store.work);
    return !!photo && this.models.awaits(photo) && this.needsModels();
  }

  /** Whether the picture depends on what the models find. */
  needsModels(work = this.store.work): boolean {
    return needsModels(jobOf(work, []));
  }

  /** The job for one photo: that on the easel, if it is given none. */
  job(photo = photoOf(this.store.work), work = this.store.work): Job {
    return jobOf(work, photo ? [this.shelf.withFindings(photo)] : []);
  }

  /** Changes the work, or says why it cannot be. */
  change(change: (work: Work) => Work, source?: unknown): void {
    try {
      this.store.change(change(this.store.work), source);
      this.message = "";
    } catch (cause) {
      this.complain(cause);
    }
  }

  /** Does something, and tells what it says or why it failed. */
  async attempt(action: () => Promise<string | undefined>): Promise<void> {
    this.say("");
    await action().then((said) => {
      if (said) this.say(said);
    }, this.complain);
  }

  say(message: string): void {
    this.message = message;
    this.update();
  }

  readonly complain = (cause: unknown): void => {
    this.say(`That did not work: ${describe(cause)}.`);
  };

  /** Takes up a change, once all that are being made now have been. */
  update(): void {
    if (this.#isDue) return;
    this.#isDue = true;
    queueMicrotask(() => {
      this.#isDue = false;
      const { work } = this.store;
      const photo = photoOf(work);
      const { proof, failure } = this.proofer;
      this.proofer.wake();
      // The models wait until there is something to look at.
      const isShown = photo && (proof?.job.photos[0]?.file === photo.file || !!failure || this.showsPhoto);
      const photos = isShown && this.needsModels() ? [photo, ...work.photos] : [];
      for (const each of photos) void this.models.analyse(each);
      const mayBeTapped = isForMatte(this.tool) && !this.#awaitsModels;
      this.scene.wish(
        this.models.hasFailed ? { photos: [], toTap: undefined } : { photos, toTap: mayBeTapped ? photo : undefined },
      );
      this.show();
    });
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
    const job = this.job();
    const { showsPhoto } = this;
    const [photo] = job.photos;
    const isDraft = this.#awaitsModels;
    // The first proof is in a cut that needs no models.
    const cut = job.options.cut ?? "auto";
    if (isDraft && job.engine === "portrait" && (/auto/i.test(cut) || DRAWN_CUT.test(cut))) {
      job.options = { ...job.options, cut: "banknote" };
    }
    const subject = String([job.engine, job.destination, job.options.template, photo?.file]);
    const { open } = this.keeper;
    return {
      job,
      isDraft,
      workId: open.kept.id,
      takeThumbnail: (png): void => {
        this.keeper.setThumbnail(open, png);
      },
      showsPhoto,
      showsMaterials: this.showsMaterials,
      needsPhoto: showsPhoto || this.compare > 0,
      window: (proof) => this.easel.window(proof, this.proofer.proof === proof ? undefined : subject),
    };
  }
}
