"""packages.lock: the exact file of each package, by hash. It names no server, so any mirror will do."""

import json
import re
import tomllib
from collections.abc import Mapping
from typing import NamedTuple

from livelesson.compiler.packages import LOCK_FILE
from livelesson.compiler.problems import BuildError, ContentError, Problem
from livelesson.compiler.site import Site
from livelesson.compiler.sources.content import read_text
from livelesson.compiler.sources.settings import line_of

HEADER = (
    "# Written by livelesson. Keep it with the lessons. To update a package, delete its entry and build.\n"
)
FORMS = {
    "version": r"\w[\w.+!]*",
    "file": r"\w[\w.+!-]*",
    "source": "index|pyodide",
    "sha256": "[0-9a-f]{64}",
}


class Pin(NamedTuple):
    """`source` is "index" for pip's package index, or "pyodide" for Pyodide's own distribution."""

    name: str
    version: str
    file: str
    source: str
    sha256: str


def read_pins(site: Site) -> dict[str, Pin]:
    if LOCK_FILE not in site.sources:
        return {}
    text = read_text(site, LOCK_FILE)
    try:
        entries = tomllib.loads(text)
        damaged = [line_of(name, text) for name, entry in entries.items() if not _sound(name, entry)]
    except tomllib.TOMLDecodeError as error:
        damaged = [int(found[1]) if (found := re.search(r"line (\d+)", str(error))) else 1]
    if damaged:
        cause = "This file is damaged. Restore it, or delete it to pin the newest versions."
        raise ContentError([*site.problems, Problem(site.file_name(LOCK_FILE), damaged[0], cause)])
    return {name: Pin(name, **entry) for name, entry in entries.items()}


def write_pins(site: Site, old: Mapping[str, Pin], new: Mapping[str, Pin]) -> None:
    if new == old:
        return
    lines = []
    for name in sorted(new):
        lines += ["", f"[{name}]", *(f"{key} = {json.dumps(getattr(new[name], key))}" for key in FORMS)]
    path = site.content / LOCK_FILE
    try:
        path.write_bytes("".join([HEADER, *(f"{line}\n" for line in lines)]).encode())
    except OSError as error:
        raise BuildError(f"Could not pin the packages in {path}: {error.strerror}.") from error


def _sound(name: str, entry: object) -> bool:
    if not (
        re.fullmatch(r"[a-z0-9][a-z0-9-]*", name) and isinstance(entry, dict) and entry.keys() == FORMS.keys()
    ):
        return False
    return all(isinstance(value, str) and re.fullmatch(FORMS[key], value) for key, value in entry.items())
