// Firefox, through geckodriver. Playwright drives only its own build of it.

import { execSync } from "node:child_process";
import { Key } from "selenium-webdriver";
import { Driver, Options, ServiceBuilder } from "selenium-webdriver/firefox.js";

const KEYS = {
  Control: Key.CONTROL,
  Alt: Key.ALT,
  Enter: Key.ENTER,
  Tab: Key.TAB,
  ArrowRight: Key.ARROW_RIGHT,
  ArrowDown: Key.ARROW_DOWN,
};

/** @param {string} command */
function find(command) {
  return execSync(command).toString().trim();
}

export async function launch() {
  const options = new Options()
    .setBinary(process.env.FIREFOX ?? find("command -v firefox-esr || command -v firefox"))
    .addArguments("--headless", "--width=900", "--height=740")
    .setPreference("layout.css.prefers-color-scheme.content-override", 0)
    // The page is served by number, and Firefox's own services are not wanted.
    .setPreference("network.dns.disabled", true)
    .enableBidi();
  const service = new ServiceBuilder(process.env.GECKODRIVER ?? find("command -v geckodriver"));
  const driver = Driver.createSession(options, service.setHostname("127.0.0.1").build());
  const faults = [];
  await driver.script().addJavaScriptErrorHandler(({ text }) => faults.push(text));
  return { driver, faults, close: () => driver.quit() };
}

/**
 * Firefox takes seconds to start, so tests share its one tab. Each has an origin of its own.
 * @param {Awaited<ReturnType<typeof launch>>} browser
 * @returns {import("./visit.js").Tab}
 */
export function newProfile({ driver, faults }) {
  const at = ([x, y]) => ({ x: Math.round(x), y: Math.round(y), duration: 0 });
  const actions = () => driver.actions({ async: true });
  faults.length = 0;
  return {
    faults,
    goto: (url) => driver.get(url),
    reload: () => driver.navigate().refresh(),
    evaluate: (code, argument) => driver.executeScript(code, argument),
    key(chord) {
      const keys = chord.split(/\+(?=.)/).map((key) => KEYS[key] ?? key);
      const pressed = keys.reduce((all, key) => all.keyDown(key), actions());
      return keys.reduceRight((all, key) => all.keyUp(key), pressed).perform();
    },
    type: (text) => actions().sendKeys(text).perform(),
    click: (point) => actions().move(at(point)).press().release().perform(),
    drag: (from, to) => actions().move(at(from)).press().move(at(to)).release().perform(),
    wheel: ([x, y], pixels) => actions().scroll(x, y, 0, pixels).perform(),
    close: () => driver.get("about:blank"),
  };
}
