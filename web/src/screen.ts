import type { Rect } from "lifebits";
import { type Box, Camera, type Point } from "./camera.ts";
import { theme } from "./theme.ts";
import type { Picture, View } from "./worker/picture.ts";
import type { Frame } from "./worker/session.ts";
import type { Cell } from "./worker/source.ts";

/** In CSS pixels: the smallest cells that have a grid, a speck's mark, and the least cursor. */
const LEAST_GRID_ZOOM = 7;
const SPECK = 4;
const LEAST_CURSOR = 10;

function contextOf(canvas: HTMLCanvasElement, alpha: boolean): CanvasRenderingContext2D {
  const context = canvas.getContext("2d", { alpha });
  if (context) return context;
  throw new Error("this browser cannot draw on a canvas");
}

function boxOf(element: Element): Box {
  const { x, y, width, height } = element.getBoundingClientRect();
  const ratio = devicePixelRatio;
  return { x: x * ratio, y: y * ratio, width: width * ratio, height: height * ratio };
}

function contains(box: Box, { x, y }: Point): boolean {
  return x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;
}

/**
 * Paints the worker's last picture wherever the camera now puts it, so panning and zooming show at
 * once, however long the next picture takes.
 */
export class Screen {
  readonly camera = new Camera();
  /** Whether to outline the cell in the middle, which the keyboard draws on. */
  hasCursor = false;
  /** Cells that a finger has passed over, and that are not yet edited. */
  sketch: Cell[] = [];
  readonly #context: CanvasRenderingContext2D;
  readonly #dots = contextOf(document.createElement("canvas"), true);
  #picture: Picture | null = null;
  #limits: Rect | null = null;

  /** `top` and `bottom` are the controls that cover the canvas's ends. */
  constructor(
    readonly canvas: HTMLCanvasElement,
    readonly top: Element,
    readonly bottom: Element,
  ) {
    this.#context = contextOf(canvas, false);
    this.resize();
  }

  /** What the worker should draw. */
  get view(): View {
    const { visible, shift, scale } = this.camera;
    // On a dense display, a cell of a whole pixel or two is still too small to see.
    const side = Math.round((2 * SPECK * devicePixelRatio) / Math.max(scale, 1));
    const speckSide = scale < devicePixelRatio ? side : null;
    return { cells: visible, shift, colors: theme().shades, speckSide };
  }

  /** Gives the canvas a pixel for each of the device's, and finds what the controls leave free. */
  resize(): void {
    const { width, height } = this.canvas.getBoundingClientRect();
    this.canvas.width = this.camera.width = Math.round(width * devicePixelRatio);
    this.canvas.height = this.camera.height = Math.round(height * devicePixelRatio);
    const top = this.top.getBoundingClientRect().bottom * devicePixelRatio;
    const bottom = this.bottom.getBoundingClientRect().top * devicePixelRatio;
    const [across, down] = [Math.max(this.camera.width, 1), Math.max(bottom - top, 1)];
    this.camera.clear = { x: 0, y: top, width: across, height: down };
  }

