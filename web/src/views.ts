// How each recent pattern was last looked at. This is in `localStorage`, which unlike the patterns'
// store can still be written while the page closes.

import type { Position } from "./camera.ts";
import type { Subject } from "./worker/session.ts";

const KEY = "lifebits-views";
const MOST_VIEWS = 100;

export interface SavedView {
  position: Position;
  following: Subject | null;
  generation: string;
  isPlaying: boolean;
}

function views(): [id: string, view: SavedView][] {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? "[]");
  } catch {
    return [];
  }
}

export function lastView(id: string): SavedView | undefined {
  return new Map(views()).get(id);
}

export function keepView(id: string, view: SavedView): void {
  const others = views().filter(([other]) => other !== id);
  try {
    localStorage.setItem(KEY, JSON.stringify([[id, view], ...others].slice(0, MOST_VIEWS)));
  } catch {
    // Without storage, a pattern is merely fitted to the screen again.
  }
}
