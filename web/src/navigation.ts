// Keeps the browser's history and the pattern on show in step. Whenever the user comes to another
// stored pattern, that gets a new page, so Back finds every one before it.

import { addressed, setAddress } from "./address.ts";
import { notify } from "./notice.ts";
import { open } from "./open.ts";
import type { Player } from "./player.ts";
import { messageOf } from "./words.ts";

/** `tried` is the stored pattern that the page began with, or failed to. */
export function connectNavigation(player: Player, tried: string | undefined): Promise<void> {
  // Back may be pressed faster than patterns open. Until the page has caught up, what it shows
  // belongs to another page of the history, and must not be written to this one.
  let behind = 0;
  let last = Promise.resolve();
  const follow = (skipped?: string): Promise<void> => {
    behind++;
    last = last.then(async () => {
      try {
        if (behind === 1) await openAddressed(player, skipped);
      } catch (error) {
        notify(messageOf(error), "error");
      }
      if (--behind === 0) setAddress(player.place, "replaceState");
    });
    return last;
  };
  addEventListener("popstate", () => follow());
  player.addEventListener("place", () => {
    if (behind > 0) return;
    setAddress(player.place, addressed().id === player.place.id ? "replaceState" : "pushState");
  });
  return follow(tried);
}

async function openAddressed(player: Player, skipped: string | undefined): Promise<void> {
  const { id, linked } = addressed();
  if (id === player.place.id) return;
  const isWanted = id !== undefined && id !== skipped;
  const entry = isWanted ? await player.session.entry(id).catch(() => undefined) : undefined;
  const pattern = entry ?? linked;
  if (pattern) await open(player, pattern);
  else if (isWanted) throw new Error("that pattern is no longer stored");
}
