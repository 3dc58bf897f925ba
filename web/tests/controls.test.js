// Keys, fingers, the clipboard and the dialogs do what a user expects.

import assert from "node:assert/strict";
import { touch } from "./chromium.js";
import { commandCells } from "./command.js";
import { inChromium, PHONE } from "./suite.js";
import { GLIDER, GLIDER_RLE } from "./visit.js";

inChromium("after a click, Space plays and the arrows pan", async (visit, page) => {
  const { left, scale } = await visit.pasteGlider();
  await visit.press("Move");
  await visit.keys("ArrowRight");
  assert.equal((await visit.shows(GLIDER)).left, left - 64);
  await visit.press("Draw");
  await visit.keys("ArrowRight");
  assert.equal((await visit.shows(GLIDER)).left, left - 64 - scale);
  assert.ok(await page.getByLabel("Draw", { exact: true }).isChecked());

  for (const clicks of [["Faster"], ["About", "Close"]]) {
    await visit.press(...clicks);
    await visit.keys(" ");
    await visit.until("speed", /\d\/s/);
    await visit.keys(" ");
    await visit.until("speed", "paused");
  }
  assert.equal(await visit.text("chosen-speed"), "64/s");
  // A glider that has left the screen would add a button to Tab through.
  await visit.keys("r");
  await visit.still();
  // A button that was reached with Tab keeps its Space.
  await visit.keys("Tab", "Tab", "Tab", "Tab", " ");
  assert.deepEqual(
    [await visit.text("chosen-speed"), await visit.text("speed")],
    ["32/s", "paused"],
  );
});

inChromium("Alt with a letter is left to the browser", async (visit, page) => {
  await visit.pasteGlider();
  await visit.keys("Alt+n", "Alt+d", "Control+Alt+n", "Alt+]");
  await visit.shows(GLIDER);
  assert.ok(await page.getByLabel("Move", { exact: true }).isChecked());
  // Some layouts need it for a bracket.
  assert.equal(await visit.text("chosen-speed"), "64/s");
});

inChromium(
  "the keyboard's cell is marked and named, until a pointer is used",
  async (visit, page) => {
    const { top, scale } = await visit.pasteGlider();
    const edge = async () => {
      await visit.still();
      const pixel = (y) =>
        document.querySelector("canvas").getContext("2d").getImageData(5, y, 1, 1);
      return page.evaluate(`(${pixel})(${top + scale + 5}).data[0]`);
    };
    const plain = await edge();
    await page.keyboard.down("d");
    assert.match(await visit.text("hint"), /^Enter draws or clears the cell at 1, 1\./);
    assert.ok((await edge()) > plain + 20);
    await page.keyboard.up("d");
    await visit.keys("e", "ArrowRight");
    assert.match(await visit.text("hint"), /^Enter erases the cell at 2, 1\./);
    await visit.press("Slower");
    assert.deepEqual([await visit.text("hint"), await edge()], ["", plain]);
  },
);

inChromium(
  "a pinch on a panel or a dialog leaves the page's size alone",
  async (visit, page) => {
    const device = await page.context().newCDPSession(page);
    const pinch = async (selector) => {
      const { x, y, width, height } = await page.locator(selector).boundingBox();
      for (let step = 0; step <= 8; step++) {
        const finger = (side, id) => ({
          x: x + width / 2 + side * (10 + 12 * step),
          y: y + height / 2,
          id,
        });
        const type = step === 0 ? "touchStart" : "touchMove";
        await device.send("Input.dispatchTouchEvent", { type, touchPoints: [-1, 1].map(finger) });
      }
      await device.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
      await visit.still();
      return page.evaluate(() => visualViewport.scale);
    };
    await visit.pasteGlider();
    for (const panel of [".readout", "nav", ".toolbar"]) assert.equal(await pinch(panel), 1);
    await visit.press("About");
    assert.equal(await pinch("#about"), 1);
    // The same gesture does zoom a page that allows it.
    await page.addStyleTag({ content: "* { touch-action: auto !important }" });
    assert.ok((await pinch("#about")) > 1);
  },
  { viewport: { width: 390, height: 740 }, ...PHONE },
);

inChromium("a touchpad's pinch over a panel zooms the cells", async (visit, page) => {
  const { scale } = await visit.pasteGlider();
  await page.keyboard.down("Control");
  await visit.tab.wheel([100, 30], 70);
  await visit.wait(() => document.getElementById("fit").ariaPressed === "false");
  assert.equal((await visit.shows(GLIDER)).scale, scale / 2);
});

