"""Where the build runs lessons and typesets math: the same Pyodide and the same files as the reader gets."""

import base64
import json
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing, suppress
from functools import cached_property, lru_cache
from typing import Any
from weakref import WeakSet

from livelesson.live.frame import CONTENT_FOLDER
from livelesson.public import PACKAGE
from livelesson.runtime import archive, library, npm, parts
from livelesson.runtime.cache import VERSIONS, cached, digest
from livelesson.runtime.deno_process import DenoProcess, Stalled

REHEARSAL = (PACKAGE / "runtime" / "rehearsal.py").read_text("utf-8")

Packages = tuple[bytes, ...]  # archives


class Sandbox:
    """Starts its processes on first use and again after a stall. One can serve many builds."""

    def __init__(self) -> None:
        self._processes: dict[object, DenoProcess] = {}
        self._ready: WeakSet[DenoProcess] = WeakSet()
        self._used: WeakSet[DenoProcess] = WeakSet()
        self._owner: tuple[str, Packages] | None = None
        self.typeset = lru_cache(maxsize=20_000)(self._typeset)

    def rehearse(
        self,
        lesson: str,
        job: Mapping[str, Any],
        files: Mapping[str, bytes],
        packages: Packages,
        patience: float,
    ) -> dict[str, Any]:
        """Run a lesson, in a Python that is as it was before any lesson ran.

        A package cannot be undone, so only one lesson uses its process. A second run there, as in a
        preview, is quick but not "clean": the first may have left something behind.
        """
        if packages and self._owner != (lesson, packages):
            if self._owner and (last := self._processes.pop(self._owner[1], None)):
                last.close()
            self._owner = lesson, packages
        process = self._python(packages)
        if process in self._used:
            with suppress(Stalled):  # the process is then gone, and a new one takes its place
                if packages:
                    process.ask("forgetOwnFiles", content=CONTENT_FOLDER)
                else:
                    process.ask("rewind")
            process = self._python(packages)
        clean = not (packages and process in self._used)
        self._used.add(process)
        reply = process.ask("rehearse", archive.pack(files), request=json.dumps(job), patience=patience)
        return dict(json.loads(reply), clean=clean)

    def standard_modules(self, paths: Sequence[str]) -> dict[str, bytes]:
        """Bytecode for modules outside the core."""

        def one(path: str) -> bytes:
            def make() -> bytes:
                compiler = self._running("compiler", parts.bare_python)
                return parts.compile_in(compiler, {path: self._rest[path].decode()})[f"{path}c"]

            return cached("bytecode", digest(npm.pins(), parts.BYTECODE, path), make)

        return {f"{path}c": one(path) for path in paths}

    def close(self) -> None:
        for process in self._processes.values():
            process.close()
        self._processes.clear()

    @cached_property
    def _rest(self) -> dict[str, bytes]:
        return archive.unpack(parts.rest())

    def _typeset(self, tex: str, display: bool) -> dict[str, Any]:
        """{"mathml"}, or {"error", "position"}."""
        process = self._running("math", lambda: DenoProcess(python=False))
        return dict(process.ask("typeset", tex=tex, display=display))

    def _running(self, purpose: object, start: Callable[[], DenoProcess]) -> DenoProcess:
        if not (purpose in self._processes and self._processes[purpose].alive):
            self._processes[purpose] = start()
        return self._processes[purpose]

    def _python(self, packages: Packages) -> DenoProcess:
        process = self._running(packages, DenoProcess)
        if process not in self._ready:
            process.ask("useSnapshot", snapshot())
            process.ask("start", parts.core())
            for files in parts.rest(), parts.whole_library(), *packages:
                process.ask("mount", files)
            process.ask("readyForLessons")
            self._ready.add(process)
        return process


def snapshot() -> bytes:
    """The memory of a Python that has started and has imported the library.

    It has only the core's standard modules, so any other that a lesson loads is one that its page must ship.
    """

    def make() -> bytes:
        modules = [*map(library.module_of, library.sources()), "livelesson.runtime.rehearsal"]
        with closing(parts.bare_python()) as python:
            rehearsal = parts.compile_in(python, {f"{parts.LIBRARY}/runtime/rehearsal.py": REHEARSAL})
            python.ask("mount", parts.whole_library())
            python.ask("mount", archive.pack(rehearsal))
            python.ask("script", source=parts.BYTECODE, name="import_all", request=json.dumps(modules))
            return base64.b64decode(python.ask("takeSnapshot"))

    return cached("snapshots", digest(parts.version(), REHEARSAL), make, keep=VERSIONS)
