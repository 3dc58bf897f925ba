// The list of stored patterns in the Open dialog.

import { button, choice, element } from "./dom.ts";
import { attempt } from "./notice.ts";
import { open } from "./open.ts";
import type { Player } from "./player.ts";
import { whole } from "./words.ts";
import type { Entry } from "./worker/store.ts";
import type { Thumbnail } from "./worker/summary.ts";

/** A thumbnail's frame is at least so many dots across, so that one cell does not fill it. */
const LEAST_FRAME = 8;

export function connectRecent(player: Player): void {
  const list = element("recent", HTMLElement);
  const update = async (): Promise<void> => {
    list.replaceChildren(...(await player.session.recent()).map(item));
    element("impermanent", HTMLElement).hidden = await navigator.storage?.persisted();
  };

  const rename = async (entry: Entry): Promise<void> => {
    const title = prompt("Name this pattern", nameOf(entry));
    if (title === null) return;
    await player.rename(entry.id, title.replace(/\s+/g, " ").trim() || undefined);
    await update();
    list.focus();
  };

  const remove = async (entry: Entry): Promise<void> => {
    const isOwn = entry.isEdited || entry.title;
    if (isOwn && !confirm(`Delete “${nameOf(entry)}” for good?`)) return;
    await player.session.remove(entry.id);
    await update();
    list.focus();
  };

  const item = (entry: Entry): HTMLElement => {
    const opener = choice(nameOf(entry), describe(entry));
    opener.append(pictureOf(entry.thumbnail));
    opener.addEventListener("click", () => attempt(() => open(player, entry)));
    const tool = (title: string, icon: string, action: typeof remove): HTMLElement => {
      const made = document.createElement("button");
      Object.assign(made, { className: "tool", title, ariaLabel: `${title} ${nameOf(entry)}` });
      made.append(element(icon, HTMLTemplateElement).content.cloneNode(true));
      made.addEventListener("click", () => attempt(() => action(entry)));
      return made;
    };
    const row = document.createElement("li");
    row.append(opener, tool("Rename", "tag", rename), tool("Delete", "bin", remove));
    return row;
  };

  button("show-open").addEventListener("click", () => {
    list.replaceChildren();
    void attempt(update);
  });
}

function nameOf({ name, title }: Entry): string {
  return title ?? name;
}

function describe({ isEdited, time, population, generation, rule }: Entry): string {
  const when = new Date(time).toLocaleString("en", {
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
  });
  const cells =
    population === 1n ? "1 cell" : population !== undefined && `${whole(population)} cells`;
  const line = (...parts: unknown[]): string => parts.filter(Boolean).join(" · ");
  const start = generation && `generation ${whole(generation)}`;
  return `${line(isEdited && "Edited", cells, start)}\n${line(when, rule)}`;
}

/** It is black, and the style sheet colours it. */
function pictureOf({ width, dots }: Thumbnail = { width: 1, dots: Uint8Array.of(0) }): HTMLElement {
  const image = new ImageData(width, dots.length / width);
  for (const [dot, opacity] of dots.entries()) image.data[4 * dot + 3] = opacity;
  const canvas = document.createElement("canvas");
  const side = Math.max(width, image.height, LEAST_FRAME);
  Object.assign(canvas, { width: side, height: side });
  canvas.getContext("2d")?.putImageData(image, (side - width) >> 1, (side - image.height) >> 1);
  return canvas;
}
