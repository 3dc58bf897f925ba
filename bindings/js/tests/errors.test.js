import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { step, World } from "lifebits";

const GLIDER = "x = 3, y = 3\nbo$2bo$3o!";
const image = { width: 1, height: 1, data: new Uint8ClampedArray(4) };

test("a bad number is refused by name, and changes nothing", () => {
  const world = World.parse(GLIDER);
  const before = world.write();
  const calls = {
    generations: [(n) => world.step(n), (n) => step(new Uint8Array(1), 1, 1, n)],
    generation: [(n) => Object.assign(world, { generation: n })],
    width: [(n) => World.soup(n, 1), (n) => world.window(0, 0, n, 1)],
    height: [(n) => step(new Uint8Array(1), 1, n), (n) => World.fromCells(image.data, 1, n)],
    "size.width": [(n) => new World({ size: { width: n, height: 1 } })],
    seed: [(n) => World.soup(1, 1, { seed: n })],
    memoryLimit: [(n) => new World({ memoryLimit: n })],
    x: [(n) => world.set(n, 0), (n) => world.draw(image, { x: n })],
    y: [(n) => world.get(0, n), (n) => world.paste(world, 0, n)],
  };
  for (const [name, functions] of Object.entries(calls)) {
    const negative = name.length > 1 ? [-1, -1n] : [-1e40];
    for (const value of [...negative, 1.5, NaN, Infinity, 1e40, 2n ** 101n, "3", {}, true]) {
      const message = new RegExp(`^${name} must be a whole number from `);
      for (const call of functions) assert.throws(() => call(value), { message });
    }
  }
  assert.throws(() => world.step(2 ** 64), RangeError);
  assert.throws(() => World.soup(2 ** 32 + 8, 1), RangeError);
  assert.equal(world.write(), before);
});

test("other bad arguments get a message that names the cause", () => {
  const world = World.soup(8, 8);
  const before = world.write();
  const cells = Uint8Array.of(1, 1, 1, 2);
  for (const [call, message] of [
    [() => World.parse("x = 3, y = 3\n99999999999999999999999o!"), /line 2/],
    [() => World.parse(), /the file must be a string/],
    [() => World.soup(8, 8, 7), /options must be an object, but it is 7/],
    [() => World.soup(8, 8, { density: 2 }), /density/],
    [() => World.soup(8, 8, { density: NaN }), /density/],
    [() => World.soup(8, 8, { edges: "moebius" }), /moebius/],
    [() => World.soup(8, 8, { engine: "steam" }), /steam/],
    [() => World.soup(2 ** 32 - 1, 2 ** 32 - 1), /too large|limit/],
    [() => new World({ rule: "/0/3" }), /B0/],
    [() => Object.assign(world, { rule: "B9/S23" }), /9/],
    [() => Object.assign(world, { rule: 23 }), /rule must be a string/],
    [() => world.step(1, { timeLimit: -1 }), /timeLimit/],
    [() => world.set(8, 0), /outside/],
    [() => world.set(0, 0, "no"), /alive must be a boolean/],
    [() => world.paste(GLIDER, 0, 0), /source must be a World/],
    [() => world.write("doc"), /"doc" is none of/],
    [() => world.writeTo("rle"), /receive must be a function/],
    [() => world.draw(image, { scale: 1.5 }), /scale must be/],
    [() => world.draw(image, { scale: 1 / 3 }), /scale must be/],
    [() => world.draw(image, { scale: 0 }), /scale must be/],
    [() => world.draw(image, { colors: ["red", "blue"] }), /colors must be/],
    [() => world.draw({ ...image, width: 2 }), /image.data has 4 bytes/],
    [() => step([0, 1], 2, 1), /cells must be a Uint8Array/],
    [() => step(cells, 3, 1), /whole number/],
    [() => step(cells, 2, 2), /is 2/],
  ]) {
    assert.throws(call, { message }, String(call));
  }
  assert.deepEqual([world.write(), cells], [before, Uint8Array.of(1, 1, 1, 2)]);
  world.free();
  world.free();
  assert.throws(() => world.step(), /has been freed/);
});

test("a gzipped file is refused if its checksum is wrong", () => {
  const file = World.soup(200, 200).write("pbm");
  const packed = gzipSync(file);
  assert.deepEqual(World.parse(packed).write("pbm"), file);
  packed[packed.length - 8] ^= 1;
  assert.throws(() => World.parse(packed), /checksum/);
});

test("a world at its memory limit keeps a whole generation", () => {
  const file = "x = 2, y = 3, rule = B2/S\n2o2$o!";
  const [world, other] = [World.parse(file, { memoryLimit: 200_000 }), World.parse(file)];
  assert.throws(() => world.step(1e6), /memory limit/);
  other.step(world.generation);
  assert.ok(world.generation > 0n);
  assert.equal(world.write(), other.write());
});

test("when the module's memory is full, calls throw and worlds stay usable", () => {
  const glider = World.parse(GLIDER);
  const hoard = [];
  for (let side = 2 ** 16; side >= 2 ** 9; side /= 2) {
    assert.throws(() => {
      for (;;) hoard.push(new World({ size: { width: side, height: side } }));
    }, /out of memory/);
  }
  const large = new Uint8Array(2 ** 26);
  assert.throws(() => hoard[0].clone(), /out of memory/);
  assert.throws(() => World.parse(large), /out of memory/);
  assert.throws(() => step(large, 2 ** 13, 2 ** 13), /out of memory/);
  assert.throws(() => glider.window(0, 0, 2 ** 13, 2 ** 13), /out of memory/);
  assert.throws(() => glider.draw({ width: 4096, height: 4096, data: large }), /out of memory/);
  glider.step(4);
  assert.equal(glider.population, 5n);

  // The last worlds lie past 2 GiB, where an address is negative as a 32-bit integer.
  for (const world of hoard.splice(-8)) world.free();
  assert.equal(World.parse(glider.write()).population, 5n);
  for (const world of hoard) world.free();
  assert.equal(glider.window(0, 0, 2 ** 13, 2 ** 13).length, 2 ** 26);
});
