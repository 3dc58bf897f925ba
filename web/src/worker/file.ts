import type { World } from "lifebits";

/** How often a file that is being written reports, and looks whether it is still wanted. */
const REPORT_MS = 100;

/**
 * Writes `world`, for as long as the object URL `ticket` is good. The page revokes that to cancel,
 * since no message reaches a busy worker, and shared memory needs headers that few hosts send.
 */
export function fileOf(
  world: World,
  format: "rle" | "mc",
  ticket: string,
  report: (bytes: number) => void,
): Blob {
  const pieces: Uint8Array<ArrayBuffer>[] = [];
  let [bytes, reported] = [0, performance.now()];
  world.writeTo((piece) => {
    pieces.push(piece);
    bytes += piece.length;
    if (performance.now() - reported < REPORT_MS) return;
    redeem(ticket);
    report(bytes);
    reported = performance.now();
  }, format);
  return new Blob(pieces);
}

/** Throws if the ticket was revoked. */
function redeem(ticket: string): void {
  const request = new XMLHttpRequest();
  request.open("GET", ticket, false);
  request.send();
}
