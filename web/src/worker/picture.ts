import type { Color, Rect, World } from "lifebits";
import { greatest, least } from "../bigint.ts";
import { type Speck, specksOf } from "./specks.ts";

/** Colours that leave only a dot without live cells clear. */
export const INK: Color[] = [
  [0, 0, 0, 0],
  [0, 0, 0, 255],
];

/** What the page wants drawn. A dot is a square of 2^`shift` cells a side. */
export interface View {
  cells: Rect;
  shift: number;
  colors: Color[];
  /** Where cells are too small to see: how many dots across a thing must be to catch the eye. */
  speckSide: number | null;
}

/** A pixel for each dot, from the cell (`x`, `y`). The page enlarges it. */
export interface Picture {
  x: bigint;
  y: bigint;
  shift: number;
  image: ImageData;
  specks: Speck[];
}

/** Draws the part of `area` that is in view, if any is. */
export function drawPicture(world: World, area: Rect, view: View): Picture | null {
  const { cells, colors, speckSide } = view;
  const shift = BigInt(view.shift);
  const dotsAlong = (start: "x" | "y", side: "width" | "height"): [bigint, number] => {
    const [areaEnd, viewEnd] = [area[start] + area[side], cells[start] + cells[side]];
    const first = greatest(area[start], cells[start]) >> shift;
    const last = (least(areaEnd, viewEnd) - 1n) >> shift;
    return [first << shift, Number(last - first) + 1];
  };
  const [[x, width], [y, height]] = [dotsAlong("x", "width"), dotsAlong("y", "height")];
  if (width <= 0 || height <= 0) return null;
  const image = new ImageData(width, height);
  world.draw(image, { x, y, scale: 2 ** -view.shift, colors });
  return { x, y, shift: view.shift, image, specks: speckSide ? specksOf(image, speckSide) : [] };
}
