"""The items of the Python package: what `__all__` names, and the dictionaries of options."""

import ast
from collections.abc import Iterator
from pathlib import Path
from typing import TypeGuard

from brackets import split
from item import Item, Kind, Parameter


def items(package: Path) -> list[Item]:
    imports, exported = [], []
    for node in ast.parse((package / "__init__.py").read_text()).body:
        match node:
            case ast.ImportFrom(module=str(module), names=names):
                imports.append((module, {alias.name for alias in names}))
            case ast.Assign(targets=[ast.Name("__all__")], value=value):
                exported = ast.literal_eval(value)
    found: list[Item] = []
    for module, imported in imports:
        stub = package / f"{module}.pyi"
        body = ast.parse((stub if stub.exists() else stub.with_suffix(".py")).read_text()).body
        options = {node.name for node in body if is_typed_dict(node)}
        public = imported.intersection(exported) | options
        found += [item for item in declared(body, "") if item.name.split(".")[0] in public]
    return found


def is_typed_dict(node: ast.stmt) -> TypeGuard[ast.ClassDef]:
    return isinstance(node, ast.ClassDef) and "TypedDict" in map(ast.unparse, node.bases)


def declared(body: list[ast.stmt], prefix: str) -> Iterator[Item]:
    for node in body:
        match node:
            case ast.ClassDef(name=name):
                heading = map(ast.unparse, [*node.bases, *node.keywords])
                yield Item(prefix + name, ", ".join(heading))
                yield from declared(node.body, f"{prefix}{name}.")
            case ast.AnnAssign(target=ast.Name(name)):
                yield Item(prefix + name, ast.unparse(node.annotation))
            case ast.FunctionDef(name=name):
                marks = [mark for mark in map(text, node.decorator_list) if mark != "overload"]
                result = " ".join([*marks, text(node.returns)])
                yield Item(prefix + name, result, tuple(parameters(node.args)))


def parameters(args: ast.arguments) -> Iterator[Parameter]:
    ordered = [*args.posonlyargs, *args.args]
    defaults = [None] * (len(ordered) - len(args.defaults)) + args.defaults
    for arg, default in zip(ordered, defaults, strict=True):
        if arg in args.posonlyargs:
            yield parameter(arg, default, "positional", "")
        else:
            yield parameter(arg, default, "either", arg.arg)
    for arg, default in zip(args.kwonlyargs, args.kw_defaults, strict=True):
        yield parameter(arg, default, "keyword", arg.arg)
    for stars, rest in ("*", args.vararg), ("**", args.kwarg):
        if rest:
            yield parameter(rest, None, "rest", stars)


def parameter(arg: ast.arg, default: ast.expr | None, kind: Kind, name: str) -> Parameter:
    return Parameter(frozenset(split(text(arg.annotation), "|")), text(default) or None, kind, name)


def text(node: ast.expr | None) -> str:
    return ast.unparse(node) if node else ""
