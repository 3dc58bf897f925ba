import type { Rect, World } from "lifebits";
import type { Cell } from "./source.ts";

/** No cell lies further than this from the middle of a tube. */
const REACH = 2n ** 63n;

/** The cells that a board or a tube has. The plane has no limits. */
export function limitsOf({ size, edges }: World): Rect | null {
  if (size) return { x: 0n, y: 0n, width: BigInt(size.width), height: BigInt(size.height) };
  const sides = /(\d+)x(\d+)/.exec(edges)?.slice(1) ?? [];
  const [width, height] = sides.map((side) => BigInt(side) || 2n * REACH);
  return width && height ? { x: -width / 2n, y: -height / 2n, width, height } : null;
}

export function isWithin(limits: Rect | null, [column, row]: Cell): boolean {
  if (!limits) return true;
  const { x, y, width, height } = limits;
  return x <= column && column < x + width && y <= row && row < y + height;
}
