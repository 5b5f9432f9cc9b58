/** Finds the parts of a page. */

/** The element with this id, which must be of this kind. */
export function part<T extends Element>(id: string, kind: new () => T): T {
  const element = document.getElementById(id);
  return element instanceof kind ? element : missing(id);
}

/** Reports that a page lacks an element. */
export function missing(id: string): never {
  throw new Error(`the page has no #${id}`);
}
