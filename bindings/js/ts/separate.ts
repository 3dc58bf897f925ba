// The entry that loads the module from its own file, which is the smaller download.

import { start } from "./module.js";

export type { ByteArray, Integer } from "./check.js";
export { type StepOptions, step } from "./step.js";
export type * from "./types.js";
export { World } from "./world.js";

interface NodeGlobals {
  process?: { getBuiltinModule?(name: "node:fs"): { readFileSync(url: URL): BufferSource } };
}

async function read(url: URL): Promise<BufferSource> {
  // Node cannot fetch a file. Asking for `fs` without an import keeps it out of bundlers' sight.
  const fs = (globalThis as NodeGlobals).process?.getBuiltinModule?.("node:fs");
  if (fs && url.protocol === "file:") return fs.readFileSync(url);
  const response = await fetch(url);
  if (response.ok) return response.arrayBuffer();
  throw new Error(`cannot load ${url}: the server answered ${response.status}`);
}

// Vite and webpack know this form, and copy the file.
const file = await read(new URL("../wasm/lifebits_bg.wasm", import.meta.url));
start(await WebAssembly.compile(file));
