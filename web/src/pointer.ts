// The mouse, the pen and fingers on the canvas.

import type { Point } from "./camera.ts";
import { openDialog } from "./dom.ts";
import { attempt, clearNotices } from "./notice.ts";
import type { Player } from "./player.ts";
import { Stroke } from "./stroke.ts";

/** A finger only sketches until it lifts or is so many CSS pixels away, in case a pinch follows. */
const TOUCH_REACH = 120;
/** A tap may slide this far, perhaps into the next cell. */
const TAP_REACH = 6;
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
  let isSketching = false;
  const showStroke = (): unknown =>
    isSketching ? stroke?.preview() : attempt(() => stroke?.paint());

  canvas.addEventListener("pointerdown", (event) => {
    clearNotices();
    canvas.setPointerCapture(event.pointerId);
    const point = pointOf(event);
    pointers.set(event.pointerId, point);
    const draws = player.tool !== "move" && pointers.size === 1 && event.button === 0;
    stroke?.cancel();
    stroke = draws ? new Stroke(player, point) : undefined;
    isSketching = event.pointerType === "touch";
    showStroke();
  });

  canvas.addEventListener("pointermove", (event) => {
    const [from, to] = [pointers.get(event.pointerId), pointOf(event)];
    if (!from) return;
    const other = [...pointers.values()].find((point) => point !== from);
    pointers.set(event.pointerId, to);
    if (stroke) {
      const reach = distance(stroke.start, to) / devicePixelRatio;
      if (isSketching && reach < TAP_REACH) return;
      isSketching &&= reach < TOUCH_REACH;
      stroke.extend(to);
      showStroke();
    } else if (other) {
      player.framing.pan({ x: (to.x - from.x) / 2, y: (to.y - from.y) / 2 });
      const between = { x: (to.x + other.x) / 2, y: (to.y + other.y) / 2 };
      player.framing.zoom((distance(to, other) + 1) / (distance(from, other) + 1), between);
    } else {
      player.framing.pan({ x: to.x - from.x, y: to.y - from.y });
    }
  });

  canvas.addEventListener("pointerup", () => {
    if (stroke) void attempt(() => stroke?.finish());
  });

  canvas.addEventListener("lostpointercapture", (event) => {
    pointers.delete(event.pointerId);
    stroke?.cancel();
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