inChromium("Open shows the rule that a soup will have, and takes another", async (visit, page) => {
  await visit.give("x = 3, y = 1, rule = B36/S23\n3o!");
  await visit.until("world", "B36/S23");
  await visit.recent();
  assert.equal(await page.locator("#soup-rule").inputValue(), "B36/S23");
  await visit.fill("Rule", "B9/S");
  await visit.press("Start blank");
  await visit.until("open", /Drawing: .*9/);
  await visit.fill("Rule", "Seeds");
  await visit.press("Start blank");
  await visit.until("world", "B2/S ");
});

inChromium(
  "the box in Open is empty for the next pattern, unless it failed",
  async (visit, page) => {
    for (const [text, population] of [
      [GLIDER_RLE, /^5$/],
      ["x = 2, y = 2\n2o$2o!", /^4$/],
    ]) {
      await visit.recent();
      await visit.press("Pattern text");
      await visit.tab.type(text);
      await visit.press("Open the text");
      await visit.until("population", population);
    }
    await visit.recent();
    await visit.fill("Pattern text", "no pattern");
    await visit.press("Open the text");
    await visit.until("open", "Pasted pattern:");
    assert.equal(await page.locator("#text").inputValue(), "no pattern");
  },
);

inChromium("the top speed ends with a plain message", async (visit) => {
  await visit.pasteGlider();
  await visit.keys(...Array(59).fill("]"), " ");
  await visit.until("notice", /^This is the last generation .* Rewind/);
  assert.equal(await visit.count("generation"), 2n ** 64n - 1n);
  await visit.keys("r");
  await visit.until("generation", /^0$/);
  await visit.shows(GLIDER);
});

inChromium(
  "a spreadsheet's cells and a link can be pasted",
  async (visit, page) => {
    await page.evaluate(async () => {
      const png = await new Promise((resolve) => document.querySelector("canvas").toBlob(resolve));
      const text = new Blob(["0\t1\t0\r\n0\t0\t1\r\n1\t1\t1\r\n"], { type: "text/plain" });
      await navigator.clipboard.write([
        new ClipboardItem({ "text/plain": text, "image/png": png }),
      ]);
    });
    await visit.keys("Control+v");
    await visit.until("world", "3×3");
    await visit.shows(GLIDER);

    await visit.pasteGlider();
    await visit.press("Step", "Save", "Link");
    await visit.until("save", "Copied the link.");
    await visit.press("Close");
    await visit.give("1");
    await visit.until("world", "1×1");
    await visit.keys("Control+v");
    await visit.until("name", "Mine");
    await visit.shows(commandCells("- -g 1", GLIDER_RLE));
  },
  { permissions: ["clipboard-read", "clipboard-write"] },
);

inChromium("the second half of a double click draws and presses nothing", async (visit, page) => {
  const doubleClick = async (name) => {
    const control = page.getByRole("button", { name }).first();
    await control.scrollIntoViewIfNeeded();
    const { x, y, width, height } = await control.boundingBox();
    await page.mouse.move(x + width / 2, y + height / 2);
    const dialogs = await page.locator("dialog[open]").count();
    // The events carry their own times, so that a slow machine makes no difference.
    const [device, timestamp] = [await page.context().newCDPSession(page), Date.now() / 1000];
    for (const clickCount of [1, 2]) {
      for (const type of ["mousePressed", "mouseReleased"]) {
        const event = { type, x: x + width / 2, y: y + height / 2, button: "left", clickCount };
        await device.send("Input.dispatchMouseEvent", {
          ...event,
          timestamp: timestamp + clickCount / 10,
        });
      }
      await visit.wait(
        (before) => document.querySelectorAll("dialog[open]").length !== before,
        dialogs,
      );
    }
  };
  await visit.press("Draw");
  await doubleClick(/^Open$/);
  await doubleClick(/^Acorn/);
  await visit.until("speed", /\d\/s/);
  await visit.press("Rewind");
  await visit.shows([".O.....", "...O...", "OO..OOO"]);

  await visit.recent();
  await doubleClick("Start blank");
  await visit.until("name", "Drawing");
  await visit.still();
  assert.equal(await visit.text("population"), "0");
});

inChromium(
  "a swipe pans a pattern that was opened after drawing",
  async (visit, page) => {
    const acorn = [".O.....", "...O...", "OO..OOO"];
    await visit.soup(50, 50, "torus", 0, "Start blank");
    await visit.recent();
    await visit.press("Acorn");
    await visit.until("speed", /\d\/s/);
    await visit.press("Rewind");
    const { top } = await visit.shows(acorn);
    await touch(page, [[100, 300]], [[100, 320]], [[100, 340]]);
    assert.equal((await visit.shows(acorn)).top, top + 3 * 40);
  },
  { viewport: { width: 390, height: 740 }, ...PHONE },
);

