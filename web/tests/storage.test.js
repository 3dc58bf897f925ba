// Nothing but the user loses a drawing.

import assert from "node:assert/strict";
import { newTab } from "./chromium.js";
import { inBoth, inChromium } from "./suite.js";
import { DRAWING, GLIDER, Visit } from "./visit.js";

const BLOCK = ["OO", "OO"];
const BLOCK_LINK = `#${new URLSearchParams({ rle: "x = 2, y = 2\n2o$2o!" })}`;

/** All that the page has stored. */
function records(visit) {
  return visit.tab.evaluate(async () => {
    const opening = indexedDB.open("lifebits");
    await new Promise((onsuccess) => Object.assign(opening, { onsuccess }));
    const all = opening.result.transaction("patterns").objectStore("patterns").getAll();
    await new Promise((onsuccess) => Object.assign(all, { onsuccess }));
    return all.result.filter((record) => record?.constructor === Object);
  });
}

inBoth("a link replaces no drawing, even after Undo, Redo and the same rule", async (visit) => {
  await visit.draw();
  await visit.load(visit.url + BLOCK_LINK);
  await visit.press("Undo");
  await visit.until("name", "Mine");
  await visit.press("Redo");
  await visit.until("name", "Linked");
  await visit.press("Rule", "Conway");
  await visit.shows(BLOCK);
  assert.equal(await visit.tab.evaluate(() => location.hash), BLOCK_LINK);
  await visit.load(visit.url);
  await visit.shows(DRAWING);
});

inChromium("an edited link is a drawing of its own", async (visit, page) => {
  await visit.load(visit.url + BLOCK_LINK);
  await visit.keys("e", "Enter", "m");
  await visit.shows(["OO", "O."]);
  assert.equal(page.url(), visit.url);
  await visit.load(visit.url);
  await visit.shows(["OO", "O."]);
});

inChromium("each tab keeps its pattern, and two that edit one keep both", async (first, page) => {
  await first.draw();
  const second = await Visit.of(await newTab(page.context(), first.tab.faults), first.url);
  await second.shows(DRAWING);
  await second.recent();
  await second.press("Acorn");
  await second.until("speed", /\d\/s/);
  await first.reload();
  await first.shows(DRAWING);

  await second.press("Undo");
  await second.until("name", "Mine");
  await second.keys("e", "Enter", "m");
  await second.shows([".O.", ".OO", "OOO"]);
  await first.keys("d", "ArrowDown", "Enter", "m");
  await first.shows([".O..", ".OOO", "OOOO"]);
  await Promise.all([first.reload(), second.reload()]);
  await second.shows([".O.", ".OO", "OOO"]);
  await first.shows([".O..", ".OOO", "OOOO"]);
});

inBoth("a drawing outlasts any number of stray pastes, until it is deleted", async (visit) => {
  await visit.draw();
  for (let cells = 1; cells <= 8; cells++) {
    await visit.give("1".repeat(cells));
    await visit.until("world", `${cells}×1`);
  }
  await visit.still();
  await visit.reload();
  await visit.until("world", "8×1");
  const recent = await visit.recent();
  assert.equal(recent.length, 7);
  assert.match(recent[6], /^Mine Edited · 7 cells/);
  await visit.press("Mine");
  await visit.until("name", "Mine");
  await visit.shows(DRAWING);
});

inChromium("deleting a drawing needs a yes", async (visit, page) => {
  await visit.draw();
  await visit.recent();
  page.removeAllListeners("dialog");
  page.once("dialog", (dialog) => dialog.dismiss());
  await visit.press("Delete Mine", "Close");
  assert.match((await visit.recent())[0], /^Mine/);
  page.once("dialog", (dialog) => dialog.accept());
  await visit.press("Delete Mine");
  await visit.until("recent", /^Gosper/);
  await visit.reload();
  assert.match((await visit.recent()).join("\n"), /^Gosper.*\n.*$/);
});

for (const edges of ["torus", "unbounded"]) {
  inChromium(
    `a stroke in a large soup survives a reload at once: ${edges}`,
    async (visit, page) => {
      await visit.soup(700, 450, edges, 3);
      await visit.until("generation", /\d\d/);
      await visit.press("Pause", "Erase", "Zoom in", "Zoom in");
      await visit.still();
      const before = await visit.count("population");
      assert.ok(before > 20_000n);
      await visit.tab.drag([100, 300], [800, 320]);
      await visit.still();
      const state = async () => [await visit.count("generation"), await visit.count("population")];
      const edited = await state();
      assert.ok(edited[1] < before);
      // It is stored as cells, so the reload steps nothing.
      const sources = (await records(visit)).filter((record) => record?.edits);
      assert.deepEqual(
        sources.map(({ soup, edits }) => [soup, edits.some((it) => it.generation)]),
        [[undefined, false]],
      );
      await visit.reload();
      assert.deepEqual(await state(), edited);

      // The next stroke does not wait for the cells to be written again.
      await visit.press("Erase");
      await visit.still();
      const [worker] = page.workers();
      await worker.evaluate(() => {
        const { put } = IDBObjectStore.prototype;
        self.parts = [];
        IDBObjectStore.prototype.put = function (value, key) {
          self.parts.push(key[0]);
          return put.call(this, value, key);
        };
      });
      await visit.tab.drag([100, 200], [800, 220]);
      await visit.still();
      assert.deepEqual(await worker.evaluate(() => self.parts.slice(0, 2)), ["source", "entry"]);
      const again = await state();
      assert.ok(again[1] < edited[1]);
      await visit.reload();
      assert.deepEqual(await state(), again);
    },
  );
}

