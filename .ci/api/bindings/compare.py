"""Fails if a program written against a release's Python, C or TypeScript could stop working.

Usage: compare.py RELEASE PRESENT, which are the roots of two trees.
"""

import sys
from pathlib import Path

import c_header
import python_stubs
import typescript
from item import breaks

LANGUAGES = {
    "Python": (python_stubs.items, "bindings/python/python/lifebits"),
    "C": (c_header.items, "bindings/c/include/lifebits.h"),
    "TypeScript": (typescript.items, "bindings/js/dist"),
}


def main(release: Path, present: Path) -> bool:
    has_failed = False
    for language, (items, path) in LANGUAGES.items():
        promised = items(release / path)
        found = breaks(promised, items(present / path))
        print(f"{release.name}, {language}: {len(promised)} items, {len(found)} breaking changes")
        for line in found:
            print(line)
        has_failed |= bool(found) or not promised
    return has_failed


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), Path(sys.argv[2])))
