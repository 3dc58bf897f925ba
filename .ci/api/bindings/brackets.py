"""Cuts up the text of declarations."""

import re


def split(text: str, separator: str) -> list[str]:
    """The parts between those separators that are outside all brackets, with single spaces."""
    parts, depth = [""], 0
    for token in re.findall(r"=>|.", " ".join(text.split())):
        depth += (token in "([{<") - (token in ")]}>")
        if token == separator and depth == 0:
            parts.append("")
        else:
            parts[-1] += token
    return [part.strip() for part in parts if part.strip()]
