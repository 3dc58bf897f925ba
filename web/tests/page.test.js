import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { touch } from "./chromium.js";
import { commandCells, ROOT } from "./command.js";
import { inBoth, inChromium, PHONE } from "./suite.js";
import { DRAWING, GLIDER, GLIDER_RLE } from "./visit.js";

inBoth("it opens running, and pauses, steps and rewinds", async (visit) => {
  const gun = "examples/patterns/gosper-gun.rle";
  await visit.until("speed", /\d\/s/);
  const generation = await visit.pauseAndCompare(gun);
  assert.ok(generation > 0n);
  await visit.press("Step");
  await visit.shows(commandCells(`${gun} -g ${generation + 1n}`));
  await visit.press("Rewind");
  await visit.until("generation", /^0$/);
  await visit.shows(commandCells(`${gun} -g 0`));
  await visit.press("Open", "Pulsar");
  await visit.until("speed", /\d\/s/);
  await visit.pauseAndCompare("examples/patterns/pulsar.rle");
});

inBoth("soups match the command's on a board, a torus and the plane", async (visit) => {
  await visit.press("Rule");
  await visit.fill("Any rule", "day and night");
  await visit.keys("Enter");
  await visit.until("world", "B3678/S34678");
  for (const [seed, edges] of ["dead", "torus", "unbounded"].entries()) {
    await visit.soup(150, 90, edges, seed);
    await visit.until("generation", /\d\d/);
    await visit.pauseAndCompare(
      `--soup 150x90 --seed ${seed} --edges ${edges} --rule B3678/S34678`,
    );
  }
});

inBoth("the mouse pans, zooms, draws and erases, and a reload keeps it", async (visit) => {
  const fitted = await visit.pasteGlider();
  const { drag, wheel } = visit.tab;
  await drag([200, 200], [230, 180]);
  const { left, top, scale } = await visit.shows(GLIDER);
  assert.deepEqual([left, top], [fitted.left + 30, fitted.top - 20]);

  const cell = (x, y) => [left + (x + 0.5) * scale, top + (y + 0.5) * scale];
  const drawn = [".O.....", "..O....", "OOO....", "OOOOOOO"];
  await visit.press("Draw");
  await drag(cell(0, 3), cell(6, 3));
  await visit.shows(drawn);
  await visit.press("Erase");
  await drag(cell(1, 0), cell(1, 3));
  await visit.shows(["..O....", "O.O....", "O.OOOOO"]);
  await visit.press("Undo", "Undo");
  await visit.shows(GLIDER);
  await visit.press("Redo");

  await wheel([left, top], 240);
  await visit.wait(() => document.getElementById("fit").ariaPressed === "false");
  const zoomed = await visit.shows(drawn);
  assert.deepEqual([zoomed.left, zoomed.top, zoomed.scale], [left, top, scale / 2]);

  await visit.press("Step");
  await visit.reload();
  await visit.shows(drawn);
});

inChromium(
  "a phone shows sharp cells, and fingers draw and pinch",
  async (visit, page) => {
    const { left, top, scale } = await visit.pasteGlider();
    assert.equal(await page.evaluate(() => document.querySelector("canvas").width), 3 * 320);
    const cell = (x, y) => [(left + (x + 0.5) * scale) / 3, (top + (y + 0.5) * scale) / 3];
    const drawn = ["OO..", "..O.", "OOO.", "OOOO"];
    await visit.press("Draw");
    await touch(page, [cell(0, 0)]);
    await touch(page, [cell(0, 3)], [cell(3, 3)]);
    await visit.until("population", /^10$/);
    await visit.shows(drawn);
    const apart = (distance) => [-1, 1].map((side) => [160 + side * distance, 280]);
    await touch(page, apart(100), apart(75), apart(50));
    await page.evaluate(() => new Promise(requestAnimationFrame));
    assert.equal((await visit.shows(drawn)).scale, scale / 2);
  },
  { viewport: { width: 320, height: 640 }, ...PHONE },
);

inBoth("the keyboard alone draws, steps, undoes and plays", async (visit) => {
  await visit.draw();
  await visit.keys("n");
  await visit.shows(commandCells("- -g 1", DRAWING.join("\n")));
  await visit.keys("Control+z", "Control+z");
  await visit.shows(GLIDER);
  await visit.keys(" ");
  await visit.until("speed", /\d\/s/);
});

inChromium("the theme follows the system's", async (_, page) => {
  const corner = () => document.querySelector("canvas").getContext("2d").getImageData(0, 0, 1, 1);
  assert.ok((await page.evaluate(`(${corner})().data[0]`)) < 50);
  await page.emulateMedia({ colorScheme: "light" });
  await page.waitForFunction(`(${corner})().data[0] > 200`);
});

