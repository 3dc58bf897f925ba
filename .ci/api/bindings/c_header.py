"""The items of the C header. A struct is one item, since any change to it moves its bytes."""

import re
import subprocess
from pathlib import Path

from brackets import split
from item import Item


def items(header: Path) -> list[Item]:
    text = re.sub(r"#include .*", "", header.read_text())
    command = ["cc", "-E", "-P", "-dD", "-undef", "-nostdinc", "-x", "c", "-"]
    text = subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout
    found = [Item(macro) for macro in re.findall(r"#define LIFEBITS.*", text)]
    for declaration in split(re.sub(r"#.*", "", text), ";"):
        if enum := re.fullmatch(r"typedef enum \{(.*)\} (\w+)", declaration):
            found += [Item(f"{enum[2]}: {constant}") for constant in split(enum[1], ",")]
        else:
            without_parameter_names = re.sub(r" ?\w+(?=[,)])", "", declaration)
            found.append(Item(without_parameter_names))
    return found
