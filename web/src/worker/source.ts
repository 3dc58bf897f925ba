import { type Edges, World } from "lifebits/separate";
import { type Progress, REPORT_MS } from "./ticket.ts";

/** What a world is made from. It is plain data, so it can be sent and stored. */
export type Source = ({ file: string | Uint8Array } | { soup: Soup }) & {
  name: string;
  /** The fragment of the address that it came in, if it is just as it came. */
  link?: string | undefined;
  /** What was done to the file or the soup. Only earlier releases stored a generation to step to. */
  edits?: (Edit & { generation?: bigint })[];
};

export interface Soup {
  width: number;
  height: number;
  density: number;
  seed: number;
  edges: Edges;
  rule: string;
}

export type Cell = readonly [x: bigint, y: bigint];

export type Edit = { rule: string } | { cells: Cell[]; alive: boolean };

/** Up to this population, a world is written in a few milliseconds. */
export const SMALL_POPULATION = 20_000n;

export function apply(edit: Edit, world: World): void {
  if ("rule" in edit) world.rule = edit.rule;
  else for (const cell of edit.cells) world.set(...cell, edit.alive);
}

export function worldFrom(source: Source, progress?: Progress): World {
  const world =
    "file" in source
      ? World.parse(source.file)
      : World.soup(source.soup.width, source.soup.height, source.soup);
  const { edits = [] } = source;
  const first = world.generation;
  const last = edits.findLast((edit) => edit.generation)?.generation ?? first;
  try {
    for (const { generation = first, ...edit } of edits) {
      while (world.generation < generation) {
        world.step(generation - world.generation, { timeLimit: REPORT_MS });
        progress?.(Number(world.generation - first) / Number(last - first));
      }
      apply(edit, world);
    }
  } catch (error) {
    world.free();
    throw error;
  }
  return world;
}

/** A source that gives this world again, in whichever format is compact for it. */
export function sourceOf(name: string, world: World): Source {
  const format = world.population <= SMALL_POPULATION ? "rle" : world.wholeFormat;
  return { name, file: world.write(format) };
}
