// A stored drawing changes only by an edit of that drawing, at its own generation. Such an edit
// makes a run in the same slot, and any other makes one in a new slot.

import type { World } from "lifebits";
import { apply, type Edit, SMALL_POPULATION, type Source, sourceOf, worldFrom } from "./source.ts";
import { type Facts, type Slot, type Stored, slotOf, unique } from "./store.ts";
import { type Summary, summaryOf } from "./summary.ts";
import type { Progress } from "./ticket.ts";

/** A large world takes long to write, so up to this many edits are stored as a list instead. */
const MOST_EDITS = 500;

/** All the runs since a pattern was opened share one of these. */
interface Pattern {
  name: string;
}

function patternOf(world: World, source: Source): Pattern {
  return { name: world.comments.find(({ kind }) => kind === "name")?.text || source.name };
}

/** A world as it was opened or last edited, and what it has become since. */
export class Run {
  /** It is `start` itself until the first step, which spares a copy. */
  #world: World;
  #version = unique();
  #summary: Summary | undefined;

  /** `source` always gives `start` again. */
  private constructor(
    readonly pattern: Pattern,
    public slot: Slot,
    readonly start: World,
    public source: Source,
    readonly isEdited: boolean,
  ) {
    this.#world = start;
  }

  static of(source: Source): Run {
    const world = worldFrom(source);
    return new Run(patternOf(world, source), { id: unique() }, world, source, false).#summarised();
  }

  static stored({ entry, source }: Stored, progress: Progress): Run {
    const [world, slot] = [worldFrom(source, progress), slotOf({ entry, source })];
    const run = new Run(patternOf(world, source), slot, world, source, entry.isEdited);
    run.#version = entry.version;
    // It need never be stepped to its edits again.
    if (source.edits?.some((edit) => "generation" in edit)) run.#flatten();
    return run.#summarised();
  }

  get name(): string {
    return this.slot.title ?? this.pattern.name;
  }

  get facts(): Facts {
    const { pattern, isEdited, source } = this;
    const isLinked = source.link !== undefined;
    return { ...this.#summary, name: pattern.name, version: this.#version, isEdited, isLinked };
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

  newSlot(): Slot {
    return { id: unique(), title: this.slot.title };
  }

  /**
   * A run with this edit of the present world. Cells belong to a generation, so it starts there. A
   * rule does not, so then it still starts where this one does.
   */
  edited(edit: Edit): Run {
    const { pattern, start, world } = this;
    const [isLater, isRule] = [world.generation !== start.generation, "rule" in edit];
    const startsLater = isLater && !isRule;
    const source = startsLater ? sourceOf(pattern.name, world) : this.source;
    const slot = isLater ? this.newSlot() : this.slot;
    const next = new Run(pattern, slot, (startsLater ? world : start).clone(), source, true);
    try {
      next.amend(edit);
      if (isLater && isRule) {
        next.#world = world.clone();
        apply(edit, next.#world);
      }
    } catch (error) {
      next.free();
      throw error;
    }
    return next;
  }

  /** Edits `start` in place. */
  amend(edit: Edit): void {
    apply(edit, this.start);
    const edits = [...(this.source.edits ?? []), edit];
    this.source = { ...this.source, link: undefined, edits };
    this.#version = unique();
    const isSmall = this.start.population <= SMALL_POPULATION;
    if (isSmall || edits.length > MOST_EDITS) this.#flatten();
    // One stroke hardly shows in a large world's thumbnail, which is slow to draw.
    if (isSmall || !this.#summary) this.#summarised();
    else this.#summary.population = this.start.population;
  }

  rewind(): void {
    if (this.hasMoved) this.#world.free();
    this.#world = this.start;
  }

  free(): void {
    this.rewind();
    this.start.free();
  }

  #summarised(): Run {
    this.#summary = summaryOf(this.start);
    return this;
  }

  /** Replaces the source with one that has no edits to play again. */
  #flatten(): void {
    try {
      this.source = sourceOf(this.pattern.name, this.start);
    } catch {
      // There is no memory to write it, and the edits give the same world.
    }
  }
}
