import type { Remote } from "comlink";
import type { Rect } from "lifebits";
import type { Camera, Point } from "./camera.ts";
import type { SavedView } from "./views.ts";
import type { Frame, Session, Status, Subject } from "./worker/session.ts";
import type { Cell } from "./worker/source.ts";

function contains({ x, y, width, height }: Rect, [column, row]: Cell): boolean {
  return column >= x && column < x + width && row >= y && row < y + height;
}

/** Points the camera: where the user says, or at the cells. */
export class Framing {
  /** What is kept in sight, until the user pans or zooms. */
  following: Subject | null = null;
  /** The moves that wait for the worker. */
  #moves = 0;
  #lastMove: Promise<unknown> = Promise.resolve();

  constructor(
    readonly camera: Camera,
    readonly session: Remote<Session>,
    readonly owner: { status: Status; refresh(): void },
  ) {}

  get isMoving(): boolean {
    return this.#moves > 0;
  }

  pan(distance: Point): void {
    this.following = null;
    this.camera.pan(distance);
    this.owner.refresh();
  }

  zoom(factor: number, anchor: Point = this.camera.middle): void {
    this.following = null;
    this.camera.zoom(factor, anchor);
    this.owner.refresh();
  }

  /** Zooms in, and turns to live cells if the middle has none. From a far fit, to the core's. */
  zoomToCells(): Promise<void> {
    const { camera } = this;
    const wantsCore = this.following !== null && camera.scale < 1;
    this.zoom(2);
    return this.#move(async () => {
      const cell = await this.session.liveCellNear(wantsCore ? "core" : camera.middleCell);
      if (cell && (wantsCore || !contains(camera.central, cell))) camera.centreOn(cell);
    });
  }

  async fit(subject: Subject): Promise<void> {
    const { camera, session } = this;
    this.following = subject;
    if (subject === "core") return this.#move(async () => camera.fit(await session.core()));
    camera.fit(this.owner.status.area);
    this.owner.refresh();
  }

  /** Keeps the frame's subject in sight, and tells whether that moved the camera. */
  follow({ following, subject }: Frame): boolean {
    return following !== null && following === this.following && this.camera.follow(subject);
  }

  /** Shows a pattern as it was last seen, or else fitted. */
  async restore(view: SavedView | undefined): Promise<void> {
    const { area, generation, isEdited } = this.owner.status;
    this.following = null;
    if (view) this.camera.position = view.position;
    // A view of a later generation may be far from where the pattern starts.
    const isStale = view?.generation !== String(generation) && !this.camera.shows(area);
    if (view && !view.following && !isStale) return;
    await this.fit(view?.following ?? (isEdited ? "core" : "all"));
  }

  /** Each move starts from where the last one left the camera. */
  #move(move: () => Promise<void>): Promise<void> {
    this.#moves++;
    const moved = this.#lastMove.then(move, move).finally(() => {
      this.#moves--;
      this.owner.refresh();
    });
    this.#lastMove = moved;
    this.owner.refresh();
    return moved;
  }
}
