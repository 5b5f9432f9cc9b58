// What the studio keeps in a browser, and its list of recent works.

import { button, choose, goTo, settled } from "./studio.js";

/** The databases of version 1 and of version 2, each with its store. */
export const VERSION_1 = ["engrave", "studio"];
export const VERSION_2 = ["engrave-works", "works"];

/** The keys of a database. `entries` are added first, and a value that is a buffer is kept as bytes. */
export function stored(page, database = VERSION_2, entries = {}) {
  const values = Object.entries(entries).map(([key, value]) => [key, Buffer.isBuffer(value) ? [...value] : value]);
  return page.evaluate(
    ([[name, storeName], values]) =>
      new Promise((resolve) => {
        const opening = indexedDB.open(name);
        opening.onupgradeneeded = () => opening.result.createObjectStore(storeName);
        opening.onsuccess = ({ target: { result } }) => {
          const store = result.transaction(storeName, "readwrite").objectStore(storeName);
          for (const [key, value] of values)
            store.put(Array.isArray(value) ? Uint8Array.from(value).buffer : value, key);
          const keys = store.getAllKeys();
          store.transaction.oncomplete = () => resolve(keys.result);
        };
      }),
    [database, values],
  );
}

/** Shows the recent works, and gives their entries. */
export async function showRecent(page) {
  await choose(page, "Recent works");
  await page.getByRole("dialog").waitFor();
  return page.getByRole("dialog").getByRole("listitem");
}

export async function closeRecent(page) {
  await button(page, "Close").click();
  await goTo(page, "More");
}

/** The names of the recent works, the latest first. */
export async function recent(page) {
  const names = await (await showRecent(page)).locator(".name").allTextContents();
  await closeRecent(page);
  return names;
}

/** Reopens the recent work that has this text. */
export async function reopen(page, text) {
  await (await showRecent(page)).getByRole("button").filter({ hasText: text }).click();
  await goTo(page, "More");
  await settled(page);
}

/** Presses a button that asks a question, and answers that. */
export async function answer(page, locator, isAgreed) {
  const asked = page.waitForEvent("dialog").then((dialog) => (isAgreed ? dialog.accept() : dialog.dismiss()));
  await Promise.all([asked, locator.click()]);
  await settled(page);
}
