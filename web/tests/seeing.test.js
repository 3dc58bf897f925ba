// The cells can be seen, at any zoom and on any screen.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { World } from "lifebits";
import { ROOT } from "./command.js";
import { inChromium, PHONE } from "./suite.js";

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
 * is that of WCAG, and the grid has too little of it to count.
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
        if (contrast > 1.2) found.push([x / devicePixelRatio, y / devicePixelRatio, contrast]);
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
