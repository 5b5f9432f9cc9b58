/** Which part of a picture is seen, and how large. */

/** A left, a top, a width and a height. */
export type Box = readonly [number, number, number, number];
export type Pair = readonly [number, number];

export const MOST_ZOOM = 16;

/** The nearest value in a range. */
export const within = (value: number, least: number, most: number): number => Math.min(Math.max(value, least), most);

/** A picture in a frame. Lengths of the frame are CSS pixels. */
export class View {
  frame: Pair = [1, 1];
  /** The picture's own width and height. */
  size: Pair = [1, 1];
  /** At 1, all of it is seen. */
  zoom = 1;
  /** The place that is in the middle of the frame, in fractions of the picture. */
  #middle: Pair = [0.5, 0.34];

  /** Pixels of the frame to a unit of the picture. */
  get scale(): number {
    return this.zoom * Math.min(this.frame[0] / this.size[0], this.frame[1] / this.size[1]);
  }

  /** Where the picture lies in the frame. It leaves no gap at a side that it could reach. */
  get box(): Box {
    const along = (axis: 0 | 1): Pair => {
      const room = this.frame[axis];
      const length = this.size[axis] * this.scale;
      return [
        length <= room ? (room - length) / 2 : within(room / 2 - this.#middle[axis] * length, room - length, 0),
        length,
      ];
    };
    const [[left, width], [top, height]] = [along(0), along(1)];
    return [left, top, width, height];
  }

  /** A place in the frame, in fractions of the picture. */
  locate([x, y]: Pair): Pair {
    const [left, top, width, height] = this.box;
    return [(x - left) / width, (y - top) / height];
  }

  /** Zooms by a factor, and carries what was at one place of the frame to another. */
  move(factor: number, from: Pair = [this.frame[0] / 2, this.frame[1] / 2], to = from): void {
    const held = this.locate(from);
    this.zoom = within(this.zoom * factor, 1, MOST_ZOOM);
    const middle = (axis: 0 | 1): number =>
      held[axis] + (this.frame[axis] / 2 - to[axis]) / (this.size[axis] * this.scale);
    this.#middle = [middle(0), middle(1)];
  }
}

/** A box that is given in fractions of another. */
export function placed([left, top, width, height]: Box, outer: Box): Box {
  return [outer[0] + left * outer[2], outer[1] + top * outer[3], width * outer[2], height * outer[3]];
}

/** The box round a box that has been mapped. */
export function mapped([left, top, width, height]: Box, map: DOMMatrix): Box {
  const corners = [left, left + width].flatMap((x) => [top, top + height].map((y) => map.transformPoint({ x, y })));
  const { x, y, width: across, height: down } = new DOMQuad(...corners).getBounds();
  return [x, y, across, down];
}

/** The map that takes one box to another. */
export function between(from: Box, to: Box): DOMMatrix {
  return new DOMMatrix()
    .translate(to[0], to[1])
    .scale(to[2] / from[2], to[3] / from[3])
    .translate(-from[0], -from[1]);
}

/** Whether a place lies in a box. */
export function contains([left, top, width, height]: Box, [x, y]: Pair): boolean {
  return x >= left && x <= left + width && y >= top && y <= top + height;
}

/** A place in the frame as fractions of the photo, given the map from those to the frame. */
export function fractions([x, y]: Pair, photo: DOMMatrix): Pair {
  const place = photo.inverse().transformPoint({ x, y });
  return [place.x, place.y];
}

/** All of a photo, in fractions of it. */
export const WHOLE: Box = [0, 0, 1, 1];
