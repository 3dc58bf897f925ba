// Times the package against the command's `sse2` back end, in alternating rounds.
// usage: node bench.js PATH-OF-THE-COMMAND [ROUNDS]

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { World } from "lifebits";

const [command = "lifebits", rounds = 10] = process.argv.slice(2);
const [SIDE, GENERATIONS] = [1024, 64];
const size = `${SIDE}x${SIDE}`;
const report = (line) => JSON.parse(execFileSync(command, `${line} --json`.split(" ")));

const world = World.soup(SIDE, SIDE, { engine: "dense" });
world.step(GENERATIONS);
assert.equal(Number(world.population), report(`run --soup ${size} -g ${GENERATIONS}`).population);

/** The best of a second's samples, as the command takes it. */
function timePackage() {
  let best = 0;
  for (const end = performance.now() + 1000; performance.now() < end; ) {
    const began = performance.now();
    for (let call = 0; call < 8; call++) world.step(GENERATIONS);
    best = Math.max(best, (8 * GENERATIONS * SIDE * SIDE) / (performance.now() - began) / 1e6);
  }
  return best;
}

let [wasm, native] = [0, 0];
for (let round = 0; round < rounds; round++) {
  wasm = Math.max(wasm, timePackage());
  native = Math.max(native, report(`bench --size ${size} -g ${GENERATIONS} --backend sse2`).gcups);
}
const kilobytes = (name) =>
  Math.ceil(gzipSync(readFileSync(new URL(name, import.meta.url))).length / 1000);
console.log(`package      ${wasm.toFixed(1)} Gcups, ${(wasm / native).toFixed(2)} of native`);
console.log(`native sse2  ${native.toFixed(1)} Gcups`);
console.log(`module       ${kilobytes("wasm/lifebits_bg.wasm")} KB gzipped`);
console.log(`as a script  ${kilobytes("wasm/base64.js")} KB gzipped`);
