import * as wasm from "../wasm/lifebits.js";
import type { ByteArray, Integer } from "./check.js";
import * as check from "./check.js";
import { bytesOf } from "./file.js";
import { consume, view, withCopy } from "./module.js";
import { joined, pipe } from "./output.js";
import { palette } from "./palette.js";
import type {
  Comment,
  DrawOptions,
  Edges,
  Engine,
  Pixels,
  Rect,
  Size,
  SoupOptions,
  TextFormat,
  Viewport,
  WorldOptions,
} from "./types.js";

/** All worlds share the module's 4 GiB. */
const MEMORY_LIMIT = 2 ** 30;

function make(options: WorldOptions, maker: (options: wasm.Options) => wasm.World): wasm.World {
  const { rule, edges, size, engine, memoryLimit } = check.record("options", options);
  const sides = check.optional(check.record, "size", size);
  const checked = new wasm.Options(
    check.optional(check.text, "rule", rule),
    check.optional(check.text, "edges", edges),
    sides && check.size("size.width", sides.width),
    sides && check.size("size.height", sides.height),
    check.optional(check.text, "engine", engine),
    check.size("memoryLimit", memoryLimit ?? MEMORY_LIMIT),
  );
  return consume(checked, maker);
}

/**
 * Cells on a board or on the unbounded plane, with their rule and their generation. A board's
 * top-left cell is (0, 0), and `y` grows downward. Under a Generations rule, a dying cell counts as
 * alive wherever a member does not speak of states.
 *
 * A bad argument or a lack of memory throws an `Error`, and the world stays usable.
 */
export class World {
  #handle: wasm.World | undefined;

  /** Dead cells: on the plane, unless the options give a size. */
  constructor(options?: WorldOptions);
  /** @internal */
  constructor(handle: wasm.World);
  constructor(source: WorldOptions | wasm.World = {}) {
    this.#handle = source instanceof wasm.World ? source : make(source, (chosen) => chosen.empty());
  }

  /** Reads a pattern in any format, which it tells by content. Bytes may be gzipped. */
  static parse(file: string | ByteArray | ArrayBuffer, options: WorldOptions = {}): World {
    const bytes = bytesOf(file);
    return new World(make(options, (chosen) => withCopy(bytes, (copy) => chosen.read(copy))));
  }

  /** Random cells: on a board with dead edges, unless the options say otherwise. */
  static soup(width: Integer, height: Integer, options: SoupOptions = {}): World {
    const { seed = 0, density = 0.5 } = check.record("options", options);
    const soup = [
      ...sizes(width, height),
      check.count("seed", seed),
      check.amount("density", density),
    ] as const;
    return new World(make(options, (chosen) => chosen.soup(...soup)));
  }

  /** A copy of these states, such as 0 and 1, in row order. It is placed as a soup is. */
  static fromCells(
    cells: ByteArray,
    width: Integer,
    height: Integer,
    options: WorldOptions = {},
  ): World {
    const sides = sizes(width, height);
    return withCopy(
      check.byteArray("cells", cells),
      (copy) => new World(make(options, (chosen) => chosen.cells(copy, ...sides))),
    );
  }

  get #world(): wasm.World {
    if (this.#handle) return this.#handle;
    throw new Error("this world has been freed");
  }

  /**
   * Advances by this many generations. With a `timeLimit` in milliseconds, it stops at a whole
   * generation soon after that time. At a limit it throws, and keeps the last generation reached.
   */
  step(generations: Integer = 1, options: { timeLimit?: number } = {}): void {
    const { timeLimit = Infinity } = check.record("options", options);
    this.#world.step(check.count("generations", generations), check.amount("timeLimit", timeLimit));
  }

  /** The file's generation, or 0, plus those stepped since. Setting it changes no cell. */
  get generation(): bigint {
    return this.#world.generation();
  }

  set generation(generation: Integer) {
    this.#world.set_generation(check.count("generation", generation));
  }

  /** The number of live cells. */
  get population(): bigint {
    return this.#world.population();
  }

  /** As in `B3/S23`. Set it to run another rule from now on. */
  get rule(): string {
    return this.#world.rule();
  }

  set rule(rule: string) {
    this.#world.set_rule(check.text("rule", rule));
  }

  /** The number of states that a cell can have, which is 2 but under Generations. */
  get states(): number {
    return this.#world.states();
  }

  get edges(): Edges {
    return this.#world.edges() as Edges;
  }

  /** The engine that is in use now, which `auto` changes as the pattern does. */
  get engine(): Exclude<Engine, "auto"> {
    return this.#world.engine() as Exclude<Engine, "auto">;
  }

  /** The bytes that count toward its memory limit. */
  get memoryUsed(): number {
    return this.#world.memory_used();
  }

  /** A board's size, or `null` on the plane and in a tube. */
  get size(): Size | null {
    const [width, height] = this.#world.size() ?? [];
    return width === undefined || height === undefined ? null : { width, height };
  }

  /** The smallest rectangle that holds every live cell, or `null` if there is none. */
  get bounds(): Rect | null {
    const [x, y, width, height] = this.#world.bounds() ?? [];
    return x === undefined ? null : { x, y, width, height };
  }