inChromium("leaving is held up only while an edit is on its way", async (visit) => {
  await visit.pasteGlider();
  await visit.keys("d");
  const isHeldUp = (key) => {
    document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    return !dispatchEvent(new Event("beforeunload", { cancelable: true }));
  };
  assert.equal(await visit.tab.evaluate(isHeldUp, "Enter"), true);
  await visit.still();
  assert.equal(await visit.tab.evaluate(isHeldUp, "m"), false);
});

inChromium("without storage the page works, and says what will be lost", async (visit, page) => {
  await page.workers()[0].evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("the disk is full", "QuotaExceededError");
    };
  });
  await visit.draw();
  await visit.until("notice", "will not survive a reload: the disk is full");
});

inBoth("a reload keeps the view, the name, and whether it was paused", async (visit) => {
  await visit.soup(2000, 2000, "torus", 0, "Start blank");
  await visit.still();
  await visit.tab.drag([200, 200], [280, 200]);
  await visit.keys("ArrowRight", "m");
  const drawn = await visit.shows(["OOOOOO"]);
  assert.equal(drawn.scale, 16);
  await visit.reload();
  assert.deepEqual(await visit.shows(["OOOOOO"]), drawn);
  assert.deepEqual([await visit.text("name"), await visit.text("speed")], ["Drawing", "paused"]);

  await visit.pasteGlider();
  await visit.reload();
  await visit.shows(GLIDER);
  assert.deepEqual([await visit.text("name"), await visit.text("speed")], ["Mine", "paused"]);
  await visit.press("Play");
  await visit.reload();
  await visit.until("speed", /\d\/s/);
});

inChromium("a reload finds the start of a pattern that has flown far", async (visit) => {
  const start = await visit.pasteGlider();
  await visit.keys(...Array(15).fill("]"), " ");
  await visit.until("generation", /,\d{3}/);
  await visit.keys(" ");
  await visit.still();
  await visit.keys("ArrowRight");
  await visit.reload();
  assert.deepEqual(await visit.shows(GLIDER), start);
});

inBoth("Back and Forward go through the patterns that were opened", async (visit) => {
  await visit.draw();
  await visit.give("x = 1, y = 1\no!");
  await visit.until("name", "Pasted");
  await visit.tab.goto(visit.url + BLOCK_LINK);
  await visit.until("name", "Linked");
  for (const [steps, name, population] of [
    [-1, "Pasted", /^1$/],
    [-1, "Mine", /^7$/],
    [2, "Linked", /^4$/],
    [-2, "Mine", /^7$/],
  ]) {
    await visit.tab.evaluate((steps) => history.go(steps), steps);
    await visit.until("name", name);
    await visit.until("population", population);
  }
  await visit.shows(DRAWING);
});

inChromium(
  "Back and Forward find every pattern, however fast they are pressed",
  async (visit, page) => {
    const shown = ["plane"];
    for (let cells = 1; cells <= 8; cells++) {
      shown.push(`${cells}×1`);
      await visit.give("1".repeat(cells));
      await visit.until("world", shown.at(-1));
      await visit.still();
    }
    const walk = async (go, worlds) => {
      for (const world of worlds) {
        await go();
        await visit.ready();
        await visit.until("world", world);
      }
    };
    await walk(() => page.goBack(), shown.toReversed().slice(1));
    await page.goBack();
    assert.equal(page.url(), "about:blank");
    await walk(() => page.goForward(), shown);

    // Each press comes while the last pattern is still opening.
    await page.evaluate(async () => {
      for (let press = 0; press < 8; press++) {
        history.back();
        await new Promise((resolve) => addEventListener("popstate", resolve, { once: true }));
      }
    });
    await visit.until("name", "Gosper");
    await walk(() => page.goForward(), shown.slice(1));
  },
);

inChromium("patterns that were only opened do not pile up without end", async (visit) => {
  await visit.draw();
  const spares = async () => {
    await visit.still();
    return (await records(visit)).filter(({ stamp, isEdited }) => stamp && !isEdited).length;
  };
  const paste = (padding, count) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", `x = 1, y = 1\no!${" ".repeat(padding)}`);
    while (count--) dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
  };
  await visit.tab.evaluate(`(${paste})(0, 105)`);
  await visit.until("name", "Pasted");
  assert.equal(await spares(), 100);
  await visit.tab.evaluate(`(${paste})(2 ** 24, 4)`);
  await visit.give("11");
  await visit.until("world", "2×1");
  assert.equal(await spares(), 6);
  await visit.reopen(/^Mine/);
  await visit.shows(DRAWING);
});

inChromium(
  "the first edit asks the browser to keep a database of the page's own",
  async (visit, page) => {
    await page.evaluate(() => {
      window.asked = 0;
      navigator.storage.persist = async () => ++window.asked > 0;
      navigator.storage.persisted = async () => window.asked > 0;
    });
    await visit.pasteGlider();
    await visit.recent();
    await page.getByText("The browser may clear these").waitFor();
    assert.equal(await page.evaluate(() => window.asked), 0);
    await visit.press("Close");
    await visit.draw();
    assert.equal(await page.evaluate(() => window.asked), 1);
    await visit.recent();
    await page.getByText("The browser may clear these").waitFor({ state: "hidden" });
    assert.deepEqual(await page.evaluate(() => indexedDB.databases()), [
      { name: "lifebits", version: 1 },
    ]);
  },
);
