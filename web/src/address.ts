// Which pattern a tab shows is in its entry of the browser's history, so a reload and Back find it.
// A link holds a small pattern as RLE in the fragment, which is never sent to the server.

import type { Place } from "./worker/session.ts";
import type { Source } from "./worker/source.ts";

/** Longer links are cut short by mail and chat programs. */
const LONGEST_LINK = 8000;

/** `rle` is missing for a pattern that was too large even to write. */
export function linkTo(rle: string | undefined): string {
  const url = new URL(location.href);
  url.hash = new URLSearchParams({ rle: rle?.replace(/^#C( .*)?\n/gm, "") ?? "" }).toString();
  if (rle && url.href.length <= LONGEST_LINK) return url.href;
  throw new Error("this pattern is too large for a link: save it as a file");
}

/** The pattern in the first link to this page, on any host, that `text` has outside a comment. */
export function linkedPattern(text: string): Source | undefined {
  const found = /^(?![#!][A-Z]? ).*?https?:[^\s#]*(#(?:[^\s<>]*&)?rle=[^\s<>]*)/m.exec(text)?.[1];
  // The page's links end in "!" and a new line. Punctuation after that belongs to the words around.
  const link = found?.replace(/(?<=%21%0A)(%3E|[^\w%&]).*/, "");
  const file = new URLSearchParams(link?.slice(1)).get("rle");
  return file === null ? undefined : { name: "Linked pattern", file, link };
}

/** The stored pattern that the address stands for, and the one that it holds. */
export function addressed(): { id: string | undefined; linked: Source | undefined } {
  return { id: history.state?.id, linked: linkedPattern(location.href) };
}

export function setAddress({ id, link = "" }: Place, how: "pushState" | "replaceState"): void {
  // Browsers limit how often it may be set.
  if (history.state?.id === id && location.hash === link) return;
  history[how]({ id }, "", location.pathname + location.search + link);
}
