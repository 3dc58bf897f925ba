/** How often long work reports, and looks whether it is still wanted. */
export const REPORT_MS = 100;

/** Long work calls this with how far it has come. It throws if the work is no longer wanted. */
export type Progress = (done: number) => void;

/**
 * Passes progress on to `report`, for as long as the object URL `ticket` is good. The page revokes
 * that to cancel, since no message reaches a busy worker, and shared memory needs headers that few
 * hosts send.
 */
export function whileGood(ticket: string, report: Progress): Progress {
  let reported = performance.now();
  return (done) => {
    if (performance.now() - reported < REPORT_MS) return;
    const request = new XMLHttpRequest();
    request.open("GET", ticket, false);
    try {
      request.send();
    } catch {
      throw new Error("it was cancelled");
    }
    report(done);
    reported = performance.now();
  };
}
