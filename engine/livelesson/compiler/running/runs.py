"""Each lesson's last good run, kept between builds and used again while its inputs are the same."""

import json
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from livelesson.compiler.progress import doing
from livelesson.compiler.site import Lesson, Site
from livelesson.live.cells import Cell
from livelesson.runtime import parts
from livelesson.runtime.cache import cache_folder, digest, lock
from livelesson.runtime.sandbox import REHEARSAL

# The build's machine may be busy, and a cell's first run pays for its imports.
SLACK = 2
CODE_WITH_LINE = ("tests", "solution")  # in an exercise's spec

_digest_of_large = lru_cache(maxsize=64)(digest)


def rehearse(
    site: Site, lesson: Lesson, job: Mapping[str, Any], files: Mapping[str, bytes], packages: Sequence[bytes]
) -> dict[str, Any]:
    """`job["purpose"]` tells apart a lesson's runs. A thorough run is always made afresh."""
    doing(f"Running {lesson.file}")
    code = [parts.version(), *map(_digest_of_large, packages)]
    inputs = json.dumps([_without_lines(job), lesson.settings.time_limit])
    key = digest(REHEARSAL, inputs, *code, *files, *files.values()).encode()
    source = str(site.content.resolve()), lesson.name
    path = cache_folder() / "runs" / digest(*source, job["purpose"])
    if not site.thorough and path.exists():
        kept = path.read_bytes()
        if kept[:16] == digest(key, kept[16:]).encode():
            return dict(json.loads(kept[16:]))
    ran = site.sandbox.rehearse(
        digest(*source), job, files, tuple(packages), lesson.settings.time_limit * SLACK
    )
    if ran["clean"] and not site.thorough and not ran["mistakes"]:
        result = json.dumps(ran).encode()
        with lock("runs"):
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(digest(key, result).encode() + result)
    return ran


def _without_lines(value: Any) -> Any:
    """Lines show only in mistakes, so a new paragraph above a block is no reason to run it again."""
    if isinstance(value, Cell):
        value = value._replace(line=0)
    if isinstance(value, Mapping):
        kept = {name: item for name, item in value.items() if not (name == "line" and isinstance(item, int))}
        return {
            name: _code_of(item) if name in CODE_WITH_LINE else _without_lines(item)
            for name, item in kept.items()
        }
    return [_without_lines(item) for item in value] if isinstance(value, list | tuple) else value


def _code_of(value: Any) -> Any:
    if isinstance(value, list):
        return [_code_of(item) for item in value]
    return value[0] if isinstance(value, tuple) else value
