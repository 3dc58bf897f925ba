import { step_cells } from "../wasm/lifebits.js";
import * as check from "./check.js";
import { view, withCopy } from "./module.js";
import type { BoardEdges } from "./types.js";

export interface StepOptions {
  /** The default is `B3/S23`. */
  rule?: string | undefined;
  /** The default is `dead`. */
  edges?: BoardEdges | undefined;
}

/**
 * Advances your own cells in place. They are 0 or 1, or the states of a Generations rule, in row
 * order. They may be any number of boards of this size, one after another. If it throws, no cell
 * has changed.
 */
export function step(
  cells: check.ByteArray,
  width: check.Integer,
  height: check.Integer,
  generations: check.Integer = 1,
  options: StepOptions = {},
): void {
  const { rule = "B3/S23", edges = "dead" } = check.record("options", options);
  const work = [
    check.size("width", width),
    check.size("height", height),
    check.count("generations", generations),
    check.text("rule", rule),
    check.text("edges", edges),
  ] as const;
  withCopy(check.byteArray("cells", cells), (bytes) => {
    step_cells(bytes, ...work);
    cells.set(view(bytes));
  });
}
