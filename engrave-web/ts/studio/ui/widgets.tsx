/** The small parts that the steps are built of. */

import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { context2d } from "../../host/canvas.js";
import { drawScaled } from "../../host/scale.js";
import type { Message } from "../messages.js";
import type { Studio } from "../studio.js";
import { sentence } from "../wording.js";
import type { Work } from "../work.js";

export interface Props {
  studio: Studio;
}

/** What a control calls to make one change to the work. */
export function changes(studio: Studio, change: (work: Work) => Work): () => void {
  return () => {
    studio.change(change);
  };
}

/** A button that does something which takes time, and tells how that went. A double click does it once. */
export function Action({
  studio,
  does,
  children,
  ...attributes
}: Props & {
  does: (studio: Studio) => Promise<string | undefined>;
  children: ComponentChildren;
  class?: string;
  disabled?: boolean;
  "aria-label"?: string;
}): JSX.Element {
  const press = ({ detail }: MouseEvent): void => {
    if (detail < 2) void studio.attempt(() => does(studio));
  };
  return (
    <button type="button" {...attributes} onClick={press}>
      {children}
    </button>
  );
}

/** A button that may be the chosen one among several. */
export function Option({
  isChosen,
  choose,
  children,
}: {
  isChosen: boolean;
  choose: () => void;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <button type="button" aria-pressed={isChosen} onClick={choose}>
      {children}
    </button>
  );
}

/** A box that is ticked or not. */
export function Check({
  isOn,
  toggle,
  children,
}: {
  isOn: boolean;
  toggle: () => void;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <label class="check">
      <input type="checkbox" checked={isOn} onChange={toggle} />
      {children}
    </label>
  );
}

/** What a control calls to turn one of the studio's switches over. */
export function toggles(studio: Studio, name: "isCropping" | "paintsOnPhoto" | "showsBack"): () => void {
  return () => {
    studio[name] = !studio[name];
    studio.update();
  };
}

/** A bitmap, or a part of one that is given in fractions of it. */
function Bitmap({
  bitmap,
  part = [0, 0, 1, 1],
}: {
  bitmap: ImageBitmap | undefined;
  part?: readonly [number, number, number, number] | undefined;
}): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    if (!canvas.current) return;
    const [left, top, across, down] = part;
    const [width, height] = [across * (bitmap?.width ?? 1), down * (bitmap?.height ?? 1)];
    // A browser scales a canvas crudely, and fine lines would beat with the screen's pixels.
    const scale = Math.min((canvas.current.clientWidth * devicePixelRatio) / Math.max(width, height), 1) || 1;
    const [columns, rows] = [Math.ceil(width * scale), Math.ceil(height * scale)];
    const context = context2d(Object.assign(canvas.current, { width: columns, height: rows }));
    const whole = [columns / across, rows / down] as const;
    if (bitmap)
      drawScaled(context, bitmap, [bitmap.width, bitmap.height], [-left * whole[0], -top * whole[1], ...whole], "best");
  }, [bitmap, String(part)]);
  return <canvas ref={canvas} class={bitmap ? undefined : "empty"} aria-hidden="true" />;
}

/** An {@link Option} that shows what it gives. */
export function Tile({
  label,
  hint,
  bitmap,
  part,
  ...option
}: {
  label: string;
  hint?: string;
  bitmap: ImageBitmap | undefined;
  part?: readonly [number, number, number, number];
  isChosen: boolean;
  choose: () => void;
}): JSX.Element {
  return (
    <Option {...option}>
      <Bitmap bitmap={bitmap} part={part} />
      <span>{label}</span>
      {hint && <small> {hint}</small>}
    </Option>
  );
}

/** Some controls under a heading, with the messages that are about any of the settings which they set. */
export function Group({
  studio,
  legend,
  sets = [],
  children,
}: Props & { legend: string; sets?: string[]; children: ComponentChildren }): JSX.Element {
  return (
    <fieldset>
      <legend>{legend}</legend>
      {children}
      <Messages studio={studio} messages={studio.board.take(sets)} />
    </fieldset>
  );
}

/** Some messages, each with a button that dismisses it. `labels` are those of the control that they stand beside. */
export function Messages({
  studio,
  messages,
  labels,
}: Props & { messages: Message[]; labels?: Record<string, string> }): JSX.Element {
  const line = ({ kind, text }: Message): JSX.Element => {
    const dismiss = (): void => {
      studio.dismiss(text);
    };
    return <MessageLine key={text} kind={kind} text={sentence(text, labels)} dismiss={dismiss} />;
  };
  return <>{messages.map(line)}</>;
}

/** One message. A fault brings itself into view. */
export function MessageLine({ kind, text, dismiss }: Message & { dismiss: () => void }): JSX.Element {
  const line = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (kind === "fault") line.current?.scrollIntoView({ block: "nearest" });
  }, [kind]);
  return (
    <div ref={line} class={`message ${kind}`}>
      <p role={kind === "fault" ? "alert" : "status"}>{text}</p>
      <button type="button" aria-label="Dismiss" onClick={dismiss}>
        ×
      </button>
    </div>
  );
}

/** A bar of progress. Without a `share` it shows only that something is going on. */
export function Bar({ label, share }: { label: string; share: number | undefined }): JSX.Element {
  return <progress key={share === undefined} aria-label={label} {...(share !== undefined && { value: share })} />;
}

/** Puts some text on the clipboard. */
export async function copy(text: string): Promise<void> {
  if (!isSecureContext) throw new Error("copying needs a secure page (https)");
  await navigator.clipboard.writeText(text);
}

/** Asks the visitor for files. */
export function pick(attributes: { accept?: string; multiple?: boolean }, take: (files: File[]) => void): void {
  const input = Object.assign(document.createElement("input"), { type: "file", ...attributes });
  input.onchange = (): void => {
    take([...(input.files ?? [])]);
  };
  input.click();
}
