"""Slow results, kept between builds. An entry is named by its inputs and checked on every read."""

import hashlib
import os
from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path

from platformdirs import user_cache_path

CHECKSUM_BYTES = 32
VERSIONS = 4  # of a tool, that can share a cache without pushing each other out


def cache_folder() -> Path:
    folder = Path(os.environ.get("LIVELESSON_CACHE") or user_cache_path("livelesson")).absolute()
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def digest(*inputs: str | bytes) -> str:
    hashed = hashlib.sha256()
    for part in inputs:
        data = part.encode() if isinstance(part, str) else part
        hashed.update(len(data).to_bytes(8))
        hashed.update(data)
    return hashed.hexdigest()[:16]


def holds(path: Path, data: bytes) -> bool:
    return path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data


def lock(name: str) -> AbstractContextManager[object]:
    """Keeps two builds from doing one job at once. The system releases it if a build is killed."""
    from filelock import FileLock  # here, so that Deno is started without waiting for it

    return FileLock(cache_folder() / "locks" / f"{name}.lock")


def cached(kind: str, key: str, make: Callable[[], bytes], keep: int | None = None) -> bytes:
    """With `keep`, only so many entries of this kind stay: those made last."""
    path = cache_folder() / kind / key
    if (data := _read(path)) is None:
        with lock(kind):
            if (data := _read(path)) is None:
                data = make()
                path.parent.mkdir(exist_ok=True)
                path.write_bytes(hashlib.sha256(data).digest() + data)
                if keep:
                    for old in sorted(path.parent.iterdir(), key=os.path.getmtime)[:-keep]:
                        old.unlink()
    return data


def _read(path: Path) -> bytes | None:
    try:
        with path.open("rb", buffering=0) as stored:
            checksum, data = stored.read(CHECKSUM_BYTES), stored.read()
    except FileNotFoundError:
        return None
    return data if hashlib.sha256(data).digest() == checksum else None
