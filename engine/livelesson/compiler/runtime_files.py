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
        for name, data in (parts.shared() | parts.library_groups()).items():
            _packed(name, data)


def add_runtime(site: Site) -> None:
    if not any(page.program for page in site.pages):
        return
    site.assets["library"] = {
        group: add_part(site, group, data) for group, data in parts.library_groups().items()
    }
    paths = {name: add_part(site, name, data) for name, data in parts.shared().items()}
    site.assets["runtime"] = {
        "worker": site.add_asset("worker.js", parts.shared()["worker"]),
        "workerSource": paths["worker"],
        "glue": paths["glue"],
        "plainGlue": site.add_asset("glue.js", parts.shared()["glue"]),
        "wasm": paths["wasm"],
        "archives": [paths["core"], site.assets["library"][library.ALWAYS]],
        "rest": paths["rest"],
    }


def runtime_of(site: Site, lesson: Lesson) -> dict[str, Any]:
    shared, groups = site.assets["runtime"], site.assets["library"]
    needed = [groups[group] for group in library.groups_for(imports_of(lesson))]
    archives = [*shared["archives"], *needed, *(add_part(site, *own) for own in lesson.archives.items())]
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


def add_part(site: Site, name: str, data: bytes) -> str:
    """Gives the part's path without its ending. Servers leave a .bin file alone, whatever types they know."""
    path, gzipped, script = _packed(name, data)
    site.files |= {f"{path}.bin": gzipped, f"{path}.js": script}
    return path


@lru_cache(maxsize=64)
def _packed(name: str, data: bytes) -> tuple[str, bytes, bytes]:
    gzipped = parts.compressed(data)
    path = asset_path(f"{name}.bin", gzipped).removesuffix(".bin")
    entry = f'livelessonParts["{path.removeprefix("assets/")}"]="'
    return path, gzipped, b"".join([entry.encode(), base64.b64encode(gzipped), b'"'])
