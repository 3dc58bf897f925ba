// The recent patterns in the browser's storage, which every tab shares. Each is in three parts: an
// entry for the list, its source, and apart from that the source's file, which may be large.

import { createStore, promisifyRequest as result } from "idb-keyval";
import type { Source } from "./source.ts";
import type { Summary } from "./summary.ts";

/** Of the patterns that were neither edited nor named, so many are listed, whatever their size. */
const LISTED_SPARES = 6;
/** More stay for Back to find, which reaches 50 or 100 pages in a browser. */
const MOST_SPARES = 100;
const MOST_SPARE_BYTES = 64 * 2 ** 20;
const PARTS = ["entry", "source", "file"];

/** What a tab knows of a pattern that it stores. Earlier releases stored less of a summary. */
export interface Facts extends Partial<Summary> {
  name: string;
  /** It differs after every edit. */
  version: string;
  isEdited: boolean;
  isLinked: boolean;
}

export interface Entry extends Facts {
  id: string;
  /** It differs after every write. */
  stamp: string;
  /** The name that the user gave it. */
  title?: string | undefined;
  /** The length of its file. */
  bytes?: number | undefined;
  /** When it was last opened or changed. */
  time: number;
}

export interface Stored {
  entry: Entry;
  source: Source;
}

/** Where a pattern is stored, and what this tab last saw there. */
export interface Slot {
  id: string;
  title?: string | undefined;
  seen?: { version: string; stamp: string; file: unknown };
}

const transaction = createStore("lifebits", "patterns");

export function unique(): string {
  return crypto.getRandomValues(new BigUint64Array(1)).join();
}

export function slotOf({ entry: { id, title, version, stamp }, source }: Stored): Slot {
  return { id, title, seen: { version, stamp, file: fileOf(source) } };
}

/** The latest first. */
export function entries(): Promise<Entry[]> {
  return transaction("readonly", entriesIn);
}

/** Those that the user is shown. */
export async function listedEntries(): Promise<Entry[]> {
  const all = await entries();
  const unlisted = all.filter(isSpare).slice(LISTED_SPARES);
  return all.filter((entry) => !unlisted.includes(entry));
}

export function read(id: string): Promise<Stored | undefined> {
  return transaction("readonly", (store) => readIn(store, id));
}

/** Stores a pattern in its slot, or moves to a new one if another tab has changed what is there. */
export function write(slot: Slot, facts: Facts, source: Source): Promise<void> {
  return transaction("readwrite", async (store) => {
    const there = await entryIn(store, slot.id);
    const id = there && there.version !== slot.seen?.version ? unique() : slot.id;
    const [file, { title }] = [fileOf(source), there ?? slot];
    const entry = { ...facts, id, title, stamp: unique(), bytes: file?.length, time: Date.now() };
    const hasFile = there && there.stamp === slot.seen?.stamp && file === slot.seen.file;
    put(store, { entry, source }, hasFile);
    if (id !== there?.id) await dropOldSpares(store);
    await result(store.transaction);
    Object.assign(slot, slotOf({ entry, source }));
  });
}

/** Stores a pattern from elsewhere, unless it is here already. It replaces nothing. */
export function add({ entry, source }: Stored): Promise<void> {
  return transaction("readwrite", async (store) => {
    const there = await entryIn(store, entry.id);
    if (there?.version === entry.version) return;
    put(store, { entry: there ? { ...entry, id: unique() } : entry, source });
    await result(store.transaction);
  });
}

export function rename(id: string, title: string | undefined): Promise<void> {
  return transaction("readwrite", async (store) => {
    const entry = await entryIn(store, id);
    if (!entry) throw new Error("that pattern is no longer stored");
    store.put({ ...entry, title }, ["entry", id]);
    await result(store.transaction);
  });
}

export function remove(id: string): Promise<void> {
  return transaction("readwrite", (store) => {
    drop(store, id);
    return result(store.transaction);
  });
}

export async function entriesIn(store: IDBObjectStore): Promise<Entry[]> {
  // An array sorts after every string.
  const found: Entry[] = await result(store.getAll(IDBKeyRange.bound(["entry"], ["entry", []])));
  return found.sort((a, b) => b?.time - a?.time);
}

export async function readIn(store: IDBObjectStore, id: string): Promise<Stored | undefined> {
  const [entry, rest, file] = await Promise.all(PARTS.map((part) => result(store.get([part, id]))));
  return entry && rest && { entry, source: file === undefined ? rest : { ...rest, file } };
}

export function drop(store: IDBObjectStore, id: string): void {
  for (const part of PARTS) store.delete([part, id]);
}

function entryIn(store: IDBObjectStore, id: string): Promise<Entry | undefined> {
  return result(store.get(["entry", id]));
}

function put(store: IDBObjectStore, { entry, source }: Stored, hasFile = false): void {
  const { file, ...rest } = { file: undefined, ...source };
  if (!hasFile) store.put(file, ["file", entry.id]);
  store.put(rest, ["source", entry.id]);
  store.put(entry, ["entry", entry.id]);
}

function fileOf(source: Source): string | Uint8Array | undefined {
  return "file" in source ? source.file : undefined;
}

function isSpare({ isEdited, title }: Entry): boolean {
  return !isEdited && !title;
}

async function dropOldSpares(store: IDBObjectStore): Promise<void> {
  let total = 0;
  for (const [newer, { id, bytes = 0 }] of (await entriesIn(store)).filter(isSpare).entries()) {
    total += bytes;
    if (newer >= (total > MOST_SPARE_BYTES ? LISTED_SPARES : MOST_SPARES)) drop(store, id);
  }
}
