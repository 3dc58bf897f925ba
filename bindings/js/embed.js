// Writes the WebAssembly module again as a script, for the plain entry to import.

import { readFileSync, writeFileSync } from "node:fs";

const base64 = readFileSync("wasm/lifebits_bg.wasm", "base64");
writeFileSync("wasm/base64.js", `export default "${base64}";\n`);
writeFileSync("wasm/base64.d.ts", "declare const base64: string;\nexport default base64;\n");
