import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { commandCells } from "./command.js";

/**
 * What a visit needs of a browser.
 * @typedef {[x: number, y: number]} Point
 * @typedef {object} Tab
 * @property {unknown[]} faults Errors, and requests for anything but the page's own files.
 * @property {import("playwright-core").Page} [page]
 * @property {(url: string) => Promise<unknown>} goto
 * @property {() => Promise<unknown>} reload
 * @property {(code: Function, argument?: unknown) => Promise<any>} evaluate
 * @property {(key: string) => Promise<void>} key
 * @property {(text: string) => Promise<void>} type
 * @property {(point: Point) => Promise<void>} click
 * @property {(from: Point, to: Point) => Promise<void>} drag
 * @property {(point: Point, pixels: number) => Promise<void>} wheel
 * @property {() => Promise<void>} close
 */

export const GLIDER = [".O.", "..O", "OOO"];
export const GLIDER_RLE = "x = 3, y = 3\nbo$2bo$3o!";
/** The glider after `draw`. */
export const DRAWING = [".O..", ".OOO", "OOO."];
const PATIENCE_MS = 12_000;

/** The page as a user meets it, by the labels of its controls. */
export class Visit {
  /**
   * @param {Tab} tab
   * @param {string} url
   */
  constructor(tab, url) {
    Object.assign(this, { tab, url });
  }

  static async of(tab, url) {
    const visit = new Visit(tab, url);
    await visit.load(url);
    return visit;
  }

  /** Loads an address afresh. */
  async load(url) {
    await this.tab.goto("about:blank");
    await this.tab.goto(url);
    await this.ready();
  }

  async reload() {
    await this.tab.reload();
    await this.ready();
  }

  ready() {
    return this.wait(() => !document.body.inert);
  }

  /** Runs `code` in the page until it gives something true, and returns that. */
  async wait(code, argument) {
    for (const end = Date.now() + PATIENCE_MS; Date.now() < end; await sleep(15)) {
      const found = await this.tab.evaluate(code, argument);
      if (found) return found;
    }
    const text = await this.tab.evaluate(() => {
      const parts = [...document.querySelectorAll(".readout :is(h1, p, dd), .notice")];
      return parts.map((part) => part.textContent).join(" | ");
    });
    assert.fail(`waited in vain for ${JSON.stringify(argument)} with ${code}\nin:\n${text}`);
  }

  /** Clicks the first control whose label starts with each name, once the pointer can reach it. */
  async press(...names) {
    const find = (name) => {
      const scope = document.querySelector("dialog[open]") ?? document;
      const control = [...scope.querySelectorAll("button, input, textarea")].find((it) => {
        const label = it.ariaLabel ?? (it.labels[0] ?? it).textContent;
        return it.checkVisibility() && it.ariaDisabled !== "true" && label.trim().startsWith(name);
      });
      if (!control) return false;
      control.scrollIntoView({ block: "nearest" });
      const { x, y, width, height } = control.getBoundingClientRect();
      const point = [x + Math.min(width / 2, 20), y + height / 2];
      return control.contains(document.elementFromPoint(...point)) && point;
    };
    for (const name of names) await this.tab.click(await this.wait(find, name));
  }

  /** Shows Open, and waits for its list of recent patterns. It returns their names and details. */
  async recent() {
    await this.press("Open");
    return this.wait(() => {
      const names = [...document.querySelectorAll("#recent strong")];
      const line = (name) => `${name.textContent} ${name.nextSibling.textContent}`;
      return names.length > 0 && names.map(line);
    });
  }

  async fill(label, text) {
    await this.press(label);
    await this.tab.evaluate(() => document.activeElement.select());
    await this.tab.type(String(text));
  }

  async keys(...keys) {
    for (const key of keys) await this.tab.key(key);
  }

  text(id) {
    return this.tab.evaluate((id) => document.getElementById(id).textContent, id);
  }

  /** Waits until the text of the element with this id matches, or holds this string. */
  until(id, pattern) {
    const matches = ([id, text, source]) => {
      const { textContent } = document.getElementById(id);
      return source ? new RegExp(source).test(textContent) : textContent.includes(text);
    };
    return this.wait(matches, [id, String(pattern), pattern.source ?? null]);
  }

  /** Waits until a paused page has nothing more to show or to store. */
  async still() {
    await this.tab.evaluate(() => new Promise(requestAnimationFrame));
    await this.wait(() => document.querySelector("canvas").ariaBusy === "false");
  }

  async count(id) {
    return BigInt((await this.text(id)).replaceAll(",", ""));
  }

