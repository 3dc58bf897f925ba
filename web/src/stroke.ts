import type { Point } from "./camera.ts";
import type { Player } from "./player.ts";
import type { Cell } from "./worker/source.ts";

let strokes = 0;

/** A line that is being drawn or erased. One undo takes all of it back. */
export class Stroke {
  readonly #id = ++strokes;
  readonly #alive: boolean;
  /** The cells that it has passed over and not yet painted. */
  #sketch: Cell[];
  #last: Cell;
  #isTap = true;

  constructor(
    readonly player: Player,
    readonly start: Point,
  ) {
    this.#alive = player.tool === "draw";
    this.#last = player.screen.camera.cellAt(start);
    this.#sketch = [this.#last];
  }

  /** Sketches a line without gaps from where it ended to `point`. */
  extend(point: Point): void {
    const end = this.player.screen.camera.cellAt(point);
    const [x, y] = this.#last;
    const [across, down] = [Number(end[0] - x), Number(end[1] - y)];
    const steps = Math.max(Math.abs(across), Math.abs(down));
    this.#last = end;
    this.#isTap &&= steps === 0;
    if (!this.#canPaint) return;
    const part = (cells: number, step: number): bigint =>
      BigInt(Math.round((cells * step) / steps));
    for (let step = 1; step <= steps; step++) {
      this.#sketch.push([x + part(across, step), y + part(down, step)]);
    }
  }

  /** Marks the sketched cells on the screen, and changes none. */
  preview(): void {
    this.#show(this.#sketch);
  }

  /** Makes the sketched cells part of the world. */
  async paint(): Promise<void> {
    const cells = this.#take();
    if (cells.length === 0) return;
    await this.player.draw((session) => session.paint(this.#id, cells, this.#alive));
  }

  /** As `paint`, but a tap with Draw on a live cell clears that. */
  async finish(): Promise<void> {
    if (!this.#isTap || !this.#alive) return this.paint();
    this.#take();
    await this.player.draw((session) => session.tap(this.#id, this.#last));
  }

  /** Drops the sketched cells. */
  cancel(): void {
    this.#sketch = [];
    this.#show([]);
  }

  get #canPaint(): boolean {
    return this.player.screen.camera.scale >= 1;
  }

  #take(): Cell[] {
    const cells = this.#sketch;
    this.cancel();
    if (this.#canPaint) return cells;
    throw new Error("the cells are smaller than a pixel: zoom in to draw");
  }

  #show(cells: Cell[]): void {
    const { screen } = this.player;
    if (cells.length === 0 && screen.sketch.length === 0) return;
    screen.sketch = cells;
    this.player.refresh();
  }
}
