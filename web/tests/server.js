import { fileURLToPath } from "node:url";
import { preview } from "vite";

export const LOOPBACK = { host: "127.0.0.1", port: 0 };

/** Serves the built page on the loopback address, from a folder, as a shared host would. */
export function serve() {
  const root = fileURLToPath(new URL("..", import.meta.url));
  return preview({ root, base: "/life/", logLevel: "silent", preview: LOOPBACK });
}
