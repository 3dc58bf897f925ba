import { transfer } from "comlink";
import type { Comment, Edges, Rect, Size } from "lifebits";
import { messageOf } from "../words.ts";
import { benchmark } from "./benchmark.ts";
import { History } from "./history.ts";
import { Keeper } from "./keeper.ts";
import { isWithin, limitsOf } from "./limits.ts";
import { migrate } from "./migration.ts";
import { checkGenerations, Pace } from "./pace.ts";
import { drawPicture, type Picture, type View } from "./picture.ts";
import { Run } from "./run.ts";
import { centreOf, liveCellNear } from "./search.ts";
import { type Cell, SMALL_POPULATION, type Source } from "./source.ts";
import { type Entry, entries, listedEntries, read, remove, rename } from "./store.ts";
import { type Progress, whileGood } from "./ticket.ts";

/** A frame steps for this long, or for as long as the last one took to draw if that is longer. */
const STEP_MS = 12;

/** What to keep in sight: the whole of `area`, or the bulk of the live cells. */
export type Subject = "all" | "core";

/** Where the present pattern is stored, and the link that it came in, unless it was edited. */
export interface Place {
  id: string;
  link: string | undefined;
}

export interface Status {
  name: string;
  generation: bigint;
  population: bigint;
  rule: string;
  states: number;
  edges: Edges;
  size: Size | null;
  /** The cells that a board or a tube has. */
  limits: Rect | null;
  /** The whole of a board, or the plane's live cells. */
  area: Rect;
  isEdited: boolean;
  canUndo: boolean;
  canRedo: boolean;
}

export interface Frame {
  status: Status;
  picture: Picture | null;
  /** The subject that was asked for, and its cells. */
  following: Subject | null;
  subject: Rect;
  /** Why stepping has stopped. */
  problem: string | undefined;
}

/** All that the page can ask of the worker. A call that throws has changed nothing. */
export class Session {
  readonly #keeper = new Keeper();
  #history: History | undefined;
  #pace: Pace | undefined;
  #drawMs = 0;
  /** The stroke that made the present run, and may carry on changing it. */
  #stroke: number | undefined;

  get #run(): Run {
    if (!this.#history) throw new Error("no pattern is open");
    return this.#history.present;
  }

  migrate(): Promise<void> {
    return migrate();
  }

  /** Opens the stored pattern with this id, or else the last that was no link, if there is one. */
  async restore(id: string | undefined, ticket: string, report: Progress): Promise<boolean> {
    const all = await entries();
    const entry = all.find((it) => it.id === id) ?? all.find((it) => !it.isLinked);
    if (entry) await this.reopen(entry.id, ticket, report);
    return entry !== undefined;
  }

  /** Opens a pattern and returns its warnings. */
  open(source: Source): string[] {
    this.#begin(Run.of(source));
    return this.#run.start.warnings;
  }

  /** As `open`, for a stored pattern. */
  async reopen(id: string, ticket: string, report: Progress): Promise<string[]> {
    await this.#keeper.idle;
    const stored = await read(id);
    if (!stored) throw new Error("it is no longer stored");
    this.#begin(Run.stored(stored, whileGood(ticket, report)));
    return this.#run.start.warnings;
  }

  async entry(id: string): Promise<Entry | undefined> {
    await this.#keeper.idle;
    return (await entries()).find((it) => it.id === id);
  }

  async recent(): Promise<Entry[]> {
    await this.#keeper.idle;
    return listedEntries();
  }

