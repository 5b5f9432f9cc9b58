/** The studio's page: its controls, its proof, and what it hands back. */

import { PORTRAIT_DEFAULTS } from "../generated/portrait-options.js";
import { Reader, sizeOf } from "../host/picture.js";
import { context2d } from "../host/canvas.js";
import { Analyst } from "./analysis.js";
import { download } from "./download.js";
import { watchField } from "./fields.js";
import { faultIn, started, withJob } from "./job.js";
import { missing, part } from "./part.js";
import { complete, fromLink, PRESETS, setting, type Settings, toCommand, toLink, toTag } from "./settings.js";
import { Sources } from "./sources.js";

/** The longer side of the photo that the proof is compared with, in pixels. */
const COMPARED_SIDE = 2048;

const form = part("controls", HTMLFormElement);
const easel = part("easel", HTMLElement);
const sheet = part("sheet", HTMLElement);
const proof = document.querySelector("engrave-portrait") ?? missing("proof");
const photo = part("photo", HTMLCanvasElement);
const zoom = part("zoom", HTMLInputElement);
const compare = part("compare", HTMLInputElement);
const progress = part("progress", HTMLProgressElement);
const status = part("status", HTMLElement);

let settings: Settings = new Map();
/** The exports that are running. */
const exports = new Set<AbortController>();
let linking = 0;
/** The part of the photo that shows. */
let crop = [0, 0, 1, 1];

const sources = new Sources(() => {
  proof.source = sources.current?.picture;
  proof.analysis = undefined;
  part("camera", HTMLElement).textContent = sources.isLive ? "Take the picture" : "Use the camera";
  void attempt(render).then(drawPhoto);
});

const analyst = new Analyst((failure) => {
  try {
    render();
    drawPhoto();
  } finally {
    if (failure) complain(failure);
  }
});

/** The settings that the picture is cut by. The burin cut and the models are too slow for a live camera. */
function inForce(): Settings {
  if (!sources.isLive) return settings;
  return new Map(settings).set("subject", "all").set("cut", word("cut", settings) === "rows" ? "rows" : "banknote");
}

/** An option's word, however it was written. */
function word(name: string, among: Settings): string | undefined {
  return withJob(complete(among), undefined, (job) => job.word(name));
}

/** Runs some work, and shows what it says or why it failed. */
async function attempt(work: () => unknown): Promise<void> {
  try {
    status.textContent = "";
    const said = await work();
    if (typeof said === "string") status.textContent = said;
  } catch (cause) {
    complain(cause);
  }
}

function complain(cause: unknown): void {
  const text = (cause instanceof Error ? cause.message : String(cause)).replace(/^<.*?>: /, "");
  status.textContent = `That did not work: ${text}.`;
}

