/** The panel of steps. It stands beside the easel, and on a phone it is a drawer that slides up over that. */

import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { type Step, stepsOf } from "../steps.js";
import { DRAWER_STOPS, type Studio } from "../studio.js";
import { titled } from "../wording.js";
import { DownloadBar } from "./download-bar.js";
import { MakeStep } from "./make-step.js";
import { MoreStep } from "./more-step.js";
import { Notices } from "./notices.js";
import { OutputStep } from "./output-step.js";
import { PictureStep } from "./picture-step.js";
import { RetouchStep } from "./retouch-step.js";
import { StyleStep } from "./style-step.js";
import type { Props } from "./widgets.js";
import { DesignStep, WordsStep } from "./words-step.js";

/** How far a finger must go up or down the steps to slide the drawer by one stop, in CSS pixels. */
const SWIPE = 36;

const BODIES: Record<Step, (props: Props) => JSX.Element> = {
  make: MakeStep,
  words: WordsStep,
  design: DesignStep,
  picture: PictureStep,
  style: StyleStep,
  output: OutputStep,
  retouch: RetouchStep,
  more: MoreStep,
};

/** Slides the drawer up by so many stops, or down. */
function slide(studio: Studio, stops: number): void {
  studio.drawer = DRAWER_STOPS[DRAWER_STOPS.indexOf(studio.drawer) + stops] ?? studio.drawer;
  studio.update();
}

function Handle({ studio }: Props): JSX.Element {
  const button = (label: string, stops: number, last: string): JSX.Element => (
    <button
      type="button"
      aria-label={label}
      disabled={studio.drawer === last}
      onClick={() => {
        slide(studio, stops);
      }}
    />
  );
  return (
    <div class="handle">
      {button("Lower the controls", -1, "low")}
      {button("Raise the controls", 1, "full")}
    </div>
  );
}

function Steps({ studio }: Props): JSX.Element {
  const start = useRef<number>(undefined);
  const follow = ({ clientY, pointerType }: PointerEvent): void => {
    const rise = (start.current ?? clientY) - clientY;
    if (pointerType !== "touch" || Math.abs(rise) < SWIPE) return;
    start.current = undefined;
    slide(studio, Math.sign(rise));
  };
  return (
    <nav
      class="steps"
      aria-label="Steps"
      onPointerDown={({ clientY }) => (start.current = clientY)}
      onPointerMove={follow}
    >
      {stepsOf(studio.store.work).map((step) => (
        <button
          key={step}
          type="button"
          aria-current={step === studio.step && "step"}
          onClick={() => (studio.step = step)}
        >
          {titled(step)}
        </button>
      ))}
    </nav>
  );
}

export function Panel({ studio }: Props): JSX.Element {
  const { step } = studio;
  const Body = BODIES[step];
  return (
    <>
      <Handle studio={studio} />
      <Steps studio={studio} />
      <div id="step" key={step}>
        {studio.drawer !== "low" && <Body studio={studio} />}
      </div>
      <Notices studio={studio} />
      <DownloadBar studio={studio} />
    </>
  );
}
