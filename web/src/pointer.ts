// The mouse, the pen and fingers on the canvas.

import type { Point } from "./camera.ts";
import { openDialog } from "./dom.ts";
import { attempt, clearNotices } from "./notice.ts";
import type { Player } from "./player.ts";
import { Stroke } from "./stroke.ts";

/** A finger draws only once it has moved so many CSS pixels or lifted, in case a pinch follows. */
const TOUCH_SLACK = 8;
/** The wheel's pixels that double the zoom. A pinch on a touchpad reports far fewer. */
const WHEEL_PER_DOUBLING = 240;
const PINCH_PER_DOUBLING = 70;
const WHEEL_LINE = 32;

function pointOf(event: MouseEvent): Point {
  return { x: event.clientX * devicePixelRatio, y: event.clientY * devicePixelRatio };
}

function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

export function connectPointer(player: Player): void {
  const { canvas } = player.screen;
  const pointers = new Map<number, Point>();
  let stroke: Stroke | undefined;

  canvas.addEventListener("pointerdown", (event) => {
    clearNotices();
    canvas.setPointerCapture(event.pointerId);
    const point = pointOf(event);
    pointers.set(event.pointerId, point);
    const draws = player.tool !== "move" && pointers.size === 1 && event.button === 0;
    stroke = draws ? new Stroke(player, point, player.tool === "draw") : undefined;
    if (stroke && event.pointerType !== "touch") void attempt(() => stroke?.extend(point));
  });

  canvas.addEventListener("pointermove", (event) => {
    const [from, to] = [pointers.get(event.pointerId), pointOf(event)];
    if (!from) return;
    const other = [...pointers.values()].find((point) => point !== from);
    pointers.set(event.pointerId, to);
    if (stroke) {
      const isDrawing =
        stroke.hasBegun || distance(stroke.start, to) > TOUCH_SLACK * devicePixelRatio;
      if (isDrawing) void attempt(() => stroke?.extend(to));
    } else if (other) {
      player.framing.pan({ x: (to.x - from.x) / 2, y: (to.y - from.y) / 2 });
      const between = { x: (to.x + other.x) / 2, y: (to.y + other.y) / 2 };
      player.framing.zoom((distance(to, other) + 1) / (distance(from, other) + 1), between);
    } else {
      player.framing.pan({ x: to.x - from.x, y: to.y - from.y });
    }
  });

  canvas.addEventListener("pointerup", () => {
    if (stroke && !stroke.hasBegun) void attempt(() => stroke?.extend(stroke.start));
  });

  canvas.addEventListener("lostpointercapture", (event) => {
    pointers.delete(event.pointerId);
    stroke = undefined;
  });

  // The right button pans, whatever the tool.
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());

  const onWheel = (event: WheelEvent): void => {
    // A touchpad's pinch comes with Ctrl, and over a panel it would zoom the whole page.
    if (openDialog() || (event.target !== canvas && !event.ctrlKey)) return;
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : WHEEL_LINE);
    const doublings = -pixels / (event.ctrlKey ? PINCH_PER_DOUBLING : WHEEL_PER_DOUBLING);
    player.framing.zoom(2 ** Math.min(Math.max(doublings, -1), 1), pointOf(event));
  };
  addEventListener("wheel", onWheel, { passive: false });
}
