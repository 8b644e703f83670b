"""The pieces of Python that a page downloads.

wasm, glue   Pyodide itself
core         the standard modules that every start needs, as bytecode
library      livelesson's browser rooms, as bytecode, one part for each folder
rest         the other standard modules, as source; fetched only when code asks for one
"""

import base64
import json
import zipfile
from collections.abc import Mapping
from contextlib import closing
from functools import cache, lru_cache

from deflate import gzip_compress

from livelesson.public import PACKAGE
from livelesson.runtime import archive, library, npm
from livelesson.runtime.cache import VERSIONS, cached, digest
from livelesson.runtime.deno_process import DenoProcess
from livelesson.runtime.guest import LATER_LIBRARY, LATER_STDLIB, STDLIB

LIBRARY = f"{STDLIB}/livelesson"
# Needed by the browser rooms, perhaps only in states that the build does not visit.
ALSO_IN_CORE = ("decimal", "difflib", "fractions", "pickle", "random")
BYTECODE = (PACKAGE / "runtime" / "bytecode.py").read_text("utf-8")
QUICK_START = (PACKAGE / "runtime" / "quick_start.py").read_bytes()


@lru_cache(maxsize=64)
def compressed(data: bytes) -> bytes:
    """libdeflate's gzip is 4% smaller than zlib's, and every reader downloads it."""
    if len(data) < 50_000:
        return bytes(gzip_compress(data, 9))
    return cached("deflate", digest(data), lambda: bytes(gzip_compress(data, 12)))


@cache
def version() -> str:
    """Changes with any part."""
    return digest(npm.pins(), core(), whole_library(), *npm.scripts("runtime/js").values())


@cache
def gzipped() -> dict[str, bytes]:
    """Every part by its name, which for one of the library's starts with `library/`."""

    def make() -> bytes:
        wasm = (npm.packages() / "pyodide" / "pyodide.asm.wasm").read_bytes()
        plain = {"worker": worker(), "glue": glue(), "wasm": wasm, "core": core(), "rest": rest()}
        plain |= {f"library/{group}": files for group, files in _library_groups().items()}
        return archive.pack({name: compressed(data) for name, data in plain.items()})

    key = digest(version(), *map(library.group_of, library.sources()))
    return archive.unpack(cached("parts", key, make, keep=VERSIONS))


@cache
def glue() -> bytes:
    return npm.bundle("glue.js", {"glue.js": npm.scripts("runtime/js")["runtime/js/glue.js"]})


@cache
def worker() -> bytes:
    return npm.bundle("runtime/js/worker.js", npm.scripts("runtime/js"), format="esm")


@cache
def core() -> bytes:
    def make() -> bytes:
        sources = _standard_library() | {f"{STDLIB}/sitecustomize.py": QUICK_START}
        with closing(DenoProcess()) as python:
            python.ask("start", archive.pack(sources))
            loaded = python.ask(
                "script", source=BYTECODE, name="loaded_files", request=json.dumps(ALSO_IN_CORE)
            )
            needed = sources.keys() & json.loads(loaded)
            files = compile_in(python, {path: sources[path].decode() for path in sorted(needed)})
        later = (path.removeprefix(f"{STDLIB}/") for path in sources.keys() - needed if path.endswith(".py"))
        names = sorted(path.removesuffix(".py").removesuffix("/__init__").replace("/", ".") for path in later)
        return archive.pack(files | {LATER_STDLIB: " ".join(names).encode()})

    return cached("core", digest(npm.pins(), BYTECODE, QUICK_START, LATER_STDLIB, *ALSO_IN_CORE), make)


@cache
def rest() -> bytes:
    def make() -> bytes:
        in_core = archive.unpack(core())
        return archive.pack(
            {path: data for path, data in _standard_library().items() if f"{path}c" not in in_core}
        )

    return cached("rest", digest(core()), make)


@cache
def whole_library() -> bytes:
    sources = {f"{LIBRARY}/{path}": source for path, source in library.sources().items()}

    def make() -> bytes:
        # With the digest in it, the name of the part that holds this list stands for the library's version.
        later = " ".join([digest(*sources.values()), *map(library.module_of, library.sources())])
        with closing(bare_python()) as python:
            return archive.pack(compile_in(python, sources) | {LATER_LIBRARY: later.encode()})

    return cached("library", digest(npm.pins(), BYTECODE, *sources, *sources.values()), make, keep=VERSIONS)


def _library_groups() -> dict[str, bytes]:
    groups: dict[str, dict[str, bytes]] = {}
    for path, data in archive.unpack(whole_library()).items():
        groups.setdefault(library.group_of(path.removeprefix(f"{LIBRARY}/")), {})[path] = data
    return {group: archive.pack(files) for group, files in groups.items()}


def bare_python() -> DenoProcess:
    """A started Pyodide that has only the core."""
    files, python = core(), DenoProcess()
    python.ask("start", files)
    return python


def compile_in(python: DenoProcess, sources: Mapping[str, str]) -> dict[str, bytes]:
    reply = python.ask("script", source=BYTECODE, name="compile_sources", request=json.dumps(sources))
    return {f"{path}c": base64.b64decode(data) for path, data in json.loads(reply).items()}


def _standard_library() -> dict[str, bytes]:
    with zipfile.ZipFile(npm.packages() / "pyodide" / "python_stdlib.zip") as stock:
        return {f"{STDLIB}/{name}": stock.read(name) for name in stock.namelist() if not name.endswith("/")}
