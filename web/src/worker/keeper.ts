import type { Run } from "./run.ts";
import { SMALL_POPULATION } from "./source.ts";
import { type Slot, write } from "./store.ts";

/** A large world takes long to write, so that waits until the edits have paused for this long. */
const LARGE_DELAY_MS = 1000;

/**
 * Stores each change at once. For a large world that is at first only a list of edits to its last
 * source, which a later visit can play again.
 */
export class Keeper {
  /** Only the newest run of each pattern need be written. */
  readonly #waiting = new Map<Slot, () => Promise<void>>();
  #writing: Promise<void> = Promise.resolve();
  #large: { run: Run; timer: ReturnType<typeof setTimeout> } | undefined;

  /** Settles once all that it was given is stored, and rejects if the last of that could not be. */
  get done(): Promise<void> {
    return this.#writing;
  }

  keep(run: Run): void {
    clearTimeout(this.#large?.timer);
    if (this.#large && this.#large.run.slot !== run.slot) this.#flatten(this.#large.run);
    this.#large = undefined;
    if (run.source.edits) {
      if (run.start.population <= SMALL_POPULATION) run.flatten();
      else this.#large = { run, timer: setTimeout(() => this.#flatten(run), LARGE_DELAY_MS) };
    }
    this.#write(run);
  }

  /** Drops any later write of this pattern, which would bring it back. */
  forget(id: string): void {
    if (this.#large?.run.slot.id !== id) return;
    clearTimeout(this.#large.timer);
    this.#large = undefined;
  }

  #flatten(run: Run): void {
    this.#large = undefined;
    run.flatten();
    this.#write(run);
  }

  #write({ slot, version, name, isEdited, source, start }: Run): void {
    const { population } = start;
    const facts = { version, name, population, isEdited, isLinked: source.link !== undefined };
    const isQueued = this.#waiting.has(slot);
    this.#waiting.set(slot, () => write(slot, facts, source));
    if (isQueued) return;
    const next = async (): Promise<void> => {
      const newest = this.#waiting.get(slot);
      this.#waiting.delete(slot);
      await newest?.();
    };
    this.#writing = this.#writing.then(next, next);
    // A failure is for whoever awaits `done`, which may be later.
    this.#writing.catch(() => {});
  }
}
