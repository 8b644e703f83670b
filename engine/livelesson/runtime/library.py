"""livelesson's own browser code: which modules there are, and which a page needs."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache

from livelesson.public import BROWSER_ROOMS, PACKAGE, public_names

ALWAYS = "live"
OUTSIDE_ROOMS = ("__init__.py", "spelling.py", "undefined.py", "runtime/__init__.py", "runtime/guest.py")


@cache
def sources() -> dict[str, str]:
    """By path within the package."""
    paths = [PACKAGE / name for name in OUTSIDE_ROOMS]
    paths += sorted(path for room in BROWSER_ROOMS for path in (PACKAGE / room).rglob("*.py"))
    # The browser has no sources to search for public names, so it gets the finished index.
    index = {"public.py": f"NAMES = {public_names()!r}\ndef public_names(): return NAMES"}
    return {path.relative_to(PACKAGE).as_posix(): path.read_text("utf-8") for path in paths} | index


def module_of(path: str) -> str:
    return f"livelesson/{path}".removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def group_of(path: str) -> str:
    """Each folder travels as one part, which pages share."""
    folder = path.rpartition("/")[0]
    return ALWAYS if folder in ("", "runtime") else folder.replace("/", "-")


@lru_cache(maxsize=1024)
def modules_named_in(code: str) -> tuple[str, ...]:
    """The modules that hold the public names which `code` seems to use."""
    words = set(re.findall(r"(?<![.\w])\w+(?=[(.])|(?<=livelesson\.)\w+", code))
    return tuple(sorted({public_names()[word] for word in words & public_names().keys()}))


def groups_for(modules: Iterable[str]) -> list[str]:
    """The groups that these modules can reach, in any state of the page."""
    reached: set[str] = set()
    waiting = [_paths()[module] for module in modules]
    while waiting:
        if (path := waiting.pop()) not in reached:
            reached.add(path)
            waiting += _imported_by(path)
    return sorted({group_of(path) for path in reached} - {ALWAYS})


@cache
def _paths() -> dict[str, str]:
    return {module_of(path): path for path in sources()}


@cache
def _imported_by(path: str) -> list[str]:
    names = [module_of(path).rpartition(".")[0]]
    if path != "__init__.py":  # its imports are for type checkers
        for module, members in re.findall(r"from (livelesson[\w.]*) import (\([^)]*\)|.*)", sources()[path]):
            names += [module, *(f"{module}.{member}" for member in re.findall(r"\w+", members))]
    return [_paths()[name] for name in names if name in _paths()]
