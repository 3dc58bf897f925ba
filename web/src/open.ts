// Every way to get another pattern: built in, random, blank, stored, from a file, pasted or linked.

import type { Edges } from "lifebits";
import { linkedPattern } from "./address.ts";
import { button, choice, element, input, openDialog } from "./dom.ts";
import { attempt, notify, patiently } from "./notice.ts";
import { PATTERNS } from "./patterns.ts";
import type { Player } from "./player.ts";
import { cancellably } from "./replay.ts";
import { messageOf } from "./words.ts";
import type { Source } from "./worker/source.ts";
import type { Entry } from "./worker/store.ts";

/** In CSS pixels for each cell: the soup that is offered first, and a blank world. */
const SOUP_ZOOM = 3;
const DRAWING_ZOOM = 16;
const TEXT_FIELDS = "textarea, input:not([type=radio])";
/** PBM is the one kind of image that is a pattern. */
const PICTURE = /^image\/(?!x-portable)/;

/** Opens a source or a stored pattern. It runs only if it `plays`. */
export async function open(player: Player, what: Source | Entry, plays = true): Promise<void> {
  const { session, isPlaying } = player;
  const name = ("id" in what && what.title) || what.name;
  player.leave();
  const opening =
    "id" in what
      ? cancellably((ticket, report) => session.reopen(what.id, ticket, report))
      : session.open(what);
  const warnings = await patiently(`Opening ${name}…`, opening).catch((error) => {
    player.play(isPlaying);
    throw new Error(`${name}: ${messageOf(error)}`);
  });
  openDialog()?.close();
  notify(warnings.join("\n"));
  await player.arrive(plays);
}

export function connectOpening(player: Player): void {
  connectPatterns(player);
  connectSoup(player);
  connectFiles(player);
}

function connectPatterns(player: Player): void {
  for (const { description, ...source } of PATTERNS) {
    const opener = choice(source.name, description);
    opener.addEventListener("click", () => attempt(() => open(player, source)));
    element("patterns", HTMLElement).append(opener);
  }
}

function connectSoup(player: Player): void {
  const { width, height } = player.screen.camera.inner;
  const cells = (pixels: number): number =>
    Math.floor(pixels / Math.round(SOUP_ZOOM * devicePixelRatio));
  input("soup-width").valueAsNumber = cells(width);
  input("soup-height").valueAsNumber = cells(height);
  button("show-open").addEventListener("click", () => {
    input("soup-rule").value = player.status.rule;
  });

  element("soup-form", HTMLFormElement).addEventListener("submit", (event) => {
    event.preventDefault();
    const isBlank = event.submitter === button("blank");
    const seed = input("soup-seed");
    const soup = {
      width: input("soup-width").valueAsNumber,
      height: input("soup-height").valueAsNumber,
      density: isBlank ? 0 : input("soup-density").valueAsNumber / 100,
      seed: seed.value ? seed.valueAsNumber : Math.floor(Math.random() * 1e6),
      edges: element("soup-edges", HTMLSelectElement).value as Edges,
      rule: input("soup-rule").value,
    };
    void attempt(async () => {
      await open(player, { name: isBlank ? "Drawing" : `Soup ${soup.seed}`, soup });
      if (!isBlank) return;
      player.choose("draw");
      player.screen.canvas.focus();
      player.framing.zoom(
        Math.max((DRAWING_ZOOM * devicePixelRatio) / player.screen.camera.scale, 1),
      );
    });
  });
}

function connectFiles(player: Player): void {
  // The user's own pattern opens paused, so that it is first seen as it was saved.
  const openPaused = (source: Source): Promise<void> => open(player, source, false);
  const openFile = async (file: File): Promise<void> =>
    openPaused({ name: file.name, file: new Uint8Array(await file.arrayBuffer()) });
  // A pattern may mention a link, so the text counts as one only if it is no pattern itself.
  const openText = (text: string): Promise<void> =>
    openPaused({ name: "Pasted pattern", file: text }).catch((error) => {
      const linked = linkedPattern(text);
      if (!linked) throw error;
      return openPaused(linked);
    });
  const receive = (event: Event, data: DataTransfer | null): void => {
    const text = data?.getData("text/plain");
    // A spreadsheet puts a picture of its cells beside their text.
    const file = [...(data?.files ?? [])].find(({ type }) => !(text && PICTURE.test(type)));
    const isTyping = event.target instanceof Element && event.target.matches(TEXT_FIELDS);
    if (!file && (!text || isTyping)) return;
    event.preventDefault();
    void attempt(() => (file ? openFile(file) : openText(text ?? "")));
  };
  addEventListener("paste", (event) => receive(event, event.clipboardData));
  addEventListener("drop", (event) => receive(event, event.dataTransfer));
  addEventListener("dragover", (event) => event.preventDefault());

  const picker = input("file");
  button("choose-file").addEventListener("click", () => picker.click());
  picker.addEventListener("change", () => {
    const file = picker.files?.[0];
    // Otherwise choosing the same file again would be no change.
    picker.value = "";
    if (file) void attempt(() => openFile(file));
  });
  const box = element("text", HTMLTextAreaElement);
  element("text-form", HTMLFormElement).addEventListener("submit", (event) => {
    event.preventDefault();
    void attempt(async () => {
      await openText(box.value);
      box.value = "";
    });
  });
}
