// Finds live cells to zoom toward.

import type { Rect, World } from "lifebits";
import { greatest } from "../bigint.ts";
import { INK } from "./picture.ts";
import type { Cell } from "./source.ts";

/** Each look is a picture of so many dots a side. */
const DOTS = 64;

export function centreOf({ x, y, width, height }: Rect): Cell {
  return [x + width / 2n, y + height / 2n];
}

/** The live cell that is about the nearest to `centre`, if there is any. */
export function liveCellNear(world: World, centre: Cell): Cell | undefined {
  const { bounds } = world;
  if (!bounds) return;
  const [x, y] = centre;
  const reach = [
    x - bounds.x,
    bounds.x + bounds.width - x,
    y - bounds.y,
    bounds.y + bounds.height - y,
  ];
  const side = 2n * reach.reduce(greatest);
  let shift = 0n;
  while (BigInt(DOTS - 2) << shift < side) shift++;
  // Each look is at the best dot of the last one and its neighbours, sixteen times as close.
  for (let best = centre; ; shift = greatest(shift - 4n, 0n)) {
    best = nearestDot(world, best, shift, centre);
    if (shift === 0n) return best;
  }
}

/** The middle of the live dot around `place` that is nearest to `centre`. */
function nearestDot(world: World, place: Cell, shift: bigint, centre: Cell): Cell {
  const corner = (cell: bigint): bigint => ((cell >> shift) - BigInt(DOTS / 2)) << shift;
  const [x, y] = [corner(place[0]), corner(place[1])];
  const image = new ImageData(DOTS, DOTS);
  world.draw(image, { x, y, scale: 2 ** -Number(shift), colors: INK });
  const middle = (dot: number): bigint => (BigInt(2 * dot + 1) << shift) / 2n;
  let [best, least] = [place, Infinity];
  for (let dot = 0; dot < DOTS * DOTS; dot++) {
    if (!image.data[4 * dot + 3]) continue;
    const cell: Cell = [x + middle(dot % DOTS), y + middle(Math.floor(dot / DOTS))];
    const distance = Math.hypot(Number(cell[0] - centre[0]), Number(cell[1] - centre[1]));
    if (distance < least) [best, least] = [cell, distance];
  }
  return best;
}
