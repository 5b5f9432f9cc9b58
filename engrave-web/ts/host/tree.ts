/** Where an element stands in the page, as it is rendered: through slots and shadow roots. */

/** What takes the hover and the focus for everything within it. */
const CONTROLS = "a[href],button,summary,[role=button],[role=link]";

/** The element, and then each one that it is rendered within. */
export function lineage(element: Element): Element[] {
  const parent =
    element.assignedSlot ?? element.parentElement ?? (element.parentNode as Partial<ShadowRoot> | null)?.host;
  return parent ? [element, ...lineage(parent)] : [element];
}

/** The link or the button that an element is in. */
export function controlOf(element: Element): Element | undefined {
  return lineage(element).find((outer) => outer.matches(CONTROLS));
}

/** The window that shows an element, which is another one once it has been moved into a frame. */
export function windowOf(element: Element): typeof window {
  return element.ownerDocument.defaultView ?? window;
}

/** Whether a sideways drag that starts on an element would scroll something. */
export function scrollsSideways(element: Element): boolean {
  return lineage(element).some((outer) => {
    const { overflowX } = getComputedStyle(outer);
    const scrolls =
      /auto|scroll/.test(overflowX) || (overflowX === "visible" && outer === outer.ownerDocument.scrollingElement);
    return scrolls && outer.scrollWidth > outer.clientWidth + 1;
  });
}
