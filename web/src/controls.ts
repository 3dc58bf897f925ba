// The buttons and the figures that are always on the screen.

import { button, element, input, show } from "./dom.ts";
import { attempt } from "./notice.ts";
import { MOST_EXPONENT, type Player, type Tool } from "./player.ts";
import { powerOfTwo, rounded, whole } from "./words.ts";

const TOOLS: Tool[] = ["move", "draw", "erase"];

export function connectControls(player: Player): void {
  const actions: Record<string, () => unknown> = {
    rewind: () => player.rewind(),
    play: () => player.play(!player.isPlaying),
    step: () => player.step(),
    slower: () => player.changeSpeed(-1),
    faster: () => player.changeSpeed(1),
    undo: () => player.travel("undo"),
    redo: () => player.travel("redo"),
    "zoom-out": () => player.framing.zoom(1 / 2),
    "zoom-in": () => {
      // Whoever draws may well want an empty place.
      const isDrawing = player.tool !== "move" && player.screen.camera.scale >= 1;
      return isDrawing ? player.framing.zoom(2) : player.framing.zoomToCells();
    },
    fit: () => player.framing.fit("all"),
    "fit-core": () => player.framing.fit("core"),
    find: () => {
      player.screen.canvas.focus();
      // A few cells are lost in the whole of a large board.
      return player.framing.fit(player.status.size ? "core" : "all");
    },
  };
  for (const [id, action] of Object.entries(actions)) {
    button(id).addEventListener("click", () => isEnabled(id) && attempt(action));
  }
  for (const tool of TOOLS) input(tool).addEventListener("click", () => player.choose(tool));
  player.addEventListener("change", () => update(player));
}

// A button that is `disabled` outright would drop the keyboard's focus.
function enable(id: string, isEnabled: boolean): void {
  button(id).ariaDisabled = String(!isEnabled);
}

function isEnabled(id: string): boolean {
  return button(id).ariaDisabled !== "true";
}

function update(player: Player): void {
  const { status, isPlaying, exponent, measuredSpeed, tool } = player;
  const { size, edges } = status;
  const shape = edges.replace("dead", "board").replace("unbounded", "plane");
  show("name", status.name);
  show("world", `${status.rule} · ${size ? `${size.width}×${size.height} ` : ""}${shape}`);
  show("generation", whole(status.generation));
  show("population", whole(status.population));
  show("speed", measuredSpeed ? `${rounded(measuredSpeed)}/s` : isPlaying ? "…" : "paused");
  show("chosen-speed", `${powerOfTwo(exponent)}/s`);

  const hasLife = status.population > 0n;
  const absence = hasLife ? "No live cell is in view." : "There are no live cells.";
  show("absence", player.showsLife ? "" : absence);
  button("find").hidden = player.showsLife || !hasLife;

  button("play").ariaLabel = isPlaying ? "Pause" : "Play";
  button("fit").ariaPressed = String(player.framing.following === "all");
  button("fit-core").ariaPressed = String(player.framing.following === "core");
  enable("slower", exponent > 0);
  enable("faster", exponent < MOST_EXPONENT);
  enable("undo", status.canUndo);
  enable("redo", status.canRedo);
  input(tool).checked = true;

  const canvas = element("cells", HTMLCanvasElement);
  canvas.dataset.tool = tool;
  canvas.ariaBusy = String(player.isBusy);
}
