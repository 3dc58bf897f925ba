import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { launch, serve, Visit } from "./browser.js";
import { commandCells, ROOT } from "./command.js";

const GLIDER = [".O.", "..O", "OOO"];
const GLIDER_RLE = "x = 3, y = 3\nbo$2bo$3o!";
const [browser, server] = await Promise.all([launch(), serve()]);
after(() => Promise.all([browser.close(), server.close()]));

function visiting(name, body, options) {
  test(name, async () => {
    const visit = await Visit.of(browser, server.resolvedUrls.local[0], options);
    try {
      await body(visit, visit.page);
    } finally {
      await visit.end();
    }
  });
}

async function pasteGlider(visit, comments = "#N Mine\n") {
  await visit.give(comments + GLIDER_RLE);
  await visit.until("population", /^5$/);
  return visit.shows(GLIDER);
}

/** Pauses, and asserts that the page shows what the command computes for its generation. */
async function pauseAndCompare(visit, flags, input) {
  await visit.press("Pause", "Fit");
  await visit.still();
  await visit.press("Fit");
  const generation = await visit.count("generation");
  await visit.shows(commandCells(`${flags} -g ${generation}`, input));
  return generation;
}

visiting("it opens running, and pauses, steps and rewinds", async (visit) => {
  const gun = "examples/patterns/gosper-gun.rle";
  await visit.until("speed", /\d\/s/);
  const generation = await pauseAndCompare(visit, gun);
  assert.ok(generation > 0n);
  await visit.press("Step");
  await visit.shows(commandCells(`${gun} -g ${generation + 1n}`));
  await visit.press("Rewind");
  await visit.until("generation", /^0$/);
  await visit.shows(commandCells(`${gun} -g 0`));
  await visit.press("Open", "Pulsar");
  await visit.until("speed", /\d\/s/);
  await pauseAndCompare(visit, "examples/patterns/pulsar.rle");
});

visiting("soups match the command's on a board, a torus and the plane", async (visit, page) => {
  await visit.press("Rule");
  await page.getByLabel("Any rule").fill("day and night");
  await visit.keys("Enter");
  await visit.until("world", "B3678/S34678");
  for (const [seed, edges] of ["dead", "torus", "unbounded"].entries()) {
    await visit.soup(150, 90, edges, seed);
    await visit.until("generation", /\d\d/);
    await pauseAndCompare(
      visit,
      `--soup 150x90 --seed ${seed} --edges ${edges} --rule B3678/S34678`,
    );
  }
});

visiting("the mouse pans, zooms, draws and erases, and a reload keeps it", async (visit, page) => {
  const fitted = await pasteGlider(visit);
  const drag = async (from, to) => {
    await page.mouse.move(...from);
    await page.mouse.down();
    await page.mouse.move(...to, { steps: 2 });
    await page.mouse.up();
  };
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

  await page.mouse.move(left, top);
  await page.mouse.wheel(0, 240);
  await page.waitForSelector("#fit[aria-pressed=false]");
  await page.evaluate(() => new Promise(requestAnimationFrame));
  const zoomed = await visit.shows(drawn);
  assert.deepEqual([zoomed.left, zoomed.top, zoomed.scale], [left, top, scale / 2]);

  await visit.press("Step");
  await page.reload();
  await visit.ready();
  await visit.shows(drawn);
});

visiting(
  "a phone shows every control and sharp cells, and fingers draw and pinch",
  async (visit, page) => {
    const { left, top, scale } = await pasteGlider(visit);
    assert.equal(await page.evaluate(() => document.querySelector("canvas").width), 3 * 320);
    for (const control of await page.locator(".panel :is(button, input)").all()) {
      const { x, width, height } = await control.boundingBox();
      assert.ok(x >= 0 && x + width <= 320 && width >= 24 && height >= 24);
    }
    const device = await visit.context.newCDPSession(page);
    const touch = async (...moments) => {
      for (const [index, fingers] of [...moments, []].entries()) {
        const type = index === 0 ? "touchStart" : fingers.length ? "touchMove" : "touchEnd";
        const touchPoints = fingers.map(([x, y], id) => ({ x, y, id }));
        await device.send("Input.dispatchTouchEvent", { type, touchPoints });
      }
    };
    const cell = (x, y) => [(left + (x + 0.5) * scale) / 3, (top + (y + 0.5) * scale) / 3];
    const drawn = ["OO..", "..O.", "OOO.", "OOOO"];
    await visit.press("Draw");
    await touch([cell(0, 0)]);
    await touch([cell(0, 3)], [cell(3, 3)]);
    await visit.until("population", /^10$/);
    await visit.shows(drawn);
    const apart = (distance) => [-1, 1].map((side) => [160 + side * distance, 300]);
    await touch(apart(100), apart(75), apart(50));
    await page.evaluate(() => new Promise(requestAnimationFrame));
    assert.equal((await visit.shows(drawn)).scale, scale / 2);
  },
  { viewport: { width: 320, height: 640 }, deviceScaleFactor: 3, hasTouch: true, isMobile: true },
);

