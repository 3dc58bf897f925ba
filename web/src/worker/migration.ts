// Earlier releases stored their patterns in idb-keyval's default database, which any other app on
// the origin may use and clear. They move to the page's own, and nothing else there is touched.

import { promisifyRequest as result } from "idb-keyval";
import { SMALL_POPULATION, worldFrom } from "./source.ts";
import { add, drop, entriesIn, readIn, type Stored, unique } from "./store.ts";
import { summaryOf } from "./summary.ts";

const [DATABASE, STORE] = ["keyval-store", "keyval"];
/** The first page stored one pattern, under this key. */
const SINGLE_KEY = "lifebits";

type Access = () => IDBObjectStore;

/** Each pattern is deleted only once its copy is stored, so this may be cut short at any point. */
export async function migrate(): Promise<void> {
  const opening = indexedDB.open(DATABASE);
  // Opening a database that does not exist would make it.
  opening.onupgradeneeded = () => opening.transaction?.abort();
  const database = await result(opening).catch((error) => {
    if (error?.name !== "AbortError") throw error;
  });
  if (!database) return;
  const access: Access = () => database.transaction(STORE, "readwrite").objectStore(STORE);
  try {
    if (!database.objectStoreNames.contains(STORE)) return;
    await moveSingle(access);
    for (const entry of await entriesIn(access())) {
      if (entry?.stamp && typeof entry.id === "string") await moveListed(access, entry.id);
    }
  } finally {
    database.close();
  }
}

async function moveSingle(access: Access): Promise<void> {
  const single = await result(access().get(SINGLE_KEY));
  if (!single?.source) return;
  const [{ source, isEdited }, id] = [single, unique()];
  const facts = { name: source.name, version: id, isEdited, isLinked: false };
  await add({ entry: { ...facts, id, stamp: id, time: Date.now() }, source });
  await result(access().delete(SINGLE_KEY));
}

async function moveListed(access: Access, id: string): Promise<void> {
  const stored = await readIn(access(), id);
  if (!stored) return;
  await add(summarised(stored));
  const store = access();
  // A tab that still has the earlier page may have written meanwhile. That moves next time.
  if ((await result(store.get(["entry", id])))?.stamp === stored.entry.stamp) drop(store, id);
  await result(store.transaction);
}

/** Gives a small pattern its picture now. Any other gets one when it is opened. */
function summarised({ entry, source }: Stored): Stored {
  if (source.edits || (entry.population ?? 0n) > SMALL_POPULATION) return { entry, source };
  try {
    const world = worldFrom(source);
    const summary = summaryOf(world);
    world.free();
    return { entry: { ...entry, ...summary }, source };
  } catch {
    // Opening it will say what is wrong.
    return { entry, source };
  }
}
