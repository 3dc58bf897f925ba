// What each release's page stored opens whole. That page wrote the fixture, and it never changes.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { World } from "lifebits";
import { inBoth, inChromium, UNVISITED } from "./suite.js";
import { DRAWING, GLIDER } from "./visit.js";

function fixture(release) {
  return JSON.parse(readFileSync(new URL(`release/${release}.json`, import.meta.url)));
}

/**
 * Leaves the page, and puts records where the releases kept them. `$bigint`, `$bytes` (in base 64)
 * and `$undefined` stand for what JSON lacks.
 */
async function plant(visit, { place, records, localStorage = {} }) {
  const store = async (json) => {
    const [{ database, version, store }, records, items] = JSON.parse(json, (_, value) => {
      if (value?.$bigint) return BigInt(value.$bigint);
      if (value?.$bytes) return Uint8Array.from(atob(value.$bytes), (byte) => byte.charCodeAt(0));
      return value?.$undefined ? undefined : value;
    });
    const opening = indexedDB.open(database, version);
    opening.onupgradeneeded = () => opening.result.createObjectStore(store);
    await new Promise((onsuccess, onerror) => Object.assign(opening, { onsuccess, onerror }));
    const writing = opening.result.transaction(store, "readwrite");
    for (const [key, value] of records) writing.objectStore(store).put(value, key);
    await new Promise((oncomplete, onerror) => Object.assign(writing, { oncomplete, onerror }));
    opening.result.close();
    Object.assign(window.localStorage, items);
  };
  await visit.tab.goto(`${visit.url}icon.svg`);
  await visit.tab.evaluate(store, JSON.stringify([place, records, localStorage]));
}

/** Reloads as a tab that was showing this stored pattern. */
async function reloadAt(visit, id) {
  await visit.tab.evaluate(([id, url]) => history.replaceState({ id }, "", url), [id, visit.url]);
  await visit.reload();
}

/** The figures at the top of the page, and what it saves, at the pattern's start. */
async function shownBy(visit, page) {
  await visit.press("Rewind");
  await visit.still();
  await visit.press("Save");
  const [download] = await Promise.all([page.waitForEvent("download"), visit.press("RLE")]);
  const saved = World.parse(readFileSync(await download.path()));
  const bounds = ["x", "y", "width", "height"].map((part) => saved.bounds[part]);
  const hash = createHash("sha256").update(bounds.join());
  const shown = {
    comments: saved.comments.map(({ text }) => text),
    cells: hash.update(saved.window(...bounds)).digest("hex"),
  };
  for (const id of ["name", "world", "generation", "population"]) shown[id] = await visit.text(id);
  return shown;
}

inBoth("the link and the records of 749a239 open", async (visit) => {
  const { link, place, records } = fixture("749a239");
  const restore = async ({ source, isEdited }) => {
    // An array stands for bytes.
    const isBytes = Array.isArray(source.file);
    const file = isBytes ? { $bytes: Buffer.from(source.file).toString("base64") } : source.file;
    const record = { source: { ...source, file }, isEdited };
    await plant(visit, { place, records: [[place.key, record]] });
    await visit.load(visit.url);
    await visit.until("name", source.name);
  };
  await restore(records.edited);
  await visit.shows(DRAWING);
  await visit.until("world", "B36/S23");
  await restore(records.dropped);
  await visit.pauseAndCompare("-", Buffer.from(records.dropped.source.file));
  await restore(records.soup);
  await visit.pauseAndCompare("--soup 30x20 --seed 7 --edges torus");
  await visit.recent();
  await visit.press(records.edited.source.name);
  await visit.until("name", records.edited.source.name);
  await visit.shows(DRAWING);

  await visit.load(visit.url + link);
  await visit.press("Rewind");
  await visit.until("generation", /^1$/);
  await visit.until("name", "Größe & co");
  await visit.until("world", "B36/S23");
  await visit.shows(["O.O", ".OO", ".O."]);
});

