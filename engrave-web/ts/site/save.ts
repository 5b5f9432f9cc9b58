/** Hands a file to the visitor. */

/** How long the browser has to start saving, in milliseconds. */
const KEPT = 60_000;

/** Saves some bytes or text as a download. */
export function save(content: BlobPart, type: string, name: string): void {
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(URL.revokeObjectURL.bind(URL), KEPT, href);
}