inChromium(
  "files come in by drop and picker, and go out as files and links",
  async (visit, page) => {
    for (const name of ["gzipped.rle.gz", "utf16.rle", "quadrants.mc", "binary.pbm"]) {
      const path = `${ROOT}/cli/tests/fixtures/${name}`;
      if (name.endsWith(".pbm")) await page.locator("#file").setInputFiles(path);
      else await visit.give(readFileSync(path), name);
      await visit.until("name", name);
      await visit.shows(commandCells("- -g 0", readFileSync(path)));
    }

    await visit.pasteGlider();
    await visit.press("Step", "Save");
    const stepped = commandCells("- -g 1", GLIDER_RLE);
    const save = async (format, name) => {
      const [download] = await Promise.all([page.waitForEvent("download"), visit.press(format)]);
      assert.equal(download.suggestedFilename(), name);
      return readFileSync(await download.path());
    };
    assert.deepEqual(commandCells("- -g 0", await save("RLE", "Mine.rle")), stepped);
    assert.deepEqual(commandCells("- -g 0", await save("Macrocell", "Mine.mc")), stepped);
    const png = await save("PNG", "Mine.png");
    assert.deepEqual([png.toString("latin1", 1, 4), png.readUInt32BE(16)], ["PNG", 900]);

    await visit.press("Link");
    await page.getByLabel("The link").waitFor();
    const link = await page.getByLabel("The link").inputValue();
    await visit.press("Close");
    await visit.give("x = 2, y = 2\n2o$2o!");
    await visit.until("population", /^4$/);
    await visit.load(link);
    await visit.press("Rewind");
    await visit.until("generation", /^1$/);
    await visit.shows(stepped);
    // The link has not replaced what was stored.
    await visit.load(visit.url);
    await visit.until("population", /^4$/);
  },
);

inBoth("bad input shows the engine's message, and comments stay text", async (visit) => {
  const markup = "<img src=x onerror=alert(1)><b>bold</b>";
  await visit.pasteGlider(`#N ${markup}\n#C ${markup}\n`);
  await visit.give("x = 3, y = 3\n99999999999999999999999o!");
  await visit.until("notice", /Pasted pattern: .*line 2/);
  await visit.press("Rule");
  await visit.fill("Any rule", "/0/3");
  await visit.press("Set the rule");
  await visit.until("rule", "needs a board");
  await visit.press("Close");
  assert.ok((await visit.recent())[0].startsWith(markup));
  await visit.press("Close", "About");
  await visit.until("comments", markup);
  await visit.until("name", markup);
  assert.equal(await visit.tab.evaluate(() => document.querySelectorAll("img, b").length), 0);
  await visit.shows(GLIDER);
  await visit.until("world", "B3/S23");

  await visit.press("Benchmark");
  await visit.until("benchmark-result", /^[\d.]+ billion/);
});

inBoth("the longest jump and the largest soup can be paused", async (visit) => {
  await visit.pasteGlider();
  await visit.keys(...Array(45).fill("]"), " ");
  await visit.until("generation", /(,\d{3}){5}/);
  await visit.press("Pause");
  await visit.still();
  await visit.press("Fit");
  await visit.shows(GLIDER);

  await visit.soup(8192, 8192, "torus", 1);
  await visit.keys(...Array(20).fill("]"));
  await visit.until("generation", /^\d{2,3}$/);
  await visit.press("Pause");
  await visit.still();
  const shades = await visit.tab.evaluate(() => {
    const row = document.querySelector("canvas").getContext("2d").getImageData(350, 320, 200, 1);
    return new Set(new Uint32Array(row.data.buffer)).size;
  });
  assert.ok(shades > 10, "it should be shaded by density");
  await visit.press("Save", "Link");
  await visit.until("save", "too large for a link");
});

/** Cancels a slow save once it shows progress, and then makes a quick one. */
async function cancelSave(visit) {
  // Squares of four like quarters: 2^28 cells, which are over 500 MB as RLE.
  const squares = Array.from({ length: 12 }, (_, n) => `${n + 4}${` ${n + 1}`.repeat(4)}`);
  await visit.give(["[M2]", "*.*.*.*$$*.*.*.*$$*.*.*.*$$*.*.*.*$", ...squares, ""].join("\n"));
  await visit.until("population", "268,435,456");
  await visit.still();
  await visit.press("Save", "RLE");
  await visit.until("progress", /^[\d.]+ MB, \d+ s$/);
  await visit.press("Cancel");
  await visit.until("save", "The save was cancelled.");
  await visit.press("Macrocell");
  await visit.until("save", "Saved Pasted pattern.mc.");
}

inBoth("a slow save shows its progress, and can be cancelled", cancelSave);

inChromium("the worker never finishes a file that was cancelled", async (visit, page) => {
  const [worker] = page.workers();
  await worker.evaluate(() => {
    self.sizes = [];
    self.Blob = class extends Blob {
      constructor(parts) {
        super(parts);
        self.sizes.push(this.size);
      }
    };
  });
  await cancelSave(visit);
  const sizes = await worker.evaluate(() => self.sizes);
  assert.deepEqual(
    sizes.map((size) => size < 1000),
    [true],
  );
});
