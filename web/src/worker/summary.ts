import type { Rect, World } from "lifebits";
import { greatest } from "../bigint.ts";
import { drawPicture, INK } from "./picture.ts";

/** A thumbnail has about so many dots a side, or fewer. */
const MOST_DOTS = 48n;

/** The opacity of each dot, in row order. */
export interface Thumbnail {
  width: number;
  dots: Uint8Array;
}

/** What tells stored patterns apart in their list. */
export interface Summary {
  rule: string;
  generation: bigint;
  population: bigint;
  thumbnail: Thumbnail | undefined;
}

export function summaryOf(world: World): Summary {
  const { rule, generation, population } = world;
  return { rule, generation, population, thumbnail: thumbnailOf(world) };
}

function thumbnailOf(world: World): Thumbnail | undefined {
  const side = ({ width, height }: Rect): bigint => greatest(width, height);
  const { bounds } = world;
  if (!bounds) return;
  const cells = side(bounds) <= MOST_DOTS ? bounds : world.core();
  let shift = 0;
  while (side(cells) >> BigInt(shift) > MOST_DOTS) shift++;
  const picture = drawPicture(world, bounds, { cells, shift, colors: INK, speckSide: null });
  if (!picture) return;
  const { width, data } = picture.image;
  return { width, dots: new Uint8Array(data.filter((_, byte) => byte % 4 === 3)) };
}
