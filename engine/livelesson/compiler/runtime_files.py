"""Puts Python's parts into the site, each twice: as gzip to fetch, and in a script for pages that cannot."""

import base64
import json
from functools import lru_cache
from typing import Any

from livelesson.compiler.progress import doing
from livelesson.compiler.site import Lesson, Site, asset_path
from livelesson.runtime import archive, library, parts


def pack_runtime(site: Site) -> None:
    """Does the slow part of `add_runtime` ahead, while Python starts."""
    if any(page.shipped_cells for page in site.pages):
        doing("Preparing Python for the browser")
        for name, gzipped in parts.gzipped().items():
            _carried(name, gzipped)


def add_runtime(site: Site) -> None:
    if not any(page.program for page in site.pages):
        return
    paths = {name: _add_part(site, name, gzipped) for name, gzipped in parts.gzipped().items()}
    site.assets["library"] = {
        name.removeprefix("library/"): path for name, path in paths.items() if name.startswith("library/")
    }
    site.assets["runtime"] = {
        "worker": site.add_asset("worker.js", parts.worker()),
        "workerSource": paths["worker"],
        "glue": paths["glue"],
        "plainGlue": site.add_asset("glue.js", parts.glue()),
        "wasm": paths["wasm"],
        "archives": [paths["core"], site.assets["library"][library.ALWAYS]],
        "rest": paths["rest"],
    }


def runtime_of(site: Site, lesson: Lesson) -> dict[str, Any]:
    shared, groups = site.assets["runtime"], site.assets["library"]
    needed = [groups[group] for group in library.groups_for(imports_of(lesson))]
    own = [_add_part(site, name, parts.compressed(files)) for name, files in lesson.archives.items()]
    archives = [*shared["archives"], *needed, *own]
    return {
        **shared,
        "archives": archives,
        "library": [part for part in groups.values() if part not in archives],
    }


def imports_of(lesson: Lesson) -> tuple[str, ...]:
    """The library's modules that the lesson's cells and own modules seem to use."""
    own = archive.unpack(lesson.archives["files"]) if "files" in lesson.archives else {}
    modules = [source.decode(errors="replace") for path, source in own.items() if path.endswith(".py")]
    cells = json.dumps(lesson.program and lesson.program["cells"]).replace("\\n", " ")
    return library.modules_named_in(" ".join([cells, *modules]))


def _add_part(site: Site, name: str, gzipped: bytes) -> str:
    """Gives the part's path without its ending. Servers leave a .bin file alone, whatever types they know."""
    path, script = _carried(name, gzipped)
    site.files |= {f"{path}.bin": gzipped, f"{path}.js": script}
    return path


@lru_cache(maxsize=64)
def _carried(name: str, gzipped: bytes) -> tuple[str, bytes]:
    path = asset_path(f"{name.removeprefix('library/')}.bin", gzipped).removesuffix(".bin")
    entry = f'livelessonParts["{path.removeprefix("assets/")}"]="'
    return path, b"".join([entry.encode(), base64.b64encode(gzipped), b'"'])
