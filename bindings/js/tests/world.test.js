import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { step, World } from "lifebits";

const GLIDER = "x = 3, y = 3\nbo$2bo$3o!";
const root = new URL("../../../", import.meta.url);

/** One generation, cell by cell. */
function reference(cells, width, height, { births, survivals, wraps }) {
  const at = (x, y) => {
    if (wraps) return cells[((y + height) % height) * width + ((x + width) % width)];
    return x < 0 || y < 0 || x >= width || y >= height ? 0 : cells[y * width + x];
  };
  return cells.map((cell, index) => {
    const [x, y] = [index % width, Math.floor(index / width)];
    let count = -cell;
    for (const dy of [-1, 0, 1]) for (const dx of [-1, 0, 1]) count += at(x + dx, y + dy);
    return Number((cell ? survivals : births).includes(count));
  });
}

test("worlds and the caller's cells step as the reference does", () => {
  for (const [births, survivals] of [
    ["3", "23"],
    ["36", "23"],
  ]) {
    for (const edges of ["dead", "torus"]) {
      for (const [width, height] of [
        [1, 1],
        [25, 25],
        [129, 40],
        [700, 9],
      ]) {
        const options = { rule: `B${births}/S${survivals}`, edges };
        const world = World.soup(width, height, { ...options, seed: width });
        const start = world.window(0, 0, width, height);
        let expected = start;
        for (let generation = 0; generation < 5; generation++) {
          const wraps = edges === "torus";
          expected = reference(expected, width, height, { births, survivals, wraps });
        }
        world.step(5);
        assert.deepEqual(world.window(0, 0, width, height), expected);

        const copy = World.fromCells(start, width, height, options);
        copy.step(5n);
        assert.equal(copy.write(), world.write());

        // Two boards, in the middle of a larger buffer.
        const buffer = Uint8Array.of(9, ...start, ...start, 9);
        step(buffer.subarray(1, -1), width, height, 5, options);
        assert.deepEqual(buffer, Uint8Array.of(9, ...expected, ...expected, 9));
      }
    }
  }
});

test("every file of the command's tests reads as it does there", () => {
  const folder = new URL("cli/tests/fixtures/", root);
  const rows = readFileSync(new URL("expected.tsv", folder), "utf8").trim().split("\n").slice(1);
  assert.ok(rows.length >= 50);
  for (const [name, generations, population, bounds] of rows.map((row) => row.split("\t"))) {
    const file = readFileSync(new URL(name, folder));
    if (population === "error") {
      assert.throws(() => World.parse(file), { name: "Error" }, name);
      continue;
    }
    const world = World.parse(file);
    world.step(BigInt(generations));
    const found = world.bounds ? `[${Object.values(world.bounds)}]` : "null";
    assert.deepEqual([String(world.population), found], [population, bounds], name);
  }
});

test("comments are read in UTF-8 and UTF-16", () => {
  const text = `#N Café\n#O René\n#C Two\n${GLIDER}`;
  const utf16 = Buffer.from(`\ufeff${text}`, "utf16le");
  const files = [text, utf16, Buffer.from(utf16).swap16()];
  for (const file of [...files, new TextEncoder().encode(`\ufeff${text}`).buffer]) {
    assert.deepEqual(World.parse(file).comments, [
      { kind: "name", text: "Café" },
      { kind: "author", text: "René" },
      { kind: "text", text: "Two" },
    ]);
  }
});

test("losses says what a format would leave out", () => {
  const world = World.parse(Buffer.from(`#N Café\n${GLIDER}`, "latin1"), { rule: "HighLife" });
  assert.match(world.losses().join(), /^[^,]*not UTF-8$/);
  assert.match(world.losses("life106").join(), /rule \(B36\/S23\).*comments/);
  assert.deepEqual(World.parse(GLIDER).losses("mc"), []);
});

test("every format is read back", () => {
  const world = World.soup(40, 30, { seed: 2n ** 63n });
  for (const format of ["rle", "mc", "cells", "life106", "json", "csv", "pbm"]) {
    const file = world.write(format);
    assert.equal(typeof file === "string", format !== "pbm");
    assert.equal(World.parse(file).write("json"), world.write("json"), format);
  }
});

