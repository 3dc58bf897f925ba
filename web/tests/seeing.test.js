// The cells can be seen, at any zoom and on any screen.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { World } from "lifebits";
import { ROOT } from "./command.js";
import { inChromium, PHONE } from "./suite.js";
import { GLIDER } from "./visit.js";

const SCREENS = {
  "a desktop": {},
  "an upright phone": { viewport: { width: 390, height: 740 }, ...PHONE },
  "a narrow phone": { viewport: { width: 320, height: 568 }, ...PHONE },
  "a phone held sideways": { viewport: { width: 740, height: 340 }, ...PHONE },
};

const acorn = World.parse(readFileSync(`${ROOT}/examples/patterns/acorn.rle`));
acorn.step(1e9);

/** Its ash is about 200 cells across, and its gliders are 500 million apart. */
async function openOldAcorn(visit) {
  await visit.give(acorn.write());
  await visit.until("generation", "1,000,000,000");
  await visit.still();
}

/**
 * The pixels that differ from the canvas's corner, as `[x, y, contrast]` in CSS pixels. The contrast
 * is that of WCAG, and the grid has too little to count.
 */
function marks(visit) {
  return visit.tab
    .evaluate(() => {
      const canvas = document.querySelector("canvas");
      const { data, width } = canvas
        .getContext("2d")
        .getImageData(0, 0, canvas.width, canvas.height);
      const linear = (at) => ((data[at] / 255 + 0.055) / 1.055) ** 2.4;
      const light = (at) => 0.2126 * linear(at) + 0.7152 * linear(at + 1) + 0.0722 * linear(at + 2);
      const [pixels, ground, found] = [new Uint32Array(data.buffer), light(0) + 0.05, []];
      pixels.forEach((pixel, index) => {
        if (pixel === pixels[0]) return;
        const ratio = (light(4 * index) + 0.05) / ground;
        const contrast = Math.max(ratio, 1 / ratio);
        const [x, y] = [index % width, Math.floor(index / width)];
        if (contrast > 2) found.push([x / devicePixelRatio, y / devicePixelRatio, contrast]);
      });
      return JSON.stringify(found);
    })
    .then(JSON.parse);
}

/** The top and the bottom of the part of the screen between the controls, and its size. */
function freePart(visit) {
  return visit.tab.evaluate(() => {
    const box = (id) => document.getElementById(id).getBoundingClientRect();
    return { top: box("top").bottom, bottom: box("dock").top, innerWidth, innerHeight };
  });
}

function extent(found, axis) {
  const places = found.map((mark) => mark[axis]).sort((a, b) => a - b);
  return [places[0], places.at(-1)];
}

for (const [colorScheme, deviceScaleFactor] of [
  ["dark", 1],
  ["light", 2],
]) {
  inChromium(
    `every live pixel is plain to see in the ${colorScheme} theme`,
    async (visit) => {
      await openOldAcorn(visit);
      // The ash, and a bunch of gliders in each of the four directions.
      const bold = (await marks(visit)).filter(([, , contrast]) => contrast > 7);
      assert.ok(bold.length >= 5 * (4 * deviceScaleFactor) ** 2, `${bold.length} pixels`);

      await visit.keys("c");
      await visit.still();
      for (let halvings = 0; halvings < 8; halvings++) {
        await visit.keys("-");
        await visit.still();
        const found = await marks(visit);
        assert.ok(found.length >= 9);
        assert.deepEqual(
          found.filter(([, , contrast]) => contrast < 4),
          [],
        );
      }
    },
    { colorScheme, deviceScaleFactor },
  );
}

inChromium("zooming in from a fit ends in the ash, which Core fits", async (visit) => {
  await openOldAcorn(visit);
  const cells = async () => {
    await visit.still();
    return (await marks(visit)).length;
  };
  // Faster than the worker answers, to between one and two pixels for each cell.
  await visit.tab.evaluate(() => {
    for (let press = 0; press < 20; press++) document.getElementById("zoom-in").click();
  });
  assert.ok((await cells()) > 500);
  for (let press = 0; press < 6; press++) {
    await visit.keys("+");
    assert.ok((await cells()) > 500);
  }

  await visit.press("Fit", "Core");
  await visit.still();
  const found = await marks(visit);
  const [{ top, bottom }, [first, last]] = [await freePart(visit), extent(found, 1)];
  assert.ok(first >= top && last <= bottom && last - first > (bottom - top) / 2);
  // All of it but thirteen gliders, in squares of one size.
  assert.ok(Number.isInteger(Math.sqrt(found.length / (633 - 13 * 5))));
});

for (const [name, options] of Object.entries(SCREENS)) {
  inChromium(
    `on ${name}, Fit uses the free part, and every control is in reach`,
    async (visit, page) => {
      await visit.give("x = 1, y = 3000\no2999$o!");
      await visit.until("population", /^2$/);
      await visit.still();
      const { top, bottom, innerWidth, innerHeight } = await freePart(visit);
      const [first, last] = extent(await marks(visit), 1);
      assert.ok(first > top && first < top + 15 && last < bottom && last > bottom - 15);
      assert.ok(bottom - top > 0.55 * innerHeight, `${bottom - top} pixels are free`);

      const check = async (selector) => {
        const controls = await page.locator(`${selector} :is(button, input, select):visible`).all();
        assert.ok(controls.length > 1);
        for (const control of controls) {
          const { x, width, height } = await control.boundingBox();
          assert.ok(x >= 0 && x + width <= innerWidth && width >= 44 && height >= 44);
        }
      };
      await check(".panel");
      await visit.recent();
      await check("dialog");
    },
    options,
  );
}

