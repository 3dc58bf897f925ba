// The canvas's colours. Those of the controls are in style.css.

import type { Color } from "lifebits";

export interface Theme {
  /** Dead cells, what lies beyond a board, the grid, the keyboard's cursor and its row and column. */
  dead: string;
  beyond: string;
  grid: string;
  cursor: string;
  guide: string;
  /** The mark on a few cells that are too small to see. */
  speck: string;
  /** From no live cells, which is clear, to all of them. The second is for the fewest. */
  shades: Color[];
}

const DARK: Theme = {
  dead: "#0d111c",
  beyond: "#06080e",
  grid: "#141a29",
  cursor: "#f08a4b",
  guide: "#f08a4b26",
  speck: "#fff4c8",
  shades: [
    [0, 0, 0, 0],
    [64, 132, 204],
    [38, 178, 178],
    [160, 226, 160],
    [255, 244, 200],
  ],
};

const LIGHT: Theme = {
  dead: "#faf8f3",
  beyond: "#e9e6de",
  grid: "#efece4",
  cursor: "#d9622b",
  guide: "#d9622b26",
  speck: "#162c4e",
  shades: [
    [0, 0, 0, 0],
    [16, 130, 120],
    [30, 100, 168],
    [52, 58, 138],
    [22, 44, 78],
  ],
};

export const prefersDark = matchMedia("(prefers-color-scheme: dark)");

export function theme(): Theme {
  return prefersDark.matches ? DARK : LIGHT;
}
