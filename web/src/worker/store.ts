// The recent patterns in the browser's storage, which every tab shares. Each is in three parts: an
// entry for the list, its source, and apart from that the source's file, which may be large.

import { createStore, promisifyRequest as result } from "idb-keyval";
import type { Source } from "./source.ts";

/** Older patterns are dropped past this many, unless they were edited. */
const MOST_UNEDITED = 6;
/** The first release stored one pattern, under this key. */
const OLD_KEY = "lifebits";
const PARTS = ["entry", "source", "file"];

export interface Entry {
  id: string;
  /** The version differs after every edit, and the stamp after every write. */
  version: string;
  stamp: string;
  name: string;
  population?: bigint;
  isEdited: boolean;
  isLinked: boolean;
  /** When it was last opened or changed. */
  time: number;
}

/** Where a pattern is stored, and what this tab last saw there. */
export interface Slot {
  id: string;
  seen?: { version: string; stamp: string; file: unknown };
}

const transaction = createStore("keyval-store", "keyval");

export function unique(): string {
  return crypto.getRandomValues(new BigUint64Array(1)).join();
}

/** The latest first. */
export function entries(): Promise<Entry[]> {
  return transaction("readonly", entriesIn);
}

export function read(
  id: string,
): Promise<{ source: Source; slot: Slot; isEdited: boolean } | undefined> {
  return transaction("readonly", async (store) => {
    const [entry, rest, file] = await Promise.all(
      PARTS.map((part) => result(store.get([part, id]))),
    );
    if (!entry) return;
    const source = file === undefined ? rest : { ...rest, file };
    const { version, stamp, isEdited } = entry;
    return { source, slot: { id, seen: { version, stamp, file } }, isEdited };
  });
}

/** Stores a pattern in its slot, or moves to a new one if another tab has changed what is there. */
export function write(
  slot: Slot,
  facts: Omit<Entry, "id" | "stamp" | "time">,
  source: Source,
): Promise<void> {
  return transaction("readwrite", async (store) => {
    const others = await entriesIn(store);
    const there = others.find(({ id }) => id === slot.id);
    const id = there && there.version !== slot.seen?.version ? unique() : slot.id;
    const [stamp, { file, ...rest }] = [unique(), { file: undefined, ...source }];
    const hasFile = there && there.stamp === slot.seen?.stamp && file === slot.seen.file;
    if (!hasFile) store.put(file, ["file", id]);
    store.put(rest, ["source", id]);
    store.put({ ...facts, id, stamp, time: Date.now() } satisfies Entry, ["entry", id]);
    const unedited = others.filter((other) => !other.isEdited && other.id !== id);
    for (const old of unedited.slice(MOST_UNEDITED - 1)) drop(store, old.id);
    await result(store.transaction);
    Object.assign(slot, { id, seen: { version: facts.version, stamp, file } });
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
    const [{ source, isEdited }, id] = [old, unique()];
    const facts = { name: source.name, isEdited, isLinked: false, time: Date.now() };
    store.put(source, ["source", id]);
    store.put({ ...facts, id, version: id, stamp: id } satisfies Entry, ["entry", id]);
    store.delete(OLD_KEY);
    return id;
  });
}

async function entriesIn(store: IDBObjectStore): Promise<Entry[]> {
  // An array sorts after every string.
  const found: Entry[] = await result(store.getAll(IDBKeyRange.bound(["entry"], ["entry", []])));
  return found.sort((a, b) => b.time - a.time);
}

function drop(store: IDBObjectStore, id: string): void {
  for (const part of PARTS) store.delete([part, id]);
}