  async soup(width, height, edges, seed, action = "Make a soup") {
    await this.recent();
    for (const [label, value] of Object.entries({ Width: width, Height: height, Seed: seed })) {
      await this.fill(label, value);
    }
    await this.tab.evaluate((value) => {
      document.getElementById("soup-edges").value = value;
    }, edges);
    await this.press(action);
    if (action !== "Make a soup") return this.until("name", "Drawing");
    await this.until("name", `Soup ${seed}`);
    await this.wait(() => document.getElementById("play").ariaLabel === "Pause");
  }

  /** Pastes text, or drops a file's bytes. */
  give(contents, name) {
    const give = ([contents, name]) => {
      const value = new DataTransfer();
      if (name) value.items.add(new File([Uint8Array.from(contents)], name));
      else value.setData("text/plain", contents);
      const event = new Event(name ? "drop" : "paste", { bubbles: true });
      Object.defineProperty(event, name ? "dataTransfer" : "clipboardData", { value });
      document.body.dispatchEvent(event);
    };
    return this.tab.evaluate(give, [name ? [...contents] : contents, name ?? null]);
  }

  async pasteGlider(comments = "#N Mine\n") {
    await this.give(comments + GLIDER_RLE);
    await this.until("population", /^5$/);
    return this.shows(GLIDER);
  }

  /** Starts blank, and clicks these cells. It gives where on the screen a cell is. */
  async drawOnBlank(rows, side = 200) {
    await this.soup(side, side, "torus", 0, "Start blank");
    await this.wait(() => document.getElementById("draw").checked);
    await this.still();
    const cell = (x, y) => [402 + 16 * x, 300 + 16 * y];
    for (const [y, row] of rows.entries()) {
      for (const { index } of row.matchAll("O")) await this.tab.click(cell(index, y));
    }
    await this.shows(rows);
    return cell;
  }

  /** Plays until it is past generation 9, and pauses. */
  async playAWhile() {
    await this.press("Play");
    await this.until("generation", /\d\d/);
    await this.press("Pause");
    await this.still();
  }

  /** Opens the first recent pattern whose line matches, and waits for it. */
  async reopen(line) {
    const lines = await this.recent();
    const row = lines.findIndex((it) => line.test(it));
    assert.notEqual(row, -1, `${line} is not in ${lines}`);
    await this.tab.evaluate((row) => {
      document.getElementById("recent").children[row].firstChild.click();
    }, row);
    await this.wait(() => !document.querySelector("dialog[open]"));
  }

  /** Pastes the glider, and makes it `DRAWING` with the keyboard. */
  async draw() {
    await this.pasteGlider();
    await this.keys("d", "Enter", "ArrowRight", "ArrowRight", "Enter", "m");
    return this.shows(DRAWING);
  }

  /** Pauses, and asserts that the page shows what the command computes for its generation. */
  async pauseAndCompare(flags, input) {
    await this.press("Pause");
    await this.still();
    await this.press("Fit");
    const generation = await this.count("generation");
    await this.shows(commandCells(`${flags} -g ${generation}`, input));
    return generation;
  }

  /**
   * Reads the live cells off the canvas's pixels, in the dark theme, given how many columns they
   * span. It gives them as rows of `.` and `O`, with where they start, and their size in pixels.
   */
  async shown(columns) {
    await this.still();
    return this.tab.evaluate((columns) => {
      const canvas = document.querySelector("canvas");
      const { data, width } = canvas
        .getContext("2d")
        .getImageData(0, 0, canvas.width, canvas.height);
      const isLive = (x, y) => data[4 * (y * width + x)] === 255;
      let [left, top, right, bottom, pixels] = [Infinity, Infinity, -1, -1, 0];
      for (let y = 0; y < canvas.height; y++) {
        for (let x = 0; x < width; x++) {
          if (!isLive(x, y)) continue;
          pixels++;
          [left, top] = [Math.min(left, x), Math.min(top, y)];
          [right, bottom] = [Math.max(right, x), y];
        }
      }
      // A line of the grid covers the last pixels of the last column.
      const scale = Math.ceil((right - left + devicePixelRatio) / columns);
      const rows = [];
      for (let y = top; y <= bottom; y += scale) {
        const cell = (_, column) => (isLive(left + column * scale, y) ? "O" : ".");
        rows.push(Array.from({ length: columns }, cell).join(""));
      }
      return { rows, left, top, scale, pixels };
    }, columns);
  }

  /** Asserts that the canvas shows just these rows, with every cell a sharp square of one size. */
  async shows(rows) {
    const shown = await this.shown(rows[0].length);
    assert.deepEqual(shown.rows, rows);
    const population = rows.join("").replaceAll(".", "").length;
    assert.equal(await this.count("population"), BigInt(population));
    assert.ok(Number.isInteger(Math.sqrt(shown.pixels / population)), "the cells are blurred");
    return shown;
  }
}
