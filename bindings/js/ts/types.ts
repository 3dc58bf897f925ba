// What the package takes and gives.

import type { ByteArray, Integer } from "./check.js";

/** What lies beyond a board's cells. A shift or a twist adds a suffix, as in `torus+5`. */
export type BoardEdges =
  | "dead"
  | "torus"
  | "klein"
  | "cross-surface"
  | "sphere"
  | `${"torus" | "klein"}${"+" | "-"}${string}`;

/** A band whose sides are joined or dead. Its endless length is 0, as in `tube-0x30`. */
export type Tube = `${"tube" | "strip"}-${number}x${number}`;

/** A board's edges, a tube's, or the plane's lack of them. */
export type Edges = BoardEdges | Tube | "unbounded";

/** How generations are computed. The cells never depend on it. */
export type Engine = "auto" | "dense" | "tiles" | "hash" | "growing";

/** The formats that are written as text. */
export type TextFormat = "rle" | "mc" | "cells" | "life106" | "json" | "csv";

export interface Size<T = number> {
  width: T;
  height: T;
}

export interface Rect<T = bigint> extends Size<T> {
  x: T;
  y: T;
}

/** How to make a world. Whatever is chosen here wins over what a file says. */
export interface WorldOptions {
  /** As in `B36/S23`, `345/2/4` or `HighLife`. A suffix such as `:T64,48` gives a size and edges. */
  rule?: string | undefined;
  edges?: Edges | undefined;
  /** Makes a board of this size, with the cells in its middle. */
  size?: Size<Integer> | undefined;
  /** The default is `auto`. */
  engine?: Engine | undefined;
  /** The most bytes that the world may take. The default is 1 GiB. */
  memoryLimit?: Integer | undefined;
}

export interface SoupOptions extends WorldOptions {
  /** A seed gives the same cells as in the command and the other languages. The default is 0. */
  seed?: Integer | undefined;
  /** The share of live cells. The default is 0.5. */
  density?: number | undefined;
}

/** A line that a file had beside its cells. It is plain text, so do not treat it as HTML. */
export interface Comment {
  kind: "name" | "author" | "text";
  text: string;
}

/** RGBA pixels in row order. An `ImageData` is one. */
export interface Pixels extends Size {
  data: ByteArray;
}

/** Red, green, blue and, unless it is opaque, alpha, each from 0 to 255. */
export type Color = readonly [red: number, green: number, blue: number, alpha?: number];

/** Where a picture looks. */
export interface Viewport<T = bigint> {
  /** The cell in the top-left corner. */
  x: T;
  y: T;
  /** Pixels for each cell: a whole number, or 1/2, 1/4 and so on, which shade by density. */
  scale: number;
}

/** Without `x`, `y` and `scale`, a picture fits the world. With some, the rest are 0, 0 and 1. */
export interface DrawOptions extends Partial<Viewport<Integer>> {
  /** Two colours or more, spread evenly from dead to live. */
  colors?: readonly Color[] | undefined;
}
