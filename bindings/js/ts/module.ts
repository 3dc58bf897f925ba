// Starts the WebAssembly module, and moves bytes in and out of its memory.

import { Bytes, initSync } from "../wasm/lifebits.js";

let memory: WebAssembly.Memory;

/** Each entry calls this. If a program imports both, they share the first one's instance. */
export function start(module: BufferSource | WebAssembly.Module): void {
  ({ memory } = initSync({ module }));
}

/** Calls `action` with `object`, and then frees it. */
export function consume<T extends { free(): void }, R>(object: T, action: (object: T) => R): R {
  try {
    return action(object);
  } finally {
    object.free();
  }
}

/** The bytes in place. The view is good until the module next allocates. */
export function view(bytes: Bytes): Uint8Array<ArrayBuffer> {
  return new Uint8Array(memory.buffer, bytes.address(), bytes.length());
}

/** Calls `action` with a copy of `source` in the module's memory. */
export function withCopy<R>(source: ArrayLike<number>, action: (bytes: Bytes) => R): R {
  return consume(new Bytes(Math.min(source.length, 2 ** 32 - 1)), (bytes) => {
    view(bytes).set(source);
    return action(bytes);
  });
}
