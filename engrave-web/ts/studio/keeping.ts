/** Keeping the work in the browser and in the address, and taking it up from those. */

import { fromLink, toLink } from "./link.js";
import { sample } from "./opening.js";
import type { Shelf } from "./shelf.js";
import type { Studio } from "./studio.js";
import { describe } from "./wasm.js";
import { BLANK, type Work } from "./work.js";

/** How long the address waits for the work to rest, in milliseconds. Browsers limit how often it may change. */
const REST = 150;
/** Marks an address that the studio wrote itself, which the work that is kept is never older than. */
const OWN = "studio";

let isForgotten = false;
let linking = 0;

/** The work with the address's settings, and what to say of those. */
function linked(work: Work): [Work, string] {
  if (location.hash.length < 2) return [work, ""];
  try {
    const [next, faults] = fromLink(location.hash, work);
    return [next, faults.length > 0 ? `Part of this link was left out: ${faults.join("; ")}.` : ""];
  } catch (cause) {
    return [work, `That did not work: ${describe(cause)}.`];
  }
}

/** The work to start with, and what to say of it. */
export async function recall(shelf: Shelf): Promise<[Work, string]> {
  let said = "";
  const kept = await shelf.recall().catch((cause: unknown) => {
    said = `The work that was kept could not be opened: ${describe(cause)}.`;
    return undefined;
  });
  if (kept && history.state === OWN) return [kept, ""];
  const [work, ofLink] = linked(kept ?? { ...BLANK, photos: [await sample(shelf)] });
  return [work, ofLink || said];
}

/** Keeps each change, and follows a new link. */
export function keep(studio: Studio): void {
  const { store, shelf } = studio;
  let [hasWarned, isCurrent] = [false, true];
  const write = (): void => {
    if (isForgotten) return;
    shelf.keep(store.work).then(
      () => (isCurrent = true),
      () => {
        if (!hasWarned)
          studio.say(
            "This browser has no room to keep your work, or does not allow it. Save the project before you leave.",
          );
        [hasWarned, isCurrent] = [true, false];
        history.replaceState(null, "");
      },
    );
  };
  store.watch(() => {
    write();
    clearTimeout(linking);
    linking = window.setTimeout(() => {
      if (!isForgotten) history.replaceState(isCurrent ? OWN : null, "", `#${toLink(store.work)}`);
    }, REST);
  });
  studio.models.found = write;
  addEventListener("hashchange", () => {
    const [work, said] = linked(store.work);
    if (work !== store.work) store.change(work);
    studio.say(said);
  });
}

/** Removes the work from the browser and from the address, and starts afresh. */
export async function forget({ shelf }: Studio): Promise<undefined> {
  isForgotten = true;
  // Where nothing can be kept, there is nothing to remove.
  await shelf.forget().catch(() => undefined);
  history.replaceState(null, "", location.pathname);
  location.reload();
}
