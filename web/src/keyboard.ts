// Shortcuts, and panning and drawing without a pointer.

import { element, openDialog, show } from "./dom.ts";
import { attempt } from "./notice.ts";
import type { Player } from "./player.ts";
import { Stroke } from "./stroke.ts";

/** The id of the control that each key presses. */
const SHORTCUTS: Record<string, string> = {
  " ": "play",
  n: "step",
  r: "rewind",
  "[": "slower",
  "]": "faster",
  "-": "zoom-out",
  "+": "zoom-in",
  "=": "zoom-in",
  f: "fit",
  c: "fit-core",
  m: "move",
  d: "draw",
  e: "erase",
  "?": "show-about",
};

const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [1, 0],
  ArrowRight: [-1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

const BRACKETS: Record<string, string> = { BracketLeft: "[", BracketRight: "]" };

/** These switch something on and off, which would flicker while one is held. */
const SWITCHES = [" ", "Enter"];

/** How far an arrow pans, in CSS pixels. */
const PAN = 64;

/** The character of a key in lower case, or its name. */
function keyOf({ key = "", code }: KeyboardEvent): string {
  if (key.length > 1) return key;
  // A layout with another alphabet has the shortcuts where an American keyboard does.
  const isOtherAlphabet = /(?!\p{Script=Latin})[\p{L}\p{M}]/u.test(key);
  return (isOtherAlphabet ? (BRACKETS[code] ?? code.replace("Key", "")) : key).toLowerCase();
}

export function connectKeyboard(player: Player): void {
  const { canvas, camera } = player.screen;
  const press = (id: string): void => element(id, HTMLElement).click();

  const actionFor = (event: KeyboardEvent): (() => void) | undefined => {
    const { target, shiftKey } = event;
    const key = keyOf(event);
    // Some layouts type brackets with Option or AltGr, which Windows reports as Ctrl and Alt.
    if (event.altKey && key !== "[" && key !== "]") return;
    if ((event.ctrlKey && !event.altKey) || event.metaKey) {
      if (key === "z" || key === "y") return () => press(key === "y" || shiftKey ? "redo" : "undo");
      return;
    }
    // Only Tab gives a control the focus, and then it has its usual keys.
    if (key === " " && target instanceof HTMLButtonElement) return;
    const [id, arrow] = [SHORTCUTS[key], ARROWS[key]];
    if (id) return () => press(id);
    if (target instanceof HTMLInputElement) return;
    const isDrawing = player.tool !== "move" && target === canvas;
    if (arrow) {
      const pixels = isDrawing && !shiftKey ? Math.max(camera.scale, 1) : PAN * devicePixelRatio;
      return () => player.framing.pan({ x: arrow[0] * pixels, y: arrow[1] * pixels });
    }
    if (key !== "Enter" || !isDrawing) return;
    return () => attempt(() => new Stroke(player, camera.middle).finish());
  };

  addEventListener("keydown", (event) => {
    const action = openDialog() ? undefined : actionFor(event);
    if (!action) return;
    event.preventDefault();
    if (event.repeat && SWITCHES.includes(event.key)) return;
    action();
    // Choosing a tool by its key makes ready to draw by keys.
    if (["d", "e"].includes(keyOf(event))) canvas.focus();
  });
  // A press leaves the focus with the cells, so that Space still plays and the arrows still pan.
  for (const control of document.querySelectorAll(".panel :is(button, label)")) {
    control.addEventListener("mousedown", (event) => {
      event.preventDefault();
      canvas.focus();
    });
  }
  connectCursor(player);
}

/** Marks and names the cell that Enter changes, from a key that aims at it until a pointer is used. */
function connectCursor(player: Player): void {
  const { screen } = player;
  let isAiming = false;
  const update = (): void => {
    const hasCursor =
      isAiming && player.tool !== "move" && document.activeElement === screen.canvas;
    const cell = screen.camera.middleCell.join(", ");
    const action = player.tool === "draw" ? "draws or clears" : "erases";
    const hint = `Enter ${action} the cell at ${cell}. Arrows move.`;
    show("hint", hasCursor ? hint : "");
    if (hasCursor === screen.hasCursor) return;
    screen.hasCursor = hasCursor;
    player.refresh();
  };
  addEventListener("keydown", (event) => {
    isAiming ||= event.key in ARROWS || ["Tab", "Enter", "d", "e"].includes(keyOf(event));
    update();
  });
  addEventListener("pointerdown", () => {
    isAiming = false;
    update();
  });
  for (const type of ["focus", "blur"]) screen.canvas.addEventListener(type, update);
  player.addEventListener("change", update);
}