test("counts and coordinates stay exact past 2^53", () => {
  const world = World.parse(GLIDER);
  const { x, y } = world.bounds;
  world.step(2n ** 62n + 4n);
  const far = 2n ** 60n + 1n;
  assert.deepEqual(world.bounds, { x: x + far, y: y + far, width: 3n, height: 3n });
  assert.deepEqual([world.generation, world.engine], [2n ** 62n + 4n, "hash"]);
  assert.deepEqual([...world.window(x + far, y + far, 3, 3)], [0, 1, 0, 0, 0, 1, 1, 1, 1]);
});

test("a time limit stops a step at a whole generation", () => {
  const [world, other] = [0, 1].map(() => World.soup(512, 512, { engine: "dense" }));
  world.step(1e15, { timeLimit: 0 });
  assert.ok(world.generation > 0n && world.generation < 1e15);
  other.step(world.generation);
  assert.deepEqual(world.write("pbm"), other.write("pbm"));
});

test("edits change one world and not its clone", () => {
  const world = new World({ size: { width: 8, height: 8 }, edges: "torus" });
  const before = world.clone();
  world.paste(World.parse(GLIDER), 7, 7);
  world.set(4, 4);
  world.set(0, 7, false);
  world.paste(world, 0, 0);
  world.rule = "HighLife";
  assert.deepEqual([world.get(4, 4), world.get(0, 7), world.get(7, 1)], [true, false, true]);
  assert.deepEqual([world.population, world.rule, world.edges], [5n, "B36/S23", "torus"]);
  assert.deepEqual([before.population, before.rule, before.bounds], [0n, "B3/S23", null]);
  world.clear();
  assert.deepEqual([world.population, world.size], [0n, { width: 8, height: 8 }]);
  assert.equal(new World().size, null);
});

test("drawing enlarges, shades by density, and fits", () => {
  const world = World.fromCells(Uint8Array.of(1, 1, 1, 0, 1, 1, 0, 0), 4, 2);
  const colors = [
    [0, 0, 0],
    [255, 0, 0, 55],
  ];
  const draw = (width, height, options) => {
    const image = { width, height, data: new Uint8ClampedArray(4 * width * height) };
    const viewport = world.draw(image, { colors, ...options });
    return { viewport, data: image.data, reds: [...image.data].filter((_, at) => at % 4 === 0) };
  };
  assert.deepEqual([...draw(2, 1, { x: 2 }).data], [255, 0, 0, 55, 0, 0, 0, 255]);
  assert.deepEqual(draw(4, 1, { x: 1n, y: 1, scale: 2 }).reds, [255, 255, 0, 0]);
  assert.deepEqual(draw(3, 1, { scale: 1 / 2 }).reds, [255, 159, 0]);
  assert.deepEqual(draw(12, 6).viewport, { x: 0n, y: 0n, scale: 3 });
  assert.deepEqual([...draw(1, 1, { x: -1, colors: undefined }).data], [13, 17, 28, 255]);
});

test("the core leaves out the gliders that have escaped", () => {
  const world = World.parse("b2o$2o$bo!");
  world.step(10_000);
  const { x, y, width, height } = world.core();
  assert.ok(world.bounds.width > 4000n && width < 120n && height < 120n);
  const cells = world.window(x, y, width, height);
  assert.equal(cells.filter(Boolean).length, 116 - 6 * 5);
  assert.deepEqual(World.parse("3o!").core(), { x: -1n, y: -1n, width: 5n, height: 3n });
});

test("a file comes in pieces, until the receiver throws", () => {
  const world = World.soup(2000, 2000);
  const pieces = [];
  world.writeTo((piece) => pieces.push(piece));
  assert.ok(pieces.length > 2);
  assert.deepEqual(World.parse(Buffer.concat(pieces)).write("pbm"), world.write("pbm"));

  let calls = 0;
  const refuse = () => {
    throw new RangeError(`refusal ${++calls}`);
  };
  assert.throws(() => world.writeTo(refuse, "cells"), { name: "RangeError", message: "refusal 1" });
  assert.equal(calls, 1);
  world.step();
});