inBoth(
  "the list of 656e35a is whole, and a tab keeps its view",
  async (visit) => {
    const stored = fixture("656e35a");
    await plant(visit, stored);
    await visit.load(visit.url);
    const { state, view } = stored.tab;
    const listed = await visit.recent();
    for (const { name, population } of Object.values(stored.shown)) {
      const row = listed.findIndex(
        (it) => it.startsWith(name) && it.includes(`${population} cells`),
      );
      assert.notEqual(row, -1, `${name} is not in ${listed}`);
      listed.splice(row, 1);
    }
    assert.deepEqual(listed, []);
    assert.match(await visit.text("recent"), /9 cells\n.* · B36\/S23/);
    await reloadAt(visit, state.id);
    assert.equal((await visit.shows(view.rows)).scale, view.scale);
  },
  UNVISITED,
);

inChromium(
  "every record and link of 656e35a opens whole",
  async (visit, page) => {
    const stored = fixture("656e35a");
    await plant(visit, stored);
    for (const [id, shown] of Object.entries(stored.shown)) {
      await reloadAt(visit, id);
      assert.deepEqual(await shownBy(visit, page), shown);
    }
    for (const { link, shown } of stored.links) {
      await visit.load(visit.url + link);
      assert.deepEqual(await shownBy(visit, page), shown);
    }
  },
  UNVISITED,
);

inChromium(
  "old patterns leave the shared database once, and another app's records stay",
  async (visit, page) => {
    const { place, records, tab } = fixture("656e35a");
    const own = records.filter(([[, id]]) => id === tab.state.id);
    const others = [
      ["theme", "dark"],
      [["entry", "diary"], { id: "diary", time: 1 }],
      [["entry", "nothing"], null],
    ];
    const left = () =>
      page.evaluate(async ({ database, store }) => {
        const opening = indexedDB.open(database);
        await new Promise((onsuccess) => Object.assign(opening, { onsuccess }));
        const all = opening.result.transaction(store).objectStore(store).getAll();
        await new Promise((onsuccess) => Object.assign(all, { onsuccess }));
        return all.result;
      }, place);
    // The second time is as if the first had been cut short before it deleted them.
    for (let time = 0; time < 2; time++) {
      await plant(visit, { place, records: [...own, ...others] });
      await visit.load(visit.url);
      assert.equal((await visit.recent()).length, 1);
      assert.deepEqual(
        await left(),
        others.map(([, value]) => value),
      );
    }

    // A tab with the old page stores the drawing again, after this page has changed it.
    await visit.press("Close", "Rule", "Seeds");
    await visit.until("world", "B2/S");
    await visit.still();
    await plant(visit, { place, records: own });
    await visit.load(visit.url);
    const rules = (await visit.recent()).map((line) => line.split(" · ").at(-1));
    assert.deepEqual(rules.sort(), ["B2/S", "B36/S23"]);
  },
  UNVISITED,
);

inBoth(
  "an old record that takes long to run up to its edit can be cancelled, and is kept",
  async (visit) => {
    const { place, records } = fixture("656e35a");
    const [[, id], source] = records.find(([, value]) => value.edits);
    // A soup of Day & Night that large is not settled for a long time.
    Object.assign(source.soup, { width: 4000, height: 4000, rule: "B3678/S34678" });
    source.edits.at(-1).generation = { $bigint: "1000000000" };
    await plant(visit, { place, records: records.filter(([key]) => key[1] === id) });
    await visit.tab.goto(visit.url);
    await visit.press("Cancel");
    await visit.ready();
    await visit.until("notice", "was not restored: it was cancelled");
    await visit.pasteGlider();
    await visit.recent();
    await visit.press("Soup 3", "Cancel");
    await visit.until("open", "Soup 3: it was cancelled");
    await visit.press("Close");
    await visit.shows(GLIDER);
  },
  UNVISITED,
);
