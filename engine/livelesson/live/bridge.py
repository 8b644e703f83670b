"""The browser's door into Python: one JSON request in, one JSON reply out."""

import json
import os
import sys
from collections.abc import Mapping
from importlib import import_module
from typing import Any

from livelesson.live.cells import Cell
from livelesson.live.frame import CONTENT_FOLDER, Settings
from livelesson.live.page import Page


def open_page(program: Mapping[str, Any], learning: bool = False) -> Page:
    """`program` is what the compiler writes into a page; the lesson's files are already in place."""
    folder = f"{CONTENT_FOLDER}/{program['folder']}".rstrip("/")
    os.makedirs(folder, exist_ok=True)
    os.chdir(folder)
    library = [path for path in sys.path if path and not path.startswith(CONTENT_FOLDER)]
    sys.path[:] = [*library, folder, CONTENT_FOLDER]
    sys.path_importer_cache.clear()
    settings = Settings(program["words"], program["variables"], learning)
    return Page([Cell(*cell) for cell in program["cells"]], settings, program["modules"])


class Session:
    """One page, open in a worker."""

    def __init__(self, program: Mapping[str, Any]) -> None:
        self.page = open_page(program)
        self._sent: dict[str, str] = {}

    def update(self, state: dict[str, Any], action: Mapping[str, Any] | None = None) -> dict[str, Any]:
        """Carry out the action, if any, and give the fragments that differ from those last given."""
        patch = self.page.act(state, action["name"], action.get("value")) if action else {}
        result = self.page.run({key: value for key, value in (state | patch).items() if value is not None})
        changed = {cell: html for cell, html in result.fragments.items() if self._sent.get(cell) != html}
        self._sent = result.fragments
        return {"fragments": changed, "patch": patch, "questions": result.questions}


_session: list[Session] = []


def answer(request: str) -> str:
    """`program` opens a page. Then `call` names a function "module:name" to get the page; else it updates."""
    arguments = json.loads(request)
    if program := arguments.pop("program", None):
        _session[:] = [Session(program)]
    if call := arguments.pop("call", None):
        module, _, name = call.partition(":")
        function = getattr(import_module(f"livelesson.{module}"), name)
        return json.dumps(function(*(session.page for session in _session), **arguments))
    return json.dumps(_session[0].update(**arguments))
