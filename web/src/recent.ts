// The list of stored patterns in the Open dialog.

import { button, choice, element } from "./dom.ts";
import { attempt } from "./notice.ts";
import { reopen } from "./open.ts";
import type { Player } from "./player.ts";
import { whole } from "./words.ts";
import type { Entry } from "./worker/store.ts";

export function connectRecent(player: Player): void {
  const list = element("recent", HTMLElement);
  const update = async (): Promise<void> =>
    list.replaceChildren(...(await player.session.recent()).map(item));

  const remove = async ({ id, name, isEdited }: Entry): Promise<void> => {
    if (isEdited && !confirm(`Delete “${name}” for good?`)) return;
    await player.session.remove(id);
    await update();
    list.focus();
  };

  const item = (entry: Entry): HTMLElement => {
    const opener = choice(entry.name, describe(entry));
    opener.addEventListener("click", () => attempt(() => reopen(player, entry)));
    const remover = Object.assign(document.createElement("button"), {
      className: "remove",
      ariaLabel: `Delete ${entry.name}`,
      title: "Delete",
    });
    remover.append(element("bin", HTMLTemplateElement).content.cloneNode(true));
    remover.addEventListener("click", () => attempt(() => remove(entry)));
    const row = document.createElement("li");
    row.append(opener, remover);
    return row;
  };

  button("show-open").addEventListener("click", () => {
    list.replaceChildren();
    void attempt(update);
  });
}

function describe({ isEdited, time, population }: Entry): string {
  const when = new Date(time).toLocaleString("en", {
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
  });
  const cells = population === 1n ? "1 cell" : population && `${whole(population)} cells`;
  return [isEdited && "Edited", cells, when].filter(Boolean).join(" · ");
}