  /** Without a title, it has its own name again. */
  async rename(id: string, title: string | undefined): Promise<void> {
    await rename(id, title);
    for (const { slot } of this.#history?.runs ?? []) if (slot.id === id) slot.title = title;
  }

  remove(id: string): Promise<void> {
    return remove(id);
  }

  /** Settles once every change so far is stored. */
  stored(): Promise<void> {
    return this.#keeper.done;
  }

  place(): Place {
    return { id: this.#run.slot.id, link: this.#run.source.link };
  }

  status(): Status {
    const { name, world, isEdited } = this.#run;
    const { generation, population, rule, states, edges, size } = world;
    const limits = limitsOf(world);
    const area = (size ? limits : world.bounds) ?? { x: 0n, y: 0n, width: 1n, height: 1n };
    const shape = { edges, size, limits, area };
    const [canUndo, canRedo] = [!!this.#history?.canUndo, !!this.#history?.canRedo];
    return { name, generation, population, rule, states, ...shape, isEdited, canUndo, canRedo };
  }

  core(): Rect {
    return this.#run.world.core();
  }

  liveCellNear(place: Cell | "core"): Cell | undefined {
    const { world } = this.#run;
    return liveCellNear(world, place === "core" ? centreOf(world.core()) : place);
  }

  /** Steps at 2^`exponent` generations a second, unless that is `null`, and draws. */
  frame(view: View, exponent: number | null, following: Subject | null): Frame {
    this.#pace = exponent === null ? undefined : (this.#pace ?? new Pace());
    let problem: string | undefined;
    try {
      this.#pace?.advance(this.#run.moving(), exponent ?? 0, Math.max(STEP_MS, this.#drawMs));
    } catch (error) {
      problem = messageOf(error);
    }
    const began = performance.now();
    const status = this.status();
    const picture = drawPicture(this.#run.world, status.area, view);
    const subject = following === "core" ? this.core() : status.area;
    this.#drawMs = performance.now() - began;
    const frame = { status, picture, following, subject, problem };
    return transfer(frame, picture ? [picture.image.data.buffer] : []);
  }

  step(): void {
    checkGenerations(this.#run.world);
    this.#run.moving().step();
  }

  rewind(): Status {
    this.#run.rewind();
    this.#pace = undefined;
    return this.status();
  }

  /** Sets those of `cells` that lie in the world. Calls for one `stroke` are undone together. */
  paint(stroke: number, cells: Cell[], alive: boolean): void {
    const { world, hasMoved } = this.#run;
    const [limits, state] = [limitsOf(world), Number(alive)];
    const changed = cells.filter((it) => isWithin(limits, it) && world.state(...it) !== state);
    if (changed.length === 0) return;
    if (stroke === this.#stroke && !hasMoved) {
      this.#run.amend({ cells: changed, alive });
      this.#keeper.keep(this.#run);
    } else {
      this.#begin(this.#run.edited({ cells: changed, alive }));
    }
    this.#stroke = stroke;
  }

  /** Ends a stroke that stayed on one cell. Unless it has drawn that already, the cell flips. */
  tap(stroke: number, cell: Cell): void {
    if (stroke !== this.#stroke) this.paint(stroke, [cell], this.#run.world.state(...cell) !== 1);
  }

  /** Setting the rule that it already has is no edit. */
  setRule(rule: string): void {
    const next = this.#run.edited({ rule });
    if (next.world.rule === this.#run.world.rule) next.free();
    else this.#begin(next);
  }

  /** Undoes or redoes, and tells whether that led to another pattern than an edit of this one. */
  travel(direction: "undo" | "redo"): boolean {
    const { pattern } = this.#run;
    this.#history?.[direction]();
    this.#settle();
    return pattern !== this.#run.pattern;
  }

  comments(): Comment[] {
    return this.#run.world.comments;
  }

  losses(format: "rle" | "mc"): string[] {
    return this.#run.world.losses(format);
  }

  /** It reports the bytes that it has written. */
  file(format: "rle" | "mc", ticket: string, report: Progress): Blob {
    const progress = whileGood(ticket, report);
    const pieces: Uint8Array<ArrayBuffer>[] = [];
    let bytes = 0;
    this.#run.world.writeTo((piece) => {
      pieces.push(piece);
      bytes += piece.length;
      progress(bytes);
    }, format);
    return new Blob(pieces);
  }

  /** The pattern as RLE, under any name that the user gave it, unless it is large. */
  smallRle(): string | undefined {
    const { world, slot } = this.#run;
    if (world.population > SMALL_POPULATION) return;
    const rle = world.write("rle");
    if (!slot.title) return rle;
    return rle.replace(/^#N .*\n/gm, "").replace(/^(?=x =)/m, () => `#N ${slot.title}\n`);
  }

  benchmark(): number {
    return benchmark();
  }

  #begin(run: Run): void {
    if (this.#history) this.#history.push(run);
    else this.#history = new History(run);
    this.#settle();
  }

  /** Follows every change of the present run. */
  #settle(): void {
    this.#stroke = this.#pace = undefined;
    this.#keeper.keep(this.#run);
  }
}