inChromium("a growing pattern is followed before it passes under the controls", async (visit) => {
  await visit.give("x = 4, y = 5\n3o$o2bo$o$o$bobo!");
  await visit.until("population", /^9$/);
  const { top, bottom } = await freePart(visit);
  for (let steps = 0; steps < 10; steps++) {
    await visit.keys("n", "n", "n", "n");
    await visit.still();
    const [first, last] = extent(await marks(visit), 1);
    assert.ok(first >= top && last <= bottom);
  }
});

inChromium("when no live cell is in view, the page says so and offers Fit", async (visit) => {
  const findIt = async () => {
    await visit.until("absence", "No live cell is in view.");
    await visit.press("Fit");
    await visit.until("absence", /^$/);
    assert.ok((await visit.shows(GLIDER)).scale >= 16);
  };
  await visit.drawOnBlank(GLIDER, 2000);
  assert.equal(await visit.text("absence"), "");
  await visit.keys("m", "]", "]", "]", " ");
  await visit.until("absence", "No live cell");
  await visit.until("generation", /[3-9]\d\d|,/);
  await visit.keys(" ");
  await visit.still();
  while ((await visit.count("generation")) % 4n) {
    await visit.keys("n");
    await visit.still();
  }
  await findIt();
  await visit.keys("ArrowLeft");
  await visit.reload();
  await findIt();
  await visit.keys(...Array(10).fill("ArrowLeft"), "r");
  await findIt();

  await visit.give("x = 1, y = 1\no!");
  await visit.until("population", /^1$/);
  await visit.keys("n");
  await visit.until("absence", "There are no live cells.");
});

inChromium(
  "cells under the controls are not in view",
  async (visit) => {
    await visit.pasteGlider();
    await visit.tab.drag([100, 500], [100, 250]);
    await visit.still();
    assert.equal(await visit.text("absence"), "");
    await visit.tab.drag([100, 500], [100, 435]);
    await visit.shows(GLIDER);
    await visit.until("absence", "No live cell is in view.");
  },
  SCREENS["an upright phone"],
);

inChromium(
  "on a dense display, gliders of a pixel or two for each cell are marked",
  async (visit) => {
    const young = World.parse(readFileSync(`${ROOT}/examples/patterns/acorn.rle`));
    for (const generation of [1500, 2000]) {
      young.step(BigInt(generation) - young.generation);
      await visit.give(young.write());
      await visit.until("generation", generation.toLocaleString("en"));
      await visit.still();
      // The glider that is farthest to the left covers at least 4x4 CSS pixels.
      const found = await marks(visit);
      const [first] = extent(found, 0);
      assert.ok(found.filter(([x, , contrast]) => x < first + 6 && contrast > 7).length >= 12 * 12);
    }
  },
  SCREENS["an upright phone"],
);

for (const colorScheme of ["dark", "light"]) {
  inChromium(
    `the grid and a board's edge stand out in the ${colorScheme} theme`,
    async (visit) => {
      await visit.soup(10, 10, "dead", 0, "Start blank");
      await visit.still();
      // From beyond the board, over its edge, a cell and a line of the grid.
      const lights = await visit.tab.evaluate(() => {
        const { data } = document
          .querySelector("canvas")
          .getContext("2d")
          .getImageData(0, 310, 450, 1);
        const linear = (at) => ((data[at] / 255 + 0.055) / 1.055) ** 2.4;
        const light = (at) =>
          0.2126 * linear(at) + 0.7152 * linear(at + 1) + 0.0722 * linear(at + 2);
        return [...new Set(Array.from({ length: 450 }, (_, x) => light(4 * x) + 0.05))];
      });
      assert.equal(lights.length, 4);
      const [beyond, edge, dead, grid] = lights;
      const contrast = (a, b) => Math.max(a / b, b / a);
      assert.ok(contrast(edge, beyond) >= 3 && contrast(edge, dead) >= 3);
      assert.ok(contrast(grid, dead) >= 1.5);
    },
    { colorScheme },
  );
}

inChromium(
  "a full list of recent patterns leaves the paste box in sight",
  async (visit, page) => {
    for (let drawings = 0; drawings < 12; drawings++) await visit.draw();
    assert.equal((await visit.recent()).length, 13);
    const isInSight = (element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return element.contains(document.elementFromPoint(x + width / 2, y + height - 2));
    };
    for (const part of ["#text", "#choose-file", "#recent li >> nth=5"]) {
      assert.ok(await page.locator(part).evaluate(isInSight), part);
    }
  },
  { viewport: { width: 1280, height: 800 } },
);

for (const name of ["a narrow phone", "a phone held sideways"]) {
  inChromium(
    `on ${name}, a long name leaves the rule whole`,
    async (visit, page) => {
      await visit.give(
        `#N ${"A very long name ".repeat(9)}\nx = 3, y = 1, rule = B3678/S34678\n3o!`,
      );
      await visit.until("world", "B3678/S34678");
      const isWhole = (it) =>
        it.scrollWidth <= it.clientWidth && it.getBoundingClientRect().right <= innerWidth;
      assert.ok(await page.locator("#world").evaluate(isWhole));
      assert.ok((await page.locator("#name").boundingBox()).width > 80);
    },
    SCREENS[name],
  );
}