  /** The bulk of the live cells with a margin, without strays such as escaping gliders. */
  core(): Rect {
    const [x, y, width, height] = this.#world.core();
    return { x, y, width, height };
  }

  /** The name, author and comment lines of the file that it was read from. */
  get comments(): Comment[] {
    const lines = this.#world.comments();
    return lines.flatMap((text, index) =>
      index % 2 === 0 ? [] : [{ kind: lines[index - 1] as Comment["kind"], text }],
    );
  }

  /** What was odd about the file that it was read from. */
  get warnings(): string[] {
    return this.#world.warnings();
  }

  /** Whether a cell is alive. No cell outside a board is. */
  get(x: Integer, y: Integer): boolean {
    return this.state(x, y) > 0;
  }

  /** 0 for a dead cell, 1 for a live one, and more for one that is dying under Generations. */
  state(x: Integer, y: Integer): number {
    return this.#world.state(...coordinates(x, y));
  }

  /** Makes a cell alive or dead, or gives it a state. */
  set(x: Integer, y: Integer, alive: boolean | number = true): void {
    if (typeof alive !== "boolean" && typeof alive !== "number") {
      throw check.wrongType("alive", "a boolean or a state", alive);
    }
    this.#world.set(...coordinates(x, y), Number(check.byte("a state", Number(alive))));
  }

  /**
   * Copies the whole of a board, or the plane's `bounds`, so that the top-left cell lands on
   * (x, y). Dead cells are copied too. It wraps round a torus, and is clipped at other edges.
   */
  paste(source: World, x: Integer, y: Integer): void {
    if (!(source instanceof World)) throw check.wrongType("source", "a World", source);
    const corner = coordinates(x, y);
    // Rust cannot read and change one world at once.
    if (source === this) consume(this.clone(), (copy) => this.paste(copy, x, y));
    else this.#world.paste(source.#world, ...corner);
  }

  /** Kills every cell. */
  clear(): void {
    this.#world.clear();
  }

  /** A copy of a rectangle's states, in row order. Outside a board, they are 0. */
  window(x: Integer, y: Integer, width: Integer, height: Integer): Uint8Array<ArrayBuffer> {
    const cells = this.#world.window(...coordinates(x, y), ...sizes(width, height));
    return consume(cells, (bytes) => view(bytes).slice());
  }

  /** Draws every pixel of `image`, and returns where it looked. */
  draw(image: Pixels, options: DrawOptions = {}): Viewport {
    const { data, width, height } = check.record("image", image);
    const sides = sizes(width, height);
    if (check.byteArray("image.data", data).length !== 4 * sides[0] * sides[1]) {
      throw new RangeError(`image.data has ${data.length} bytes, not 4 x ${width} x ${height}`);
    }
    const { x, y, scale, colors } = check.record("options", options);
    const [left = 0, top = 0, zoom = 1] =
      (x ?? y ?? scale) === undefined ? this.#world.fit(...sides) : [x, y, scale];
    const at = {
      x: check.corner("x", left),
      y: check.corner("y", top),
      scale: check.amount("scale", zoom),
    };
    const shades = check.optional(palette, "colors", colors);
    const pixels = this.#world.draw(at.x, at.y, ...sides, at.scale, shades);
    consume(pixels, (bytes) => data.set(view(bytes)));
    return at;
  }

  /** What a file in this format would leave out, in a sentence for each thing. */
  losses(format: TextFormat | "pbm" = "rle"): string[] {
    return this.#world.losses(check.text("format", format));
  }

  /** The format that holds all of it, and is the quickest to write and to read. */
  get wholeFormat(): "rle" | "mc" | "pbm" {
    return this.#world.whole_format() as "rle" | "mc" | "pbm";
  }

  /** The world as a file, with its rule, edges, generation and comments, but for its `losses`. */
  write(format?: TextFormat): string;
  write(format: "pbm"): Uint8Array<ArrayBuffer>;
  write(format: TextFormat | "pbm"): string | Uint8Array<ArrayBuffer>;
  write(format: TextFormat | "pbm" = "rle"): string | Uint8Array<ArrayBuffer> {
    const pieces: Uint8Array[] = [];
    this.writeTo((piece) => pieces.push(piece), format);
    const file = joined(pieces);
    return format.toLowerCase() === "pbm" ? file : new TextDecoder().decode(file);
  }

  /**
   * As `write`, but it gives `receive` the file's bytes piece by piece. That may throw to stop it,
   * and must leave this world as it is.
   */
  writeTo(
    receive: (piece: Uint8Array<ArrayBuffer>) => void,
    format: TextFormat | "pbm" = "rle",
  ): void {
    if (typeof receive !== "function") throw check.wrongType("receive", "a function", receive);
    pipe((output) => this.#world.write(check.text("format", format), output), receive);
  }

  /** A copy, with a memory limit of its own. */
  clone(): World {
    return new World(this.#world.try_clone());
  }

  /** Gives back its memory now, without waiting for the garbage collector. */
  free(): void {
    this.#handle?.free();
    this.#handle = undefined;
  }
}

function sizes(width: Integer, height: Integer): [number, number] {
  return [check.size("width", width), check.size("height", height)];
}

function coordinates(x: Integer, y: Integer): [bigint, bigint] {
  return [check.coordinate("x", x), check.coordinate("y", y)];
}
