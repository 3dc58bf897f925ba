#!/usr/bin/env python3
"""Draws docs/images/speed.svg from the first table of docs/performance.md. Needs matplotlib."""

from itertools import dropwhile, takewhile
from pathlib import Path

import matplotlib.pyplot as plt

DOCS = Path(__file__).resolve().parents[2] / "docs"


def first_table(page):
    lines = dropwhile(lambda line: not line.startswith("|"), page.read_text().splitlines())
    rows = takewhile(lambda line: line.startswith("|"), lines)
    return [[cell.strip() for cell in row.strip("|").split("|")] for row in rows]


def main():
    (_, *sides), _, *engines = first_table(DOCS / "performance.md")
    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "lifebits"})
    figure, axes = plt.subplots(figsize=(7, 3.6), layout="constrained")
    for name, *speeds in engines:
        speeds = [float(speed) for speed in speeds]
        axes.plot(sides, speeds, label=name, marker="o", linewidth=3 if name.startswith("lifebits") else 1.3)
    figure.legend(loc="outside right center", frameon=False)
    axes.set(xlabel="Side of the board, in cells", ylabel="Gcups, one Zen 3 core", ylim=(0, None))
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="y", alpha=0.3)
    figure.savefig(DOCS / "images/speed.svg", metadata={"Date": None})


if __name__ == "__main__":
    main()