/** Shows the settings: on the proof, in the controls, and as a tag and a command. */
function render(): void {
  const source = sources.current;
  if (!source) return;
  const used = inForce();
  const [cut, isWhole] = [word("cut", used) ?? "", word("subject", used) === "all"];

  const analysis = isWhole ? undefined : analyst.known(source.picture);
  const isBurin =
    cut === "burin" ||
    (cut === "auto" && withJob(complete(used), analysis, (job) => job.suits_burin(...sizeOf(source.picture))));
  // Until the models have answered, the proof is in the banknote cut, and is not framed.
  const isEarly = !isWhole && !analysis;
  const shownCut = cut === "rows" || cut === "spiral" ? cut : isBurin && !isEarly ? "burin" : "banknote";
  part("finding", HTMLElement).style.visibility = isEarly && analyst.isBusy ? "visible" : "";
  const [width = 1, height = 1, pitch = 3, ...shown] = withJob(
    complete(new Map(used).set("cut", shownCut)),
    analysis,
    (job) => job.plan(...sizeOf(source.picture)),
  );
  crop = shown;
  const room = Math.min(easel.offsetWidth / width, easel.offsetHeight / height);
  const scale = Math.floor(width * room * zoom.valueAsNumber) / width;
  // The middle of the view stays where it is as the proof grows.
  const middle = [
    (easel.scrollLeft + easel.clientWidth / 2) / easel.scrollWidth,
    (easel.scrollTop + easel.clientHeight / 2) / easel.scrollHeight,
  ] as const;
  Object.assign(sheet.style, {
    width: `${width * scale}px`,
    height: `${Math.floor(height * scale)}px`,
    color: setting(settings, "ink"),
    visibility: "visible",
  });
  sheet.style.setProperty("--engrave-paper", setting(settings, "paper"));
  easel.scrollTo(
    middle[0] * easel.scrollWidth - easel.clientWidth / 2,
    middle[1] * easel.scrollHeight - easel.clientHeight / 2,
  );
  // The proof has the pitch of the file, at another size.
  const drawn = Object.fromEntries(Object.keys(PORTRAIT_DEFAULTS).map((name) => [name, used.get(name)]));
  Object.assign(proof, drawn, isEarly && { frame: undefined, subject: undefined }, {
    cut: shownCut,
    pitch: Math.min(1000, Math.max(0.25, pitch * scale)),
  });
  if (proof.analysis !== analysis) proof.analysis = analysis;
  for (const menu of form.querySelectorAll("select")) {
    const chosen = word(menu.name, settings) ?? "";
    menu.value = menu.name === "cut" && chosen === "burin" ? "auto" : chosen;
  }

  for (const control of form.querySelectorAll<HTMLInputElement>("input[name]")) {
    const number =
      control.name === "pitch" ? pitch : withJob(complete(settings), undefined, (job) => job.shown(control.name));
    const text = number === undefined ? setting(settings, control.name) : String(Number(number.toFixed(2)));
    const isBeingTyped = control.type === "text" && (control === document.activeElement || !!control.ariaInvalid);
    if (!isBeingTyped) control.value = text;
    control.parentElement?.querySelector("span[aria-hidden]")?.replaceChildren(text);
  }
  part("tag", HTMLElement).textContent = toTag(used, source.name, width, pitch, isBurin);
  // A line may break between two words, and never at the hyphens of a flag.
  const words = toCommand(used, source.name).split(" ");
  const spans = words.map((textContent) => Object.assign(document.createElement("span"), { textContent }));
  part("command", HTMLElement).replaceChildren(...spans.flatMap((span) => [" ", span]).slice(1));
}

function drawPhoto(): void {
  const picture = sources.current?.picture;
  photo.style.clipPath = `inset(0 ${100 - compare.valueAsNumber}% 0 0)`;
  if (!picture || picture instanceof ImageData || compare.valueAsNumber === 0) return;
  const [width, height] = sizeOf(picture);
  const [left = 0, top = 0, across = 1, down = 1] = crop;
  const scale = Math.min(1, COMPARED_SIDE / Math.max(width * across, height * down));
  [photo.width, photo.height] = [Math.ceil(width * across * scale), Math.ceil(height * down * scale)];
  context2d(photo).drawImage(
    picture,
    (-left * photo.width) / across,
    (-top * photo.height) / down,
    photo.width / across,
    photo.height / down,
  );
}

/** A camera's picture moves on by itself. */
function followCamera(): void {
  const picture = sources.current?.picture;
  if (!(picture instanceof HTMLVideoElement)) return;
  drawPhoto();
  requestAnimationFrame(followCamera);
}

function change(next: Settings): void {
  settings = next;
  void attempt(render);
  // Browsers limit how often the address may change.
  clearTimeout(linking);
  linking = window.setTimeout(() => {
    history.replaceState(null, "", `#${toLink(settings)}`);
  }, 150);
}

function use(name: string, text: string): void {
  change(new Map(settings).set(name, text));
}

function faultWith(name: string, text: string): string | undefined {
  return faultIn(complete(new Map(settings).set(name, text)));
}

