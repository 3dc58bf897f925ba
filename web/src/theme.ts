// The canvas's colours. Those of the controls are in style.css.

import type { Color } from "lifebits";

export interface Theme {
  /** Dead cells, a board's edge and what lies beyond it, and the grid. */
  dead: string;
  edge: string;
  beyond: string;
  grid: string;
  /** The keyboard's cursor or a finger's sketch, and the cursor's row and column. */
  cursor: string;
  guide: string;
  /** The mark on a few cells that are too small to see. */
  speck: string;
  /** From no live cells, which is clear, to all of them. The second is for the fewest. */
  shades: Color[];
}

const DARK: Theme = {
  dead: "#0d111c",
  edge: "#66769c",
  beyond: "#06080e",
  grid: "#2f3a56",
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
  edge: "#827c6c",
  beyond: "#e9e6de",
  grid: "#cbc5b5",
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
