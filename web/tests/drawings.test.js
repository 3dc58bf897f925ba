// A stored drawing changes only by an edit of that drawing, at its own generation.

import assert from "node:assert/strict";
import { commandCells } from "./command.js";
import { inBoth, inChromium } from "./suite.js";
import { DRAWING, GLIDER } from "./visit.js";

const R_PENTOMINO = [".OO", "OO.", ".O."];

function holdUndo(visit) {
  return visit.keys(...Array(20).fill("Control+z"));
}

inBoth("a click at a later generation makes a new drawing", async (visit) => {
  const cell = await visit.drawOnBlank(R_PENTOMINO);
  await visit.playAWhile();
  await visit.tab.click(cell(-20, 8));
  await visit.tab.click(cell(-20, 10));
  await visit.still();
  const [generation, population] = [await visit.text("generation"), await visit.text("population")];
  await visit.reload();
  await visit.press("Rewind");
  await visit.until("notice", "Open lists earlier ones");
  const recent = await visit.recent();
  assert.equal(recent.length, 3);
  assert.ok(recent[0].includes(`${population} cells · generation ${generation}\n`), recent[0]);
  assert.match(recent[1], /^Drawing Edited · 5 cells\n/);
  await visit.press("Close");

  await visit.tab.evaluate(() => history.back());
  await visit.until("generation", /^0$/);
  await visit.press("Fit");
  await visit.shows(R_PENTOMINO);
});

inChromium("after a new rule at a later generation, Rewind gives the drawing", async (visit) => {
  const row = ["OOOOOO"];
  await visit.drawOnBlank(row);
  await visit.press("Play");
  await visit.until("population", /^0$/);
  await visit.press("Rule", "HighLife");
  await visit.until("world", "B36/S23");
  assert.equal(await visit.text("population"), "0");
  await visit.press("Rewind");
  await visit.shows(row);
  await visit.reload();
  await visit.shows(row);
  await visit.until("world", "B36/S23");
  await visit.reopen(/6 cells\n.* B3\/S23$/);
  await visit.until("world", "B3/S23");
  await visit.shows(row);
});

inChromium("a new rule carries on from the cells on show", async (visit) => {
  await visit.draw();
  await visit.press("Step", "Step", "Rule", "Seeds");
  await visit.until("world", "B2/S");
  await visit.press("Step", "Fit");
  const second = commandCells("- -g 2", DRAWING.join("\n")).join("\n");
  await visit.shows(commandCells("- -g 1 --rule B2/S", second));
  assert.equal(await visit.text("generation"), "3");
});

inChromium("an edit after Rewind changes the drawing itself", async (visit) => {
  const cell = await visit.drawOnBlank(R_PENTOMINO);
  await visit.playAWhile();
  await visit.press("Rewind");
  await visit.tab.click(cell(0, 0));
  await visit.press("Rule", "HighLife");
  await visit.until("world", "B36/S23");
  const recent = await visit.recent();
  assert.equal(recent.length, 2);
  assert.match(recent[0], /^Drawing Edited · 6 cells\n.* B36\/S23$/);
});

inChromium("Undo ends at the drawing before this one, and leaves it whole", async (visit) => {
  await visit.drawOnBlank(GLIDER);
  await visit.drawOnBlank(["OO"]);
  await holdUndo(visit);
  await visit.shows(GLIDER);
  await visit.press("Redo", "Redo", "Redo");
  await visit.shows(["OO"]);
  await holdUndo(visit);
  await visit.still();
  await visit.reload();
  await visit.shows(GLIDER);
});

inChromium("Undo takes back the strokes from before a run in a copy", async (visit) => {
  const cell = await visit.drawOnBlank(R_PENTOMINO);
  await visit.playAWhile();
  await visit.tab.click(cell(-20, 8));
  await visit.press("Undo", "Undo");
  await visit.shows([".OO", "OO."]);
  assert.ok(await visit.tab.evaluate(() => document.getElementById("draw").checked));
  await holdUndo(visit);
  await visit.until("name", "Gosper");
  await visit.still();
  await visit.reload();
  await visit.reopen(/^Drawing Edited · 5 cells\n/);
  await visit.shows(R_PENTOMINO);
});

inChromium("the list shows each drawing's cells and rule", async (visit) => {
  await visit.drawOnBlank(GLIDER);
  await visit.press("Rule", "HighLife");
  await visit.drawOnBlank(R_PENTOMINO);
  await visit.press("Rule", "Seeds");
  await visit.until("world", "B2/S");
  const [second, first] = await visit.recent();
  assert.deepEqual(
    [first, second].map((line) => line.split(" · ").at(-1)),
    ["B36/S23", "B2/S"],
  );
  const pictures = await visit.tab.evaluate(() =>
    [...document.querySelectorAll("#recent canvas")].slice(0, 2).map((canvas) => {
      const { data } = canvas.getContext("2d").getImageData(2, 2, 3, 3);
      return Array.from({ length: 9 }, (_, dot) => (data[4 * dot + 3] ? "O" : ".")).join("");
    }),
  );
  assert.deepEqual(pictures, [R_PENTOMINO.join(""), GLIDER.join("")]);
});

inChromium("a name keeps a pattern, and goes with its edits and its link", async (visit, page) => {
  const name = "<b>Zoë’s</b> $& ship";
  const rename = async (from, to) => {
    page.removeAllListeners("dialog");
    page.once("dialog", (dialog) => dialog.accept(to));
    await visit.recent();
    await visit.press(`Rename ${from}`);
    await visit.until("name", to || "Mine");
    await visit.press("Close");
  };
  await visit.pasteGlider();
  await rename("Mine", name);
  for (let cells = 1; cells <= 7; cells++) {
    await visit.give("1".repeat(cells));
    await visit.until("world", `${cells}×1`);
  }
  await visit.reopen(/Zoë/);
  await visit.shows(GLIDER);
  await visit.keys("n", "d", "ArrowRight", "ArrowRight", "Enter");
  await visit.still();
  await visit.reload();
  assert.equal((await visit.recent()).filter((line) => line.startsWith(name)).length, 2);

  await visit.press("Close", "Save", "Link");
  await page.getByLabel("The link").waitFor();
  const link = await page.getByLabel("The link").inputValue();
  await visit.press("Close");
  await rename(name, "");
  await visit.load(link);
  await visit.until("name", name);
});
