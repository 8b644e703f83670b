"""Finds a figure that a block makes and then drops, which would leave a gap in the page with no word said."""

import ast
import re
import warnings
from collections.abc import Iterator
from functools import lru_cache
from importlib import import_module

from livelesson.live.html import Html
from livelesson.live.layout import Container
from livelesson.public import public_names


def unshown_figures(code: str, above: str) -> Iterator[tuple[int, str]]:
    """The line within `code`, and the name of the view. `above` is the lesson's code so far."""
    for line, name in _dropped_calls(code):
        if _makes_markup(name) and not _may_be_own(name, f"{above}\n{code}"):
            yield line, name


@lru_cache(maxsize=4096)  # a preview reads only the block that was changed
def _dropped_calls(code: str) -> list[tuple[int, str]]:
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(code)
    except (SyntaxError, ValueError):  # running it reports that
        return []
    calls = []
    for node in ast.walk(tree):
        match node:
            case ast.Expr(ast.Call(ast.Name(name))) if node is not tree.body[-1]:
                calls.append((node.lineno, name))
    return calls


def _makes_markup(name: str) -> bool:
    if name not in public_names():
        return False
    view = getattr(import_module(public_names()[name]), name)
    return getattr(view, "__annotations__", {}).get("return") in (Html, Container)


def _may_be_own(name: str, code: str) -> bool:
    return bool(re.search(rf"\b(def|class|import|as)\b.*(\b{name}\b|\*$)|^\s*{name} *=", code, re.M))