inChromium(
  "with Draw, a tap, a click or Enter flips a cell, and a drag only draws",
  async (visit, page) => {
    const { left, top, scale } = await visit.pasteGlider();
    const cell = (x, y) => [left + (x + 0.5) * scale, top + (y + 0.5) * scale];
    await visit.press("Draw");
    for (const flip of [
      () => touch(page, [cell(1, 1)]),
      () => touch(page, [cell(1.4, 1)], [cell(1.6, 1)]),
      () => visit.tab.click(cell(1, 1)),
      () => visit.keys("d", "Enter", "m"),
    ]) {
      await flip();
      await visit.shows([".O.", ".OO", "OOO"]);
      await flip();
      await visit.shows(GLIDER);
    }
    await visit.press("Draw");
    await visit.tab.drag(cell(0, 2), cell(3, 2));
    await visit.shows([".O..", "..O.", "OOOO"]);
  },
  { hasTouch: true },
);

inChromium(
  "a pinch whose first finger moves early leaves no cells, and a long line stays",
  async (visit, page) => {
    const { scale } = await visit.pasteGlider();
    await visit.press("Draw");
    const apart = (distance) => [-1, 1].map((side) => [195 + side * distance, 360]);
    await touch(page, [[35, 360]], [[65, 360]], [[95, 360]], apart(100), apart(75), apart(50));
    assert.equal((await visit.shows(GLIDER)).scale, scale / 2);
    assert.doesNotMatch((await visit.recent())[0], /Edited/);

    await visit.press("Close");
    await touch(
      page,
      [[45, 200]],
      [[245, 200]],
      [
        [245, 200],
        [300, 300],
      ],
    );
    await visit.until("population", /^26$/);
  },
  { viewport: { width: 390, height: 740 }, ...PHONE },
);

inChromium("after Start blank by keyboard, Enter draws", async (visit, page) => {
  await page.locator("#show-open").press("Enter");
  await page.locator("#blank").press("Enter");
  await visit.until("hint", "Enter draws");
  await visit.keys("Enter", "ArrowRight", "Enter", "m");
  await visit.shows(["OO"]);
});

inChromium("a key that is held switches only once", async (visit, page) => {
  const hold = async (key) => {
    for (let repeat = 0; repeat < 4; repeat++) await page.keyboard.down(key);
    await page.keyboard.up(key);
  };
  await visit.pasteGlider();
  await visit.keys("d");
  await hold("Enter");
  await visit.keys("m");
  await visit.shows([".O.", ".OO", "OOO"]);
  await hold(" ");
  assert.equal(await page.locator("#play").getAttribute("aria-label"), "Pause");
});

inChromium(
  "the keys work on a Russian layout, and follow a German one's letters",
  async (visit) => {
    const press = (key, code, ctrlKey = false) =>
      visit.tab.evaluate(
        (init) => document.activeElement.dispatchEvent(new KeyboardEvent("keydown", init)),
        { key, code, ctrlKey, bubbles: true },
      );
    await visit.draw();
    await press("я", "KeyZ", true);
    await visit.shows([".O.", ".OO", "OOO"]);
    await press("z", "KeyY", true);
    await visit.shows(GLIDER);
    await press("ъ", "BracketRight");
    await press("ü", "BracketLeft");
    await press("т", "KeyN");
    await visit.until("generation", /^1$/);
    assert.equal(await visit.text("chosen-speed"), "64/s");
  },
);

inChromium("a link opens with words or brackets around it", async (visit, page) => {
  await visit.pasteGlider("#N Wow! (a glider)\n");
  await visit.press("Save", "Link");
  await page.getByLabel("The link").waitFor();
  const link = await page.getByLabel("The link").inputValue();
  await visit.press("Close");
  const showsIt = async () => {
    await visit.until("name", "Wow! (a glider)");
    await visit.press("Rewind");
    await visit.shows(GLIDER);
    assert.deepEqual([page.url(), await visit.text("notice")], [link, ""]);
  };
  for (const text of [
    `<${link}>`,
    `Look at ${link}, and tell me.`,
    `Hello,\r\n\r\nsee https://example.com/#top (or "${link}").\r\nBye`,
    `#life [this](${link})`,
  ]) {
    // A pattern that only mentions the link is itself.
    await visit.give(`#C From ${link}\nx = 2, y = 1\n2o!`);
    await visit.until("population", /^2$/);
    await visit.give(text);
    await showsIt();
  }
  await visit.load(`${link}>.`);
  await showsIt();
  await visit.give(`#C From ${link}\nx = 2, y = 1\n2?o!`);
  await visit.until("notice", /^Pasted pattern: /);
});
