// The plain entry. It carries the module as text and awaits nothing, so a bundler has no file to
// copy, and can write any format.

import BASE64 from "../wasm/base64.js";
import { start } from "./module.js";

export type { ByteArray, Integer } from "./check.js";
export { type StepOptions, step } from "./step.js";
export type * from "./types.js";
export { World } from "./world.js";

const text = atob(BASE64);
start(new Uint8Array(text.length).map((_, index) => text.charCodeAt(index)));
