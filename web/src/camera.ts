import type { Rect } from "lifebits";
import { greatest, least } from "./bigint.ts";
import type { Cell } from "./worker/source.ts";

/** Places are in 2^-16 of a cell. They are BigInts, since a double is too coarse far out. */
const FRACTION_BITS = 16n;
const CELL = 2 ** 16;
const FARTHEST = 1n << (63n + FRACTION_BITS);
const LEAST_ZOOM = 2 ** -58;
/** In CSS pixels for each cell. */
const MOST_ZOOM = 64;
const MOST_FITTED_ZOOM = 20;
/** In CSS pixels: the space around a fitted pattern, and the least that is more than a speck. */
const MARGIN = 12;
const LEAST_SIDE = 8;
/** A pattern that has outgrown the screen is fitted again with room to grow by this factor. */
const GROWING_ROOM = 1.6;
/** One that has shrunk is fitted again once it could be this many times as large. */
const MOST_SLACK = 4;

/** A place or a distance on the screen, in the device's own pixels. */
export interface Point {
  x: number;
  y: number;
}

/** A rectangle of the screen, in the device's own pixels. */
export type Box = Rect<number>;

/** Where a camera looks, in a form that JSON holds. `zoom` is in CSS pixels for each cell. */
export interface Position {
  x: string;
  y: string;
  zoom: number;
}

/** Maps between cells and the device's pixels. */
export class Camera {
  width = 1;
  height = 1;
  /** The part of the screen that no control covers. */
  clear: Box = { x: 0, y: 0, width: 1, height: 1 };
  /** The place in the middle of that part. */
  #x = 0n;
  #y = 0n;
  #zoom = 1;

  /** Pixels for each cell. From 1 up it is whole, so that every cell is sharp and of one size. */
  get scale(): number {
    return this.#zoom >= 1 ? Math.round(this.#zoom) : this.#zoom;
  }

  /** Squares of 2^`shift` cells a side come out a pixel or two wide, so none can be missed. */
  get shift(): number {
    return Math.max(0, Math.ceil(-Math.log2(this.scale)));
  }

  get middle(): Point {
    const { x, y, width, height } = this.clear;
    return { x: Math.round(x + width / 2), y: Math.round(y + height / 2) };
  }

  get middleCell(): Cell {
    return this.cellAt(this.middle);
  }

  /** The part that a fitted pattern fills. */
  get inner(): Box {
    const { x, y, width, height } = this.clear;
    const margin = Math.min(MARGIN * devicePixelRatio, width / 4, height / 4);
    return { x: x + margin, y: y + margin, width: width - 2 * margin, height: height - 2 * margin };
  }

  /** The cells on the screen, and one more on each side. */
  get visible(): Rect {
    return this.#cellsIn({ x: 0, y: 0, width: this.width, height: this.height });
  }

  /** The cells around the middle, which will still show after the zoom is doubled. */
  get central(): Rect {
    const { x, y, width, height } = this.inner;
    const [across, down] = [width / 2, height / 2];
    return this.#cellsIn({ x: x + across / 2, y: y + down / 2, width: across, height: down });
  }

  get position(): Position {
    return { x: String(this.#x), y: String(this.#y), zoom: this.#zoom / devicePixelRatio };
  }

  set position({ x, y, zoom }: Position) {
    [this.#x, this.#y, this.#zoom] = [BigInt(x), BigInt(y), zoom * devicePixelRatio];
  }

  cellAt({ x, y }: Point): [bigint, bigint] {
    return [
      (this.#x + this.#span(x - this.middle.x)) >> FRACTION_BITS,
      (this.#y + this.#span(y - this.middle.y)) >> FRACTION_BITS,
    ];
  }

  /** Where these cells lie on the screen. */
  boxOf({ x, y, width, height }: Rect): Box {
    const pixels = (cell: bigint, middle: bigint): number =>
      (Number((cell << FRACTION_BITS) - middle) / CELL) * this.scale;
    return {
      x: Math.round(this.middle.x + pixels(x, this.#x)),
      y: Math.round(this.middle.y + pixels(y, this.#y)),
      width: Number(width) * this.scale,
      height: Number(height) * this.scale,
    };
  }

  /** Moves the cells this far across the screen. */
  pan({ x, y }: Point): void {
    const limit = (place: bigint): bigint => least(greatest(place, -FARTHEST), FARTHEST);
    this.#x = limit(this.#x - this.#span(x));
    this.#y = limit(this.#y - this.#span(y));
  }

  /** Zooms so that the cell under `anchor` stays there. */
  zoom(factor: number, anchor: Point): void {
    const offset = { x: anchor.x - this.middle.x, y: anchor.y - this.middle.y };
    this.pan({ x: -offset.x, y: -offset.y });
    this.#zoom = Math.min(Math.max(this.#zoom * factor, LEAST_ZOOM), MOST_ZOOM * devicePixelRatio);
    this.pan(offset);
  }

  centreOn([x, y]: Cell): void {
    this.#centre({ x, y, width: 1n, height: 1n });
  }

  /** Puts `area` in the middle, with room to grow by the factor `room`. */
  fit(area: Rect, room = 1): void {
    this.#zoom = this.#zoomFor(area, room);
    this.#centre(area);
  }

  /** Fits `area` again if it has reached a control or an edge, or shrunk. Tells whether it did. */
  follow(area: Rect): boolean {
    const [{ x, y, width, height }, { clear }] = [this.boxOf(area), this];
    const isInside =
      x >= clear.x &&
      y >= clear.y &&
      x + width <= clear.x + clear.width &&
      y + height <= clear.y + clear.height;
    if (isInside && this.#zoomFor(area, 1) < MOST_SLACK * this.#zoom) return false;
    const before = JSON.stringify(this.position);
    this.fit(area, GROWING_ROOM);
    return JSON.stringify(this.position) !== before;
  }

  /** Whether more than a speck of `area` is on the screen. */
  shows(area: Rect): boolean {
    const { x, y, width, height } = this.boxOf(area);
    const overlaps = x < this.width && y < this.height && x + width > 0 && y + height > 0;
    return overlaps && Math.max(width, height) >= LEAST_SIDE * devicePixelRatio;
  }

  #zoomFor(area: Rect, room: number): number {
    const { width, height } = this.inner;
    const fitting = Math.min(width / Number(area.width), height / Number(area.height));
    const zoom = Math.min(fitting / room, MOST_FITTED_ZOOM * devicePixelRatio);
    return zoom >= 1 ? Math.floor(zoom) : Math.max(zoom, LEAST_ZOOM);
  }

  #centre(area: Rect): void {
    this.#x = (2n * area.x + area.width) << (FRACTION_BITS - 1n);
    this.#y = (2n * area.y + area.height) << (FRACTION_BITS - 1n);
  }

  #cellsIn({ x, y, width, height }: Box): Rect {
    const [left, top] = this.cellAt({ x, y });
    const [right, bottom] = this.cellAt({ x: x + width, y: y + height });
    return { x: left - 1n, y: top - 1n, width: right - left + 3n, height: bottom - top + 3n };
  }

  #span(pixels: number): bigint {
    return BigInt(Math.round((pixels / this.scale) * CELL));
  }
}