visiting("the keyboard alone draws, steps and undoes, in both themes", async (visit, page) => {
  await pasteGlider(visit);
  await visit.keys("d", "Enter", "ArrowRight", "ArrowRight", "Enter", "m");
  const drawn = [".O..", ".OOO", "OOO."];
  await visit.shows(drawn);
  await visit.keys("n");
  await visit.shows(commandCells("- -g 1", drawn.join("\n")));
  await visit.keys("Control+z", "Control+z");
  await visit.shows(GLIDER);

  const corner = () => document.querySelector("canvas").getContext("2d").getImageData(0, 0, 1, 1);
  assert.ok((await page.evaluate(`(${corner})().data[0]`)) < 50);
  await page.emulateMedia({ colorScheme: "light" });
  await page.waitForFunction(`(${corner})().data[0] > 200`);
  await visit.keys(" ");
  await visit.until("speed", /\d\/s/);
});

visiting("files come in by drop and picker, and go out as files and links", async (visit, page) => {
  for (const name of ["gzipped.rle.gz", "utf16.rle", "quadrants.mc", "binary.pbm"]) {
    const path = `${ROOT}/cli/tests/fixtures/${name}`;
    if (name.endsWith(".pbm")) await page.locator("#file").setInputFiles(path);
    else await visit.give(readFileSync(path), name);
    await visit.until("name", name);
    await visit.shows(commandCells("- -g 0", readFileSync(path)));
  }

  await pasteGlider(visit);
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
  await page.goto("about:blank");
  await page.goto(link);
  await visit.ready();
  await visit.press("Rewind");
  await visit.until("generation", /^1$/);
  await visit.shows(stepped);
  // The link has not replaced what was stored.
  await page.goto(link.split("#")[0]);
  await visit.until("population", /^4$/);
});

visiting("bad input shows the engine's message, and comments stay text", async (visit, page) => {
  const markup = "<img src=x onerror=alert(1)><b>bold</b>";
  await pasteGlider(visit, `#N ${markup}\n#C ${markup}\n`);
  await visit.give("x = 3, y = 3\n99999999999999999999999o!");
  await visit.until("notice", /Pasted pattern: .*line 2/);
  await visit.press("Rule");
  await page.getByLabel("Any rule").fill("B0/S8");
  await visit.press("Set the rule");
  await page.getByRole("dialog").getByRole("alert").getByText("would fill").waitFor();
  await visit.press("Close", "About");
  await visit.until("comments", markup);
  await visit.until("name", markup);
  assert.equal(await page.locator("img, b").count(), 0);
  await visit.shows(GLIDER);
  await visit.until("world", "B3/S23");

  await visit.press("Benchmark");
  await visit.until("benchmark-result", /^[\d.]+ billion/);
});

visiting("the longest jump and the largest soup can be paused", async (visit, page) => {
  await pasteGlider(visit);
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
  const shades = await page.evaluate(() => {
    const row = document.querySelector("canvas").getContext("2d").getImageData(350, 320, 200, 1);
    return new Set(new Uint32Array(row.data.buffer)).size;
  });
  assert.ok(shades > 10, "it should be shaded by density");
  await visit.press("Save", "Link");
  await page.getByText("too large for a link").waitFor();
});

visiting("the release's link and stored records open", async (visit, page) => {
  // That release's page wrote these. The array stands for a Uint8Array.
  const fixture = new URL("release/749a239.json", import.meta.url);
  const { link, place, records } = JSON.parse(readFileSync(fixture));
  const store = async ([{ database, version, store, key }, record]) => {
    const { source } = record;
    if (Array.isArray(source.file)) source.file = Uint8Array.from(source.file);
    const opening = indexedDB.open(database, version);
    await new Promise((onsuccess, onerror) => Object.assign(opening, { onsuccess, onerror }));
    const writing = opening.result.transaction(store, "readwrite");
    writing.objectStore(store).put(record, key);
    await new Promise((oncomplete, onerror) => Object.assign(writing, { oncomplete, onerror }));
  };
  const restore = async (record) => {
    await page.evaluate(store, [place, record]);
    await page.reload();
    await visit.ready();
    await visit.until("name", record.source.name);
  };
  await restore(records.edited);
  await visit.shows([".O..", ".OOO", "OOO."]);
  await visit.until("world", "B36/S23");
  await restore(records.dropped);
  await pauseAndCompare(visit, "-", Buffer.from(records.dropped.source.file));
  await restore(records.soup);
  await pauseAndCompare(visit, "--soup 30x20 --seed 7 --edges torus");

  const address = page.url();
  await page.goto("about:blank");
  await page.goto(address + link);
  await visit.ready();
  await visit.press("Rewind");
  await visit.until("generation", /^1$/);
  await visit.until("name", "Größe & co");
  await visit.until("world", "B36/S23");
  await visit.shows(["O.O", ".OO", ".O."]);
});
