// Messages to the user. They show in the open dialog, if there is one, since it covers the page.

import { element, openDialog } from "./dom.ts";
import { messageOf } from "./words.ts";

const notice = element("notice", HTMLElement);

export function notify(text: string, kind: "error" | "news" = "news"): void {
  const target = openDialog()?.querySelector<HTMLElement>(".notice") ?? notice;
  target.textContent = text;
  target.dataset.kind = kind;
  target.scrollIntoView({ block: "nearest" });
}

export function clearNotices(): void {
  for (const target of document.querySelectorAll(".notice")) target.textContent = "";
}

/** Does what the user asked for. Its failure, if it fails, replaces any earlier message. */
export async function attempt(action: () => unknown): Promise<void> {
  clearNotices();
  try {
    await action();
  } catch (error) {
    notify(messageOf(error), "error");
  }
}

/** Says what is going on, if `work` takes long enough to notice. */
export function patiently<T>(text: string, work: Promise<T>): Promise<T> {
  // A message that is already there matters more.
  const slow = setTimeout(() => notice.textContent || notify(text), 300);
  return work.finally(() => {
    clearTimeout(slow);
    for (const target of document.querySelectorAll(".notice")) {
      if (target.textContent === text) target.textContent = "";
    }
  });
}
