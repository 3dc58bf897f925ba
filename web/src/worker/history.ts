import type { Run } from "./run.ts";

/** The oldest runs are forgotten past either of these, though the last one never is. */
const MOST_RUNS = 200;
const MOST_BYTES = 256 * 2 ** 20;

/**
 * The present run, and those that undo and redo lead to. Undo never changes a stored drawing that
 * the user has left: it ends at the pattern before this one, as that was left, and it takes back
 * the strokes from before a new slot in a copy.
 */
export class History {
  #past: Run[] = [];
  #future: Run[] = [];
  #present: Run;

  constructor(first: Run) {
    this.#present = first;
  }

  get present(): Run {
    return this.#present;
  }

  get canUndo(): boolean {
    return this.#past.length > 0;
  }

  get canRedo(): boolean {
    return this.#future.length > 0;
  }

  get runs(): Run[] {
    return [...this.#past, this.#present, ...this.#future];
  }

  push(run: Run): void {
    const left = this.#present;
    for (const undone of this.#future.splice(0)) undone.free();
    if (run.pattern !== left.pattern) for (const past of this.#past.splice(0)) past.free();
    if (run.slot !== left.slot) {
      const copy = left.newSlot();
      for (const past of this.#past) if (past.slot === left.slot) past.slot = copy;
    }
    this.#past.push(left);
    this.#present = run;
    const bytes = (): number => this.#past.reduce((sum, past) => sum + past.memoryUsed, 0);
    while (this.#past.length > MOST_RUNS || (this.#past.length > 1 && bytes() > MOST_BYTES)) {
      this.#past.shift()?.free();
    }
  }

  undo(): void {
    this.#move(this.#past, this.#future);
  }

  redo(): void {
    this.#move(this.#future, this.#past);
  }

  #move(from: Run[], to: Run[]): void {
    const run = from.pop();
    if (!run) return;
    to.push(this.#present);
    this.#present = run;
  }
}
