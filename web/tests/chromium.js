// Chromium, through Playwright.

import { execSync } from "node:child_process";
import { chromium } from "playwright-core";

export function launch() {
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim(),
    args: [
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
      "--disable-quic",
    ],
  });
}

/**
 * A profile of its own, which may request nothing outside `url`.
 * @param {import("playwright-core").Browser} browser
 * @param {string} url
 * @param {import("playwright-core").BrowserContextOptions} options
 * @returns {Promise<import("./visit.js").Tab>}
 */
export async function newProfile(browser, url, options = {}) {
  const viewport = { width: 900, height: 640 };
  const context = await browser.newContext({ viewport, colorScheme: "dark", ...options });
  const faults = [];
  await context.route(
    (asked) => !asked.href.startsWith(url),
    (route) => {
      faults.push(route.request().url());
      return route.abort();
    },
  );
  return newTab(context, faults);
}

/**
 * Puts fingers down, moves them and lifts them. Each moment lists where they are.
 * @param {import("playwright-core").Page} page
 * @param {...import("./visit.js").Point[]} moments
 */
export async function touch(page, ...moments) {
  const device = await page.context().newCDPSession(page);
  let count = 0;
  for (const fingers of [...moments, []]) {
    const type = fingers.length > count ? "touchStart" : fingers.length ? "touchMove" : "touchEnd";
    const touchPoints = fingers.map(([x, y], id) => ({ x, y, id }));
    await device.send("Input.dispatchTouchEvent", { type, touchPoints });
    count = fingers.length;
  }
}

/**
 * @param {import("playwright-core").BrowserContext} context
 * @param {unknown[]} faults
 * @returns {Promise<import("./visit.js").Tab>}
 */
export async function newTab(context, faults) {
  const page = await context.newPage();
  page.setDefaultTimeout(60_000);
  page.on("pageerror", (error) => faults.push(error));
  page.on("dialog", (dialog) => dialog.accept());
  const { mouse } = page;
  return {
    page,
    faults,
    goto: (url) => page.goto(url),
    reload: () => page.reload(),
    evaluate: (code, argument) => page.evaluate(code, argument),
    key: (key) => page.keyboard.press(key),
    type: (text) => page.keyboard.insertText(text),
    click: (point) => mouse.click(...point),
    async drag(from, to) {
      await mouse.move(...from);
      await mouse.down();
      await mouse.move(...to, { steps: 2 });
      await mouse.up();
    },
    async wheel(point, pixels) {
      await mouse.move(...point);
      await mouse.wheel(0, pixels);
    },
    close: () => context.close(),
  };
}
