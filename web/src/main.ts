// Starts the worker, opens the first pattern, and connects each part of the page to the player.

import { wrap } from "comlink";
import { addressed } from "./address.ts";
import { connectControls } from "./controls.ts";
import { connectDialogs } from "./dialogs.ts";
import { element } from "./dom.ts";
import { ignoreDoubles } from "./doubles.ts";
import { connectKeyboard } from "./keyboard.ts";
import { connectNavigation } from "./navigation.ts";
import { notify, patiently } from "./notice.ts";
import { connectOpening } from "./open.ts";
import { FIRST_PATTERN } from "./patterns.ts";
import { Player } from "./player.ts";
import { connectPointer } from "./pointer.ts";
import { connectRecent } from "./recent.ts";
import { cancellably } from "./replay.ts";
import { connectSaving } from "./save.ts";
import { Screen } from "./screen.ts";
import { prefersDark } from "./theme.ts";
import { messageOf } from "./words.ts";
import type { Start } from "./worker/main.ts";

function report(what: string): (error: unknown) => undefined {
  return (error) => void notify(`${what}: ${messageOf(error)}`, "error");
}

function followDisplay(player: Player): void {
  const resize = (): void => {
    player.screen.resize();
    const { framing } = player;
    if (framing.following) void framing.fit(framing.following);
    else player.refresh();
    player.screen.paint();
  };
  // A move to a screen of another density need not change the window's size.
  const watchDensity = (): void => {
    const onChange = (): void => {
      resize();
      watchDensity();
    };
    const density = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    density.addEventListener("change", onChange, { once: true });
  };
  watchDensity();
  const observer = new ResizeObserver(resize);
  const { canvas, top, bottom } = player.screen;
  for (const part of [canvas, top, bottom]) observer.observe(part);
  prefersDark.addEventListener("change", () => player.refresh());
}

function guardLeaving(player: Player): void {
  // A phone may close a hidden page without a word.
  document.addEventListener("visibilitychange", () => player.keepView());
  addEventListener("pagehide", () => player.keepView());
  addEventListener("beforeunload", (event) => player.isStoring && event.preventDefault());
}

async function main(): Promise<void> {
  const worker = new Worker(new URL("./worker/main.ts", import.meta.url), { type: "module" });
  worker.addEventListener("error", () => notify("The page's worker did not load.", "error"));
  const session = await wrap<Start>(worker)();
  const { id } = addressed();
  await session.migrate().catch(report("Patterns from an earlier version cannot be listed yet"));
  const restoring = cancellably((ticket, report) => session.restore(id, ticket, report));
  const isRestored = await patiently("Opening the last pattern…", restoring).catch(
    report("The last pattern was not restored"),
  );
  if (!isRestored) await session.open(FIRST_PATTERN);

  const canvas = element("cells", HTMLCanvasElement);
  const screen = new Screen(canvas, element("top", HTMLElement), element("dock", HTMLElement));
  const player = new Player(session, screen, await session.status(), await session.place());
  ignoreDoubles(canvas);
  connectControls(player);
  connectPointer(player);
  connectKeyboard(player);
  connectDialogs(player);
  connectOpening(player);
  connectRecent(player);
  connectSaving(player);

  await player.arrive(true);
  if (!isRestored) {
    // A calm start. Following the gliders would soon shrink the gun to a speck.
    player.framing.following = null;
    player.changeSpeed(-1);
  }
  followDisplay(player);
  guardLeaving(player);
  await connectNavigation(player, id);
  document.body.inert = false;
}

main().catch((error) => {
  document.body.inert = false;
  report("lifebits cannot start")(error);
});
