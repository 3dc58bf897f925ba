import type { Point } from "./camera.ts";
import type { Player } from "./player.ts";
import type { Cell } from "./worker/source.ts";

let strokes = 0;

/** A line that is being drawn or erased. One undo takes all of it back. */
export class Stroke {
  readonly #id = ++strokes;
  #end: Point | undefined;

  constructor(
    readonly player: Player,
    readonly start: Point,
    readonly alive: boolean,
  ) {}

  get hasBegun(): boolean {
    return this.#end !== undefined;
  }

  /** Paints a line without gaps from where it ended to `point`. */
  async extend(point: Point): Promise<void> {
    const { camera } = this.player.screen;
    if (camera.scale < 1) throw new Error("the cells are smaller than a pixel: zoom in to draw");
    const [[x, y], [lastX, lastY]] = [camera.cellAt(this.#end ?? this.start), camera.cellAt(point)];
    this.#end = point;
    const [across, down] = [Number(lastX - x), Number(lastY - y)];
    const steps = Math.max(Math.abs(across), Math.abs(down), 1);
    const part = (cells: number, step: number): bigint =>
      BigInt(Math.round((cells * step) / steps));
    const cells = Array.from(
      { length: steps + 1 },
      (_, step): Cell => [x + part(across, step), y + part(down, step)],
    );
    await this.player.paint(this.#id, cells, this.alive);
  }
}
