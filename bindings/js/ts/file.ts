import { marked_encoding } from "../wasm/lifebits.js";
import * as check from "./check.js";

/** A pattern file as the module reads it: without a byte-order mark, and not in UTF-16. */
export function bytesOf(file: string | check.ByteArray | ArrayBuffer): check.ByteArray {
  if (typeof file === "string") return new TextEncoder().encode(file.replace(/^\ufeff/, ""));
  if (file instanceof ArrayBuffer) return bytesOf(new Uint8Array(file));
  if (!ArrayBuffer.isView(file)) {
    throw check.wrongType("the file", "a string, a Uint8Array or an ArrayBuffer", file);
  }
  const bytes = check.byteArray("the file", file);
  const encoding = marked_encoding(new Uint8Array(bytes.subarray(0, 3)));
  return encoding ? bytesOf(new TextDecoder(encoding).decode(bytes)) : bytes;
}
