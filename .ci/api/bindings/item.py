"""What a declaration promises, in any language, and whether a later one keeps that promise."""

from dataclasses import dataclass, field
from typing import Literal

Kind = Literal["positional", "keyword", "either", "rest"]


@dataclass(frozen=True)
class Parameter:
    types: frozenset[str]
    """The members of its union."""
    default: str | None = None
    kind: Kind = "positional"
    name: str = ""
    """Empty if a caller cannot use it."""

    def accepts(self, old: "Parameter") -> bool:
        is_same = (self.kind, self.name) == (old.kind, old.name)
        return is_same and self.types >= old.types and old.default in (None, self.default)


@dataclass(frozen=True)
class Item:
    """One overload of a function; or a field, a constant or a type, which has no parameters."""

    name: str
    type: str = ""
    parameters: tuple[Parameter, ...] = ()
    required_by: str | None = field(default=None, compare=False)
    """The record that it is a field of, if a caller who makes one has to give it."""

    def keeps(self, old: "Item") -> bool:
        """It may take more types and more optional arguments. Nothing else may differ."""
        if (self.name, self.type) != (old.name, old.type):
            return False
        new, used = self._by_key(), old._by_key()
        added = (parameter for key, parameter in new.items() if key not in used)
        return all(key in new and new[key].accepts(used[key]) for key in used) and all(
            parameter.default is not None or parameter.kind == "rest" for parameter in added
        )

    def _by_key(self) -> dict[int | str, Parameter]:
        """Parameters by how a call picks them: a position or else a name."""
        return {
            index if parameter.kind in ("positional", "either") else parameter.name: parameter
            for index, parameter in enumerate(self.parameters)
        }


def breaks(release: list[Item], present: list[Item]) -> list[str]:
    lost = [old for old in release if not any(new.keeps(old) for new in present)]
    names = {old.name for old in release}
    demanded = [new for new in present if new.required_by in names and new.name not in names]
    return [f"removed or changed: {item.name}" for item in lost] + [
        f"newly required: {item.name}" for item in demanded
    ]
