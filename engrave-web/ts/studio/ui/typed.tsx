/** The control of a setting that is typed. */

import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { colour, number } from "../../generated/page.js";
import { type Control, describe } from "../wasm.js";
import { sentence } from "../wording.js";
import { given, isPhysical, stated, withSetting } from "../work.js";
import { type ControlProps, idOf, set, textOf } from "./control.js";
import { MessageLine } from "./widgets.js";

/** How long typing must rest before the text is tried, in milliseconds. */
const REST = 500;

type TypedProps = ControlProps & { control: Control & { choices: string[] }; placeholder?: string | undefined };

/** What a bare number means at the end of a setting's text, if it means more than itself. */
function unitOf({ studio, setting, control }: TypedProps): string {
  const isLength = control.type === "length" || setting.name === "outline";
  if (isLength && isPhysical(studio.store.work)) return "mm";
  return setting.name === "power" ? "%" : "";
}

/** The setting that some typing stands for. An empty box leaves it alone, unless it is a field of words. */
function meaningOf(props: TypedProps, typed: string): string | undefined {
  if (/^\s*([a-z]+\s*[, ]\s*)?-?[\d.,]+\s*$/i.test(typed) && unitOf(props)) return typed.trim() + unitOf(props);
  return typed.trim() || props.part === "fields" ? typed : undefined;
}

/** While its text is bad it says why, the text from before this bout of typing stays in use, and nothing is downloaded. */
export function Typed(props: TypedProps): JSX.Element {
  const { studio, part, setting, control, label } = props;
  const [draft, setDraft] = useState<{ text: string; over: string; fault?: string | undefined }>();
  const bout = useRef<{ before: string | undefined; timer: number }>(undefined);
  const id = idOf(props);
  const current = textOf(props);
  const take = (typed: string, isLast: boolean): void => {
    const { work } = studio.store;
    const source = (bout.current ??= { before: given(work, part, setting.name), timer: 0 });
    clearTimeout(source.timer);
    const text = meaningOf(props, typed);
    let fault: string | undefined;
    try {
      withSetting(work, part, setting.name, text);
    } catch (cause) {
      const isNoLength = control.type === "length" && unitOf(props) === "mm" && !/\d/.test(typed);
      fault = isNoLength
        ? `“${label}” must be a length in millimetres, or with its unit, such as 12cm or 5in.`
        : sentence(describe(cause), { [setting.name]: label });
    }
    const used = fault ? source.before : text;
    if (used !== given(work, part, setting.name)) set(props, used, source);
    setDraft(isLast && !fault ? undefined : { text: typed, over: textOf(props), fault });
    if (isLast) bout.current = undefined;
  };
  // A change from elsewhere, such as an undo, wins over what was typed.
  const typed = draft?.over === current ? draft : undefined;
  const fault = typed?.fault;
  useLayoutEffect(() => {
    if (fault) studio.mistyped.set(id, label);
    return (): void => void studio.mistyped.delete(id);
  }, [studio, id, label, fault]);
  const isUnset =
    /^(auto|none)$/.test(current) && (part === "output" || stated(studio.store.work, part, setting.name) === undefined);
  return (
    <>
      <span class="typed">
        <input
          type="text"
          id={id}
          value={typed?.text ?? (isUnset ? "" : current)}
          placeholder={isUnset ? (props.placeholder ?? current) : undefined}
          list={control.choices.length > 1 ? `${id}-choices` : undefined}
          aria-invalid={!!fault}
          aria-describedby={`${id}-help`}
          spellcheck={false}
          // A sample is there to be typed over.
          onFocus={({ currentTarget }) => {
            if (given(studio.store.work, part, setting.name) === undefined) currentTarget.select();
          }}
          onInput={({ currentTarget: { value } }) => {
            const source = (bout.current ??= { before: given(studio.store.work, part, setting.name), timer: 0 });
            clearTimeout(source.timer);
            source.timer = window.setTimeout(take, REST, value, false);
            setDraft({ text: value, over: current });
          }}
          onChange={({ currentTarget }) => {
            take(currentTarget.value, true);
          }}
        />
        {control.choices.length > 1 && (
          <datalist id={`${id}-choices`}>
            {control.choices.map((choice) => (
              <option key={choice} value={choice} />
            ))}
          </datalist>
        )}
        {control.type === "colour" && (
          <input
            type="color"
            aria-label={`Pick the ${setting.name}`}
            value={colour(current)?.slice(0, 7) ?? (setting.name === "paper" ? "#ffffff" : "#000000")}
            onInput={({ currentTarget }) => {
              set(props, currentTarget.value, currentTarget);
            }}
            onChange={() => {
              studio.store.endStep();
            }}
          />
        )}
        {control.type === "seed" && (
          <button
            type="button"
            onClick={() => {
              set(props, String(Math.floor(number(current) ?? 0) + 1));
            }}
          >
            Another
          </button>
        )}
      </span>
      {fault && (
        <MessageLine
          kind="fault"
          text={fault}
          dismiss={() => {
            setDraft(undefined);
          }}
        />
      )}
    </>
  );
}
