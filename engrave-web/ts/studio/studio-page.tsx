/** Starts the studio on its page. */

import { render } from "preact";
import { part } from "../site/part.js";
import { arrive, followAddress } from "./address.js";
import { watchGestures } from "./gestures.js";
import { Keeper } from "./keeper.js";
import { Live } from "./live.js";
import { openFiles } from "./opening.js";
import { fetchPressesAfter } from "./press.js";
import { Shelf } from "./shelf.js";
import type { Store } from "./store.js";
import { cropOf } from "./strokes.js";
import { Studio } from "./studio.js";
import { start } from "./tables.js";
import { paints } from "./tools.js";
import { UnderEasel } from "./ui/bars.js";
import { Panel } from "./ui/panel.js";
import { Progress } from "./ui/scene-notes.js";
import { describe } from "./wasm.js";
import { photoOf, pictureOf, takesPhoto } from "./work.js";

const frame = part("easel", HTMLElement);
const live = new Live(frame);
/** Whether the easel is to be drawn in the next frame. */
let isDue = false;
let hasAskedToKeep = false;

/** What the keys do on the easel with a tool. */
function keysOf(tool: string): string {
  if (tool === "frame") return "The arrow keys move the photo in the picture, Enter taps its middle";
  return paints(tool) ? "The arrow keys move a cursor, Enter taps there" : "The arrow keys move it";
}

/** Has the browser keep the studio for use offline, once there is a proof and so the network is free. */
function keepOffline({ isBusy, proofer }: Studio): void {
  if (hasAskedToKeep || isBusy || !proofer.proof || !("serviceWorker" in navigator)) return;
  hasAskedToKeep = true;
  // A browser that allows no storage refuses, and the studio then needs its network as any page does.
  navigator.serviceWorker.register("service-worker.js").catch(() => undefined);
}

function show(studio: Studio): void {
  for (const [id, Part] of Object.entries({ progress: Progress, under: UnderEasel, panel: Panel }))
    render(<Part studio={studio} />, part(id, HTMLElement));
  const { tool, showsPhoto, store } = studio;
  live.show(studio);
  keepOffline(studio);
  part("studio", HTMLElement).dataset.drawer = studio.drawer;
  const name = (takesPhoto(store.work) ? photoOf(store.work)?.name : undefined) ?? `the ${pictureOf(store.work)}`;
  studio.easel.canvas.ariaLabel = `The proof of ${name}`;
  frame.dataset.tool = tool;
  frame.ariaLabel = `The easel. ${keysOf(tool)}, and plus and minus zoom`;
  frame.classList.toggle("failed", !!studio.proofer.failure && !showsPhoto);
  frame.ariaBusy = "true";
  if (isDue) return;
  isDue = true;
  requestAnimationFrame(() => {
    isDue = false;
    drawEasel(studio);
  });
}

function drawEasel(studio: Studio): void {
  const { tool } = studio;
  studio.easel.draw(studio.proofer, {
    showsPhoto: studio.showsPhoto,
    compare: tool === "look" ? studio.compare : 0,
    isTinted: !!studio.tints,
    reframing: studio.reframer.windows,
    crop: tool === "crop" ? (studio.draftCrop ?? cropOf(studio)) : undefined,
    stroke: studio.draftStroke,
    cursor: paints(tool) && document.activeElement === frame ? studio.cursor : undefined,
  });
  frame.ariaBusy = String(studio.isBusy);
}

/** Takes files that are dropped or pasted anywhere, even before the studio has started. */
function takeFiles(started: Promise<Studio>): void {
  const open = (files?: FileList | null): void => {
    const all = [...(files ?? [])];
    if (all.length > 0) void started.then((studio) => studio.attempt(() => openFiles(studio, all)));
  };
  part("file", HTMLInputElement).onchange = ({ target }): void => {
    const input = target as HTMLInputElement;
    open(input.files);
    input.value = "";
  };
  addEventListener("paste", ({ clipboardData }) => {
    open(clipboardData?.files);
  });
  for (const type of ["dragover", "drop"] as const) {
    addEventListener(type, (event) => {
      event.preventDefault();
      if (type === "drop") open(event.dataTransfer?.files);
    });
  }
}

function watchHistoryKeys(store: Store): void {
  addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    const isTyping = event.target instanceof HTMLInputElement && event.target.type === "text";
    if (!(event.ctrlKey || event.metaKey) || isTyping || (key !== "z" && key !== "y")) return;
    event.preventDefault();
    store[key === "y" || event.shiftKey ? "redo" : "undo"]();
  });
}

async function setUp(): Promise<Studio> {
  await start();
  const keeper = new Keeper(new Shelf());
  const said = await arrive(keeper);
  const studio: Studio = new Studio(keeper, part("proof", HTMLCanvasElement), () => {
    show(studio);
  });
  part("panel", HTMLElement).replaceChildren();
  studio.easel.measure();
  fetchPressesAfter(live.shown);
  new ResizeObserver(() => {
    // A phone that is turned on its side has a panel, and no drawer.
    if (document.querySelector(".handle")?.clientWidth === 0) studio.drawer = "half";
    studio.easel.measure();
    studio.update();
  }).observe(frame);
  watchGestures(studio, frame);
  watchHistoryKeys(studio.store);
  followAddress(studio);
  addEventListener("online", () => {
    if (studio.proofer.failure) studio.proofer.retry();
  });
  studio.say(said);
  return studio;
}

// This page's own link would load it afresh.
part("here", HTMLElement).addEventListener("click", (event) => {
  event.preventDefault();
});
const started = setUp();
takeFiles(started);
started.catch((cause: unknown) => {
  part("starting", HTMLElement).textContent = `The studio could not start: ${describe(cause)}. Load the page again.`;
});
