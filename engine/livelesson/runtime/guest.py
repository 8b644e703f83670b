"""Runs in the reader's worker. It answers the page, and asks for a part that code needs and it lacks."""

import json
import sys
from functools import cache
from importlib import import_module

from livelesson.live import bridge

STDLIB = "/lib/python3.14"
LATER_STDLIB = f"{STDLIB}/later.txt"
LATER_LIBRARY = f"{STDLIB}/livelesson/later.txt"


class NotYetLoaded(BaseException):
    """Passes through `except Exception`, so that code cannot mistake it for a module that does not exist."""


class LastResort:
    """The import system asks this finder only about modules that no other has found."""

    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> None:
        if name in _listed(LATER_LIBRARY):
            raise NotYetLoaded("library")
        if name in _listed(LATER_STDLIB):
            raise NotYetLoaded("rest")


@cache
def _listed(path: str) -> frozenset[str]:
    with open(path) as names:
        return frozenset(names.read().split())


def prepare(modules: str) -> None:
    """After files have arrived: import what the page will use, so that a snapshot holds it."""
    sys.path_importer_cache.clear()
    if LastResort not in sys.meta_path:  # else this Python comes from a snapshot
        sys.meta_path.append(LastResort)
    try:
        for name in modules.split():
            import_module(name)
    except NotYetLoaded:
        pass  # the page's first run asks for it


def answer(request: str) -> str:
    try:
        return bridge.answer(request)
    except NotYetLoaded as missing:
        return json.dumps({"needs": missing.args[0]})


def require_undoable() -> None:
    """Packages and `ctypes` may load machine code, and `js` reaches outside Python's memory."""
    specs = (getattr(module, "__spec__", None) for module in list(sys.modules.values()))
    places = repr([(spec.origin, spec.submodule_search_locations) for spec in specs if spec])
    if sys.modules.keys() & {"js", "ctypes"} or f"'{STDLIB}/site-packages/" in places:
        raise RuntimeError("The next lesson needs a new Python.")