async function save(kind: string): Promise<string> {
  if (!sources.current) return "";
  const { picture, name } = sources.current;
  // Under reduced motion the proof may hold an earlier frame of the camera than the file will.
  if (sources.isLive) proof.source = picture;
  const running = new AbortController();
  const { signal } = running;
  exports.add(running);
  const file = `${name.replace(/\.\w+$/, "")}-${kind === "pen" ? "pen" : "engraved"}.${kind === "png" ? "png" : "svg"}`;
  const busy = part("busy", HTMLElement);
  progress.removeAttribute("value");
  busy.style.visibility = "visible";
  try {
    const [used, pixels] = [inForce(), new Reader().read(picture, 1)];
    const stopped = new Promise<undefined>((resolve) => {
      signal.addEventListener("abort", () => {
        resolve(undefined);
      });
    });
    const analysis =
      word("subject", used) === "all" ? undefined : await Promise.race([analyst.awaited(picture), stopped]);

    await download(
      { kind, settings: complete(used), analysis, pixels },
      file,
      (share) => (progress.value = share),
      signal,
    );
  } finally {
    exports.delete(running);
    if (exports.size === 0) busy.style.visibility = "";
  }
  return signal.aborted ? "" : `Saved ${file}.`;
}

function openFirst(files: FileList | null | undefined): void {
  const file = files?.[0];
  if (file) sources.open(file).catch(complain);
}

const ACTIONS: Record<string, (value: string) => unknown> = {
  preset: (name) => {
    change(
      new Map([
        ...[...settings].filter(([kept]) => kept === "width" || kept === "pen"),
        ...Object.entries(PRESETS[name] ?? {}),
      ]),
    );
  },
  pick: () => {
    part("file", HTMLInputElement).click();
  },
  camera: () => sources.toggleCamera().then(followCamera),
  save,
  cancel: () => {
    for (const running of exports) running.abort();
  },
  copy: (id) => navigator.clipboard.writeText(part(id, HTMLElement).textContent).then(() => "Copied."),
};

function listen(): void {
  addEventListener("click", ({ target }) => {
    if (target instanceof HTMLButtonElement && target.name in ACTIONS)
      void attempt(() => ACTIONS[target.name]?.(target.value));
  });
  form.addEventListener("input", ({ target }) => {
    if (
      target instanceof HTMLSelectElement ||
      (target instanceof HTMLInputElement && target.name && target.type !== "text")
    )
      use(target.name, target.value);
  });
  for (const field of form.querySelectorAll<HTMLInputElement>("input[type=text]")) {
    watchField(field, { fault: faultWith, current: (name) => setting(settings, name), use, complain });
  }
  // This page's own link would load it afresh.
  part("here", HTMLElement).addEventListener("click", (event) => {
    event.preventDefault();
  });
  const root = document.documentElement;
  new MutationObserver(() => {
    sources.hold(root.classList.contains("engrave-paused"));
  }).observe(root, { attributeFilter: ["class"] });
  part("file", HTMLInputElement).addEventListener("change", function () {
    openFirst(this.files);
    this.value = "";
  });
  addEventListener("paste", (event) => {
    openFirst(event.clipboardData?.files);
  });
  for (const type of ["dragover", "drop", "submit"]) {
    addEventListener(type, (event) => {
      event.preventDefault();
      if (event instanceof DragEvent && type === "drop") openFirst(event.dataTransfer?.files);
    });
  }
  addEventListener("hashchange", follow);
  compare.addEventListener("input", drawPhoto);
  zoom.addEventListener("input", () => void attempt(render));
  new ResizeObserver(() => {
    render();
  }).observe(easel, { box: "border-box" });
  proof.addEventListener("error", ({ error }) => {
    complain(error);
  });
}

function follow(): void {
  void attempt(() => {
    const [linked, faults] = [fromLink(location.hash), [] as string[]];
    settings = new Map();
    for (const [name, text] of linked) {
      const fault = faultWith(name, text);
      if (fault) faults.push(fault);
      else settings.set(name, text);
    }
    for (const field of form.querySelectorAll("[aria-invalid]")) field.ariaInvalid = null;
    render();
    return faults.length > 0 ? `Part of this link was left out: ${faults.join("; ")}.` : "";
  });
}

try {
  await started;
  listen();
  follow();
  const said = status.textContent;
  await sources.open("photos/portrait.jpg");
  status.textContent ||= said;
} catch (cause) {
  complain(cause);
}