  take({ picture, status }: Pick<Frame, "picture" | "status">): void {
    this.#picture = picture;
    this.#limits = status.limits;
    if (!picture) return;
    const { canvas } = this.#dots;
    const { width, height } = picture.image;
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, { width, height });
    }
    this.#dots.putImageData(picture.image, 0, 0);
  }

  /** Whether the middle of any live dot is on the screen, and under no panel. */
  showsLife(): boolean {
    if (!this.#picture) return false;
    const [{ width, data }, box] = [this.#picture.image, this.#boxOfPicture(this.#picture)];
    const panels = [this.top, this.bottom].flatMap((it) => [...it.querySelectorAll(".panel")]);
    const [whole, covers] = [{ x: 0, y: 0, ...this.#size }, panels.map(boxOf)];
    const [dots, side] = [new Uint32Array(data.buffer), box.width / width];
    for (let dot = 0; dot < dots.length; dot++) {
      if (!dots[dot]) continue;
      const [column, row] = [dot % width, Math.floor(dot / width)];
      const middle = { x: box.x + (column + 0.5) * side, y: box.y + (row + 0.5) * side };
      if (contains(whole, middle) && !covers.some((it) => contains(it, middle))) return true;
    }
    return false;
  }

  paint(): void {
    const { camera } = this;
    const world = this.#onScreen(this.#limits ?? camera.visible);
    if (this.#limits) this.#fill(theme().beyond, { x: 0, y: 0, ...this.#size });
    this.#fill(theme().dead, world);
    const [x, y] = camera.middleCell;
    const cursor = this.hasCursor && camera.boxOf({ x, y, width: 1n, height: 1n });
    if (cursor) this.#paintGuides(cursor);
    if (this.#picture) this.#paintPicture(this.#picture);
    for (const [x, y] of this.sketch) {
      this.#fill(theme().cursor, camera.boxOf({ x, y, width: 1n, height: 1n }));
    }
    if (camera.scale >= LEAST_GRID_ZOOM * devicePixelRatio) this.#paintGrid(world);
    if (this.#limits && world.width > 0 && world.height > 0) this.#paintEdge(world);
    if (cursor) this.#paintCursor(cursor);
  }

  get #size(): { width: number; height: number } {
    return { width: this.camera.width, height: this.camera.height };
  }

  #onScreen(cells: Rect): Box {
    const box = this.camera.boxOf(cells);
    const [x, y] = [Math.max(box.x, 0), Math.max(box.y, 0)];
    const width = Math.max(Math.min(box.x + box.width, this.camera.width) - x, 0);
    const height = Math.max(Math.min(box.y + box.height, this.camera.height) - y, 0);
    return { x, y, width, height };
  }

  #fill(color: string, { x, y, width, height }: Box): void {
    this.#context.fillStyle = color;
    this.#context.fillRect(x, y, width, height);
  }

  #boxOfPicture({ x, y, shift, image }: Picture): Box {
    const cells = (dots: number): bigint => BigInt(dots) << BigInt(shift);
    return this.camera.boxOf({ x, y, width: cells(image.width), height: cells(image.height) });
  }

  #paintPicture(picture: Picture): void {
    const [{ image, specks }, box] = [picture, this.#boxOfPicture(picture)];
    // Smoothing would spread a lone dot too thin to see.
    this.#context.imageSmoothingEnabled = false;
    this.#context.drawImage(this.#dots.canvas, box.x, box.y, box.width, box.height);
    const [dot, side] = [box.width / image.width, Math.round(SPECK * devicePixelRatio)];
    const start = (dots: number): number => Math.round((dots + 0.5) * dot - side / 2);
    for (const [column, row] of specks) {
      const mark = { x: box.x + start(column), y: box.y + start(row), width: side, height: side };
      this.#fill(theme().speck, mark);
    }
  }

  /** Draws over the last pixels of each column and row. */
  #paintGrid(world: Box): void {
    const { scale } = this.camera;
    const line = Math.round(devicePixelRatio);
    const [column, row] = this.camera.cellAt(world);
    const first = this.camera.boxOf({ x: column, y: row, width: 1n, height: 1n });
    for (let x = first.x + scale - line; x < world.x + world.width; x += scale) {
      this.#fill(theme().grid, { ...world, x, width: line });
    }
    for (let y = first.y + scale - line; y < world.y + world.height; y += scale) {
      this.#fill(theme().grid, { ...world, y, height: line });
    }
  }

  /** Draws just outside the board, and so off the screen where that is cut short. */
  #paintEdge({ x, y, width, height }: Box): void {
    const line = Math.round(devicePixelRatio);
    this.#context.strokeStyle = theme().edge;
    this.#context.lineWidth = line;
    const [across, down] = [Math.ceil(width) + line, Math.ceil(height) + line];
    this.#context.strokeRect(x - line / 2, y - line / 2, across, down);
  }

  /** Tints the cursor's row and column, which lead the eye to it. */
  #paintGuides(box: Box): void {
    const band = Math.max(box.width, devicePixelRatio);
    this.#fill(theme().guide, { x: 0, y: box.y, width: this.camera.width, height: band });
    this.#fill(theme().guide, { x: box.x, y: 0, width: band, height: this.camera.height });
  }

  #paintCursor(box: Box): void {
    const line = 3 * devicePixelRatio;
    const side = Math.max(box.width, LEAST_CURSOR * devicePixelRatio) + line;
    const offset = (box.width - side) / 2;
    this.#context.strokeStyle = theme().cursor;
    this.#context.lineWidth = line;
    this.#context.strokeRect(box.x + offset, box.y + offset, side, side);
  }
}
