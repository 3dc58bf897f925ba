import type { World } from "lifebits";
import { apply, type Edit, type Source, sourceOf, worldFrom } from "./source.ts";
import { type Slot, unique } from "./store.ts";

/** A world as it was opened or last edited, and what it has become since. */
export class Run {
  /** It is `start` itself until the first step, which spares a copy. */
  #world: World;

  /** `source` always gives `start` again. All the runs of one pattern share their `slot`. */
  private constructor(
    readonly name: string,
    readonly slot: Slot,
    readonly start: World,
    public source: Source,
    public isEdited: boolean,
    public version: string,
  ) {
    this.#world = start;
  }

  static of(source: Source, slot: Slot = { id: unique() }, isEdited = false): Run {
    const world = worldFrom(source);
    const title = world.comments.find(({ kind }) => kind === "name")?.text;
    return new Run(
      title || source.name,
      slot,
      world,
      source,
      isEdited,
      slot.seen?.version ?? unique(),
    );
  }

  get world(): World {
    return this.#world;
  }

  get hasMoved(): boolean {
    return this.#world !== this.start;
  }

  get memoryUsed(): number {
    return this.start.memoryUsed + (this.hasMoved ? this.#world.memoryUsed : 0);
  }

  /** The world, in a state to be stepped without changing `start`. */
  moving(): World {
    if (!this.hasMoved) this.#world = this.start.clone();
    return this.#world;
  }

  /** A run that starts from the present world with this edit. */
  edited(edit: Edit): Run {
    const { name, slot, source, version } = this;
    const next = new Run(name, slot, this.#world.clone(), source, true, version);
    try {
      next.amend(edit);
    } catch (error) {
      next.free();
      throw error;
    }
    return next;
  }

  /** Edits `start` in place. */
  amend(edit: Edit): void {
    apply(edit, this.start);
    const edits = [...(this.source.edits ?? []), { ...edit, generation: this.start.generation }];
    this.source = { ...this.source, link: undefined, edits };
    this.version = unique();
  }

  /** Replaces the source with one that has no edits to play again. */
  flatten(): void {
    try {
      this.source = sourceOf(this.name, this.start);
    } catch {
      // There is no memory to write it, and the edits give the same world.
    }
  }

  rewind(): void {
    if (this.hasMoved) this.#world.free();
    this.#world = this.start;
  }

  free(): void {
    this.rewind();
    this.start.free();
  }
}
