"""What readers get of a wheel: its modules as bytecode, its data and its licences, without its tests."""

import base64
import json
import re
from collections.abc import Mapping
from contextlib import closing
from functools import cache
from pathlib import Path

from livelesson.compiler.packages.lock_file import Pin
from livelesson.compiler.packages.wheel import installed_path, metadata, opened
from livelesson.compiler.progress import doing
from livelesson.runtime import archive, npm, parts
from livelesson.runtime.cache import cached, digest
from livelesson.runtime.guest import STDLIB

SITE_PACKAGES = f"{STDLIB}/site-packages"
SHARED_LIBRARIES = "/usr/lib"
UNUSED = re.compile(
    r"/tests/|/__pycache__/|/conftest\.py$|-info/RECORD$|\.(pyi|pyx|pxd|pxi|pth|[cha]|[ch]pp)$"
)
LICENCE = re.compile(r"-info/licenses/.*[^/]$|(^|/)(LICEN[CS]E|COPYING|NOTICE)(?![^/]*\.py)[^/]*$", re.I)
COMPILER = Path(__file__).with_name("precompile.py").read_text("utf-8")
RECIPE = digest(COMPILER, Path(__file__).read_bytes())
BATCH = 100


@cache
def archive_of(pin: Pin) -> bytes:
    def make() -> bytes:
        return archive.pack(_with_bytecode(pin, _files(pin)))

    return cached("packages", digest(npm.pins(), RECIPE, pin.sha256), make)


@cache
def licence_of(pin: Pin) -> str:
    with opened(pin) as files:
        about = metadata(files)
        texts = [
            f"---- {name} ----\n\n{files.read(name).decode(errors='replace').strip()}"
            for name in sorted(files.namelist())
            if LICENCE.search(name)
        ]
    stated = [about["License-Expression"] or about["License"], *about.get_all("Classifier", [])]
    named = [str(text) for text in stated[:1] if text] or [text for text in stated[1:] if "License" in text]
    return "\n\n".join([f"==== {pin.name} {pin.version} ====", *(named + texts or ["It states no licence."])])


def _files(pin: Pin) -> dict[str, bytes]:
    folder = SITE_PACKAGES if pin.file.endswith(".whl") else SHARED_LIBRARIES
    with opened(pin) as wheel:
        files = {
            f"{folder}/{path}": wheel.read(name)
            for name in wheel.namelist()
            if (path := installed_path(name))
        }
    # Packages that load their parts lazily read the stub beside the module.
    stubs = {f"{path}i" for path, data in files.items() if path.endswith(".py") and b"attach_stub" in data}
    return {
        path: data
        for path, data in files.items()
        if path in stubs or LICENCE.search(path) or not UNUSED.search(path)
    }


def _with_bytecode(pin: Pin, files: Mapping[str, bytes]) -> dict[str, bytes]:
    """Compiling is most of the time that an import takes in the browser, so the build does it, once."""
    sources, result = sorted(path for path in files if path.endswith(".py")), dict(files)
    if not sources:
        return result
    with closing(parts.bare_python()) as python:
        python.ask("mount", parts.rest())
        for start in range(0, len(sources), BATCH):
            doing(f"Preparing {pin.name} for the browser, once: {start} of {len(sources)} modules")
            batch = sources[start : start + BATCH]
            python.ask("mount", archive.pack({path: files[path] for path in batch}))
            reply = python.ask("script", source=COMPILER, name="precompile", request=json.dumps(batch))
            for path, bytecode in json.loads(reply).items():
                del result[path]
                result[f"{path}c"] = base64.b64decode(bytecode)
    return result
