"""The items that the npm package exports, from the declarations that tsc writes."""

import re
from collections.abc import Iterator
from pathlib import Path

from brackets import split
from item import Item, Parameter

REEXPORT = r'^export (?:type )?(\*|\{[^}]*\}) from "\./(.+)\.js";'
# tsc indents whatever continues a declaration, except for the closing brace.
DECLARATION = r"^export (?:declare )?((\w+) (\w+).*(?:\n[ }].*)*)"


def items(folder: Path) -> list[Item]:
    found: list[Item] = []
    for names, module in re.findall(REEXPORT, (folder / "index.d.ts").read_text(), re.MULTILINE):
        text = (folder / f"{module}.d.ts").read_text()
        for declaration, keyword, name in re.findall(DECLARATION, text, re.MULTILINE):
            if names == "*" or name in re.findall(r"\w+", names):
                found += declared(declaration.rstrip(";"), keyword, name)
    return found


def declared(declaration: str, keyword: str, name: str) -> Iterator[Item]:
    if keyword not in ("class", "interface"):
        yield member("", declaration, None)
        return
    heading, _, body = declaration.partition("{")
    yield Item(name, heading)
    for text in split(body.removesuffix("}"), ";"):
        if text != "#private":
            yield member(f"{name}.", text, name if keyword == "interface" else None)


def member(prefix: str, text: str, record: str | None) -> Item:
    head, *result = split(text, ":")
    call = re.fullmatch(r"([^(=]+)\((.*)\)", head)
    name = call[1] if call else head
    parameters = tuple(map(parameter, split(call[2], ","))) if call else ()
    return Item(prefix + name, ":".join(result), parameters, None if "?" in name else record)


def parameter(text: str) -> Parameter:
    name, _, types = text.partition(":")
    return Parameter(frozenset(split(types, "|")), "undefined" if name.endswith("?") else None)
