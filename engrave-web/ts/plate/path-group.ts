/** An SVG of filled paths that lies over an element's canvas. */

/** A plate, 400 by 300, in the twentieths that its paths count in. */
const [WIDTH, HEIGHT] = ["8000", "6000"];

function create(name: string, attributes: Record<string, string> = {}): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  return element;
}

/** The twin of `PathGroup` in `src/plate.rs`. */
export class PathGroup {
  readonly svg = create("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, fill: "currentColor" });
  readonly #paths: SVGElement[] = [];

  /** Lays `--engrave-paper` under the paths. */
  withPaper(): this {
    const paper = create("rect", { width: WIDTH, height: HEIGHT });
    paper.style.fill = "var(--engrave-paper,none)";
    this.svg.prepend(paper);
    return this;
  }

  /** Sets a path's data. */
  put(index: number, data: string): void {
    (this.#paths[index] ??= this.svg.appendChild(create("path"))).setAttribute("d", data);
  }

  /** Drops the paths past this many. */
  keep(count: number): void {
    for (const path of this.#paths.splice(count)) path.remove();
  }
}
