// An earlier release stored the edits of a large world with their generations, so opening one can
// mean a long run.

import { proxy } from "comlink";
import { element } from "./dom.ts";
import type { Progress } from "./worker/ticket.ts";

/** Opens a stored pattern. If that reports progress, a dialog shows it, and closing that cancels. */
export async function cancellably<T>(
  open: (ticket: string, report: Progress) => Promise<T>,
): Promise<T> {
  const dialog = element("replay", HTMLDialogElement);
  const [ticket, ending] = [URL.createObjectURL(new Blob()), new AbortController()];
  const end = (): void => {
    URL.revokeObjectURL(ticket);
    ending.abort();
  };
  const report = (share: number): void => {
    if (ending.signal.aborted) return;
    element("replayed", HTMLProgressElement).value = share;
    if (dialog.open) return;
    dialog.addEventListener("close", end, { signal: ending.signal });
    dialog.showModal();
  };
  try {
    return await open(ticket, proxy(report));
  } finally {
    end();
    dialog.close();
  }
}
