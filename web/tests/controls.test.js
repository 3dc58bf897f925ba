// Keys, fingers, the clipboard and the dialogs do what a user expects.

import assert from "node:assert/strict";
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
    assert.match(await visit.text("hint"), /^Enter draws the cell at 1, 1\./);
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
