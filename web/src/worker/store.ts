// The recent patterns in the browser's storage, which every tab shares. Each has an entry for the
// list, and apart from that its source, which may be large.

import { createStore, promisifyRequest as result } from "idb-keyval";
import type { Source } from "./source.ts";

/** Older patterns are dropped past this many, unless they were edited. */
const MOST_UNEDITED = 6;
/** The first release stored one pattern, under this key. */
const OLD_KEY = "lifebits";

export interface Entry {
  id: string;
  /** It differs after every edit. */
  version: string;
  name: string;
  population?: bigint;
  isEdited: boolean;
  isLinked: boolean;
  /** When it was last opened or changed. */
  time: number;
}

/** Where a pattern is stored, and which version this tab last saw there. */
export interface Slot {
  id: string;
  version?: string;
}

const transaction = createStore("keyval-store", "keyval");

export function unique(): string {
  return crypto.getRandomValues(new BigUint64Array(1)).join();
}

/** The latest first. */
export function entries(): Promise<Entry[]> {
  return transaction("readonly", entriesIn);
}

export function read(id: string): Promise<[Entry, Source] | undefined> {
  return transaction("readonly", async (store) => {
    const entry: Entry | undefined = await result(store.get(["entry", id]));
    return entry && [entry, await result(store.get(["source", id]))];
  });
}

/** Stores a pattern in its slot, or moves to a new one if another tab has changed what is there. */
export function write(
  slot: Slot,
  facts: Omit<Entry, "id" | "time">,
  source: Source,
): Promise<void> {
  return transaction("readwrite", async (store) => {
    const others = await entriesIn(store);
    const isTaken = others.some(({ id, version }) => id === slot.id && version !== slot.version);
    const id = isTaken ? unique() : slot.id;
    put(store, { ...facts, id, time: Date.now() }, source);
    const unedited = others.filter((other) => !other.isEdited && other.id !== id);
    for (const old of unedited.slice(MOST_UNEDITED - 1)) drop(store, old.id);
    await result(store.transaction);
    Object.assign(slot, { id, version: facts.version });
  });
}

export function remove(id: string): Promise<void> {
  return transaction("readwrite", (store) => {
    drop(store, id);
    return result(store.transaction);
  });
}

/** Moves the first release's pattern into the list, if it is there, and gives its id. */
export function adoptOld(): Promise<string | undefined> {
  return transaction("readwrite", async (store) => {
    const old: { source: Source; isEdited: boolean } | undefined = await result(store.get(OLD_KEY));
    if (!old) return;
    const [{ source, isEdited }, id, time] = [old, unique(), Date.now()];
    put(store, { id, version: id, name: source.name, isEdited, isLinked: false, time }, source);
    store.delete(OLD_KEY);
    return id;
  });
}

async function entriesIn(store: IDBObjectStore): Promise<Entry[]> {
  // An array sorts after every string.
  const found: Entry[] = await result(store.getAll(IDBKeyRange.bound(["entry"], ["entry", []])));
  return found.sort((a, b) => b.time - a.time);
}

function put(store: IDBObjectStore, entry: Entry, source: Source): void {
  store.put(source, ["source", entry.id]);
  store.put(entry, ["entry", entry.id]);
}

function drop(store: IDBObjectStore, id: string): void {
  for (const part of ["entry", "source"]) store.delete([part, id]);
}
