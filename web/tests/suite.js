// Declares tests that each visit the page for the first time.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import * as chromium from "./chromium.js";
import * as firefox from "./firefox.js";
import { serve } from "./server.js";
import { Visit } from "./visit.js";

/** @typedef {(visit: Visit, page: import("playwright-core").Page) => Promise<void>} Body */

export const PHONE = { deviceScaleFactor: 3, hasTouch: true, isMobile: true };
/** The test loads the page itself. */
export const UNVISITED = { isUnvisited: true };

const browsers = new Map();
// They stay open, so that no later test is given the same port, and with it the same storage.
const servers = [];
after(() => Promise.all([...browsers.values(), ...servers].map((it) => it.close())));

function declare(driver, name, body, { isUnvisited, ...options } = {}) {
  test(name, async () => {
    if (!browsers.has(driver)) browsers.set(driver, await driver.launch());
    servers.push(await serve());
    const [url] = servers.at(-1).resolvedUrls.local;
    const tab = await driver.newProfile(browsers.get(driver), url, options);
    try {
      await body(isUnvisited ? new Visit(tab, url) : await Visit.of(tab, url), tab.page);
    } finally {
      await tab.close();
    }
    assert.deepEqual(tab.faults, []);
  });
}

/**
 * A test in Chromium, which may use Playwright's page.
 * @param {string} name
 * @param {Body} body
 * @param {import("playwright-core").BrowserContextOptions} [options]
 */
export function inChromium(name, body, options) {
  declare(chromium, name, body, options);
}

/**
 * @param {string} name
 * @param {(visit: Visit) => Promise<void>} body
 * @param {typeof UNVISITED} [options]
 */
export function inBoth(name, body, options) {
  declare(chromium, name, body, options);
  declare(firefox, `${name}, in Firefox`, body, options);
}
