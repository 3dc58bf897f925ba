// Generations, tubes, and B0 on the plane.

import assert from "node:assert/strict";
import { test } from "node:test";
import { step, World } from "lifebits";

/**
 * Steps a torus cell by cell, under a rule as in `345/2/4`.
 * @param {Uint8Array} cells
 * @param {number} width
 * @param {string} rule
 * @param {number} generations
 * @returns {Uint8Array}
 */
function advance(cells, width, rule, generations) {
  if (generations === 0) return cells;
  const [[survivals, births, states], height] = [rule.split("/"), cells.length / width];
  const next = cells.map((state, index) => {
    const [x, y] = [(index % width) + width, Math.floor(index / width) + height];
    let count = -Number(state === 1);
    for (const row of [y - 1, y, y + 1]) {
      for (const column of [x - 1, x, x + 1]) {
        count += Number(cells[(row % height) * width + (column % width)] === 1);
      }
    }
    if (state === 0) return Number(births.includes(count));
    return state === 1 && survivals.includes(count) ? 1 : (state + 1) % Number(states);
  });
  return advance(next, width, rule, generations - 1);
}

/**
 * @param {number} width
 * @param {number} height
 * @param {string} rule
 */
function randomStates(width, height, rule) {
  const soup = (seed) => World.soup(width, height, { seed }).window(0, 0, width, height);
  const [live, dying, states] = [soup(1), soup(2), Number(rule.split("/")[2])];
  return live.map((alive, index) => alive || (dying[index] * index * 7) % states);
}

test("states step as they do cell by cell", () => {
  for (const rule of ["/2/3", "345/2/4", "23/34/256"]) {
    const [start, options] = [randomStates(131, 9, rule), { rule, edges: "torus" }];
    const expected = advance(start, 131, rule, 6);
    const world = World.fromCells(start, 131, 9, options);
    world.step(6);
    const copy = World.parse(world.write(world.wholeFormat));
    assert.deepEqual([copy.rule, copy.window(0, 0, 131, 9)], [rule, expected]);

    const boards = Uint8Array.of(...start, ...expected);
    step(boards, 131, 9, 6, options);
    assert.deepEqual(boards, Uint8Array.of(...expected, ...advance(expected, 131, rule, 6)));
  }
});

test("a world that grows carries on from its file", () => {
  for (const [rule, edges, height] of [
    ["345/2/4", "unbounded", 60],
    ["345/2/4", "tube-0x8", 8],
    ["23/3/2", "tube-0x8", 8],
    ["23/03/2", "unbounded", 60],
  ]) {
    const world = new World({ rule, edges });
    world.paste(World.fromCells(randomStates(8, 8, rule), 8, 8, { rule }), -4, -4);
    const frame = [-30, -height / 2, 60, height];
    const cells = advance(world.window(...frame), 60, rule, 21);
    world.step(11);
    for (const format of world.states === 2 ? ["rle", "mc"] : ["rle"]) {
      const copy = World.parse(world.write(format));
      copy.step(10);
      assert.deepEqual([copy.edges, copy.engine, copy.size], [edges, "growing", null]);
      // Under B0, a cell counts if it differs from the background.
      const expected = cells.map((state) => state ^ cells[0]);
      assert.deepEqual(copy.window(...frame), expected, `${rule}, ${edges}, ${format}`);
      assert.ok(copy.population > 0n);
    }
  }
});

test("a cell has a state, and what does not fit is refused", () => {
  const world = new World();
  world.rule = "Star Wars";
  world.set(5, -5, 3);
  const cells = Uint8Array.of(1, 2, 1, 4);
  for (const [call, message] of [
    [() => world.set(5, -5, 4), /only 4 states/],
    [() => world.set(5, -5, 1.5), /a state must be a whole number/],
    [() => Object.assign(world, { rule: "/2/3" }), /only 3 states/],
    [() => world.write("mc"), /only two states/],
    [() => new World().paste(world, 0, 0), /only 2 states/],
    [() => new World({ rule: "/2/3", engine: "hash" }), /HashLife/],
    [() => World.fromCells(cells, 2, 2, { rule: "/2/3" }), /only 3 states/],
    [() => step(cells, 2, 1, 1, { rule: "/2/4" }), /row 1, column 1 is 4/],
  ]) {
    assert.throws(call, { message }, String(call));
  }
  assert.deepEqual(cells, Uint8Array.of(1, 2, 1, 4));
  assert.deepEqual([world.states, world.state(5, -5), world.get(5, -5)], [4, 3, true]);
  assert.match(world.losses("mc").join(), /only two states/);
});
