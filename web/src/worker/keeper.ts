import type { Run } from "./run.ts";
import { type Slot, write } from "./store.ts";

/** Stores each change at once, in order. */
export class Keeper {
  /** Only the newest run in each slot need be written. */
  readonly #waiting = new Map<Slot, () => Promise<void>>();
  #writing: Promise<void> = Promise.resolve();

  /** Settles once all that it was given is stored, and rejects if the last of that could not be. */
  get done(): Promise<void> {
    return this.#writing;
  }

  /** As `done`, for those who need not hear of a failure. */
  get idle(): Promise<void> {
    return this.#writing.catch(() => {});
  }

  keep({ slot, facts, source }: Run): void {
    const isQueued = this.#waiting.has(slot);
    this.#waiting.set(slot, () => write(slot, facts, source));
    if (isQueued) return;
    this.#writing = this.idle.then(() => {
      const newest = this.#waiting.get(slot);
      this.#waiting.delete(slot);
      return newest?.();
    });
    // A failure is for whoever awaits `done`, which may be later.
    this.#writing.catch(() => {});
  }
}
