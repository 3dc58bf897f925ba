// Generations, tubes, and B0 on the plane stay whole, whatever is done with them.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { World } from "lifebits";
import { ROOT } from "./command.js";
import { inChromium } from "./suite.js";

/** @typedef {import("./visit.js").Visit} Visit */

/**
 * Asserts that the page saves just this world.
 * @param {Visit} visit
 * @param {World} world
 */
async function saves(visit, world) {
  await visit.still();
  await visit.press("Save");
  const [download] = await Promise.all([
    visit.tab.page.waitForEvent("download"),
    visit.press("RLE"),
  ]);
  assert.equal(readFileSync(await download.path(), "utf8"), world.write());
  await visit.press("Close");
}

/**
 * Chooses Draw, and gives the cell that Enter changes.
 * @param {Visit} visit
 * @returns {Promise<number[]>}
 */
async function aim(visit) {
  await visit.still();
  await visit.keys("d");
  await visit.until("hint", "the cell at");
  return (await visit.text("hint")).match(/-?\d+/g).map(Number);
}

for (const [shape, rule, cells] of [
  ["345/2/4 · plane", "345/2/4", "ABA$2AC$CA!"],
  ["/2/3 · tube-0x3", "/2/3:T0,3", "ABA$A.B$BA!"],
  ["B03/S23 · plane", "B03/S23", "obo$2o$b2o!"],
]) {
  inChromium(`${shape} survives drawing, undo, a reload and a link`, async (visit, page) => {
    const file = `#CXRLE Pos=-1,-1 Gen=1\nx = 3, y = 3, rule = ${rule}\n${cells}`;
    const world = World.parse(file);
    await visit.give(file);
    await visit.until("world", shape);
    await visit.press("Step", "Step");
    await visit.until("generation", /^3$/);
    world.step(2);
    const before = world.clone();
    const [x, y] = await aim(visit);
    // The second cell lies outside the tube, where drawing does nothing.
    await visit.keys("Enter", "ArrowDown", "ArrowDown", "ArrowDown", "Enter", "m");
    const rows = world.edges === "unbounded" ? [y, y + 3] : [y];
    for (const row of rows) world.set(x, row, world.state(x, row) !== 1);
    await visit.still();
    assert.equal(await visit.text("notice"), "");
    await saves(visit, world);
    await visit.press(...rows.map(() => "Undo"));
    await saves(visit, before);
    await visit.press(...rows.map(() => "Redo"));
    await visit.still();
    await visit.reload();
    await visit.press("Rewind");
    await saves(visit, world);

    await visit.press("Save", "Link");
    await page.getByLabel("The link").waitFor();
    await visit.load(await page.getByLabel("The link").inputValue());
    await visit.press("Rewind", "Step");
    await visit.until("generation", /^4$/);
    world.step();
    await saves(visit, world);
  });
}

inChromium("a large board of states is stored whole", async (visit) => {
  const file = `x = 300, y = 300, rule = /2/4:T300,300\n${"100A100B100C$".repeat(300)}!`;
  const world = World.parse(file);
  await visit.give(file);
  await visit.until("population", "90,000");
  await visit.press("Step");
  await visit.until("generation", /^1$/);
  world.step();
  world.set(...(await aim(visit)));
  await visit.keys("Enter", "m");
  await visit.still();
  await visit.reload();
  await visit.press("Rewind");
  await saves(visit, world);
});

inChromium("Brian's Brain opens, and its states outlast a rule that lacks them", async (visit) => {
  const world = World.parse(readFileSync(`${ROOT}/examples/patterns/brians-brain.rle`));
  await visit.recent();
  await visit.press("Brian's Brain");
  await visit.until("world", "/2/3 · plane");
  await visit.press("Rewind", "Step", "Rule", "Conway");
  await visit.until("rule", "only 2 states");
  await visit.press("Star Wars");
  await visit.until("world", "345/2/4 · plane");
  world.step();
  world.rule = "345/2/4";
  await saves(visit, world);
});

inChromium(
  "Save says what a file leaves out, and offers none without states",
  async (visit, page) => {
    await visit.give("x = 3, y = 1, rule = /2/3\nABA!\nx = 1, y = 1\no!");
    await visit.until("world", "/2/3");
    await visit.press("Save");
    await visit.until("rle-losses", /^The file leaves out .+\.$/);
    assert.ok(await page.locator("#save-mc").isHidden());
    await visit.press("Close");
    await visit.pasteGlider();
    await visit.press("Save");
    assert.ok(await page.locator("#save-mc").isVisible());
    assert.equal(await visit.text("rle-losses"), "");
  },
);
