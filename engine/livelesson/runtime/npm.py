"""The pinned npm packages, which Deno fetches by the hashes in deno.lock, and scripts bundled with them."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path

from deno import find_deno_bin

from livelesson.compiler.problems import BuildError
from livelesson.public import PACKAGE
from livelesson.runtime.cache import cache_folder, cached, digest, lock

PINS = ("deno.json", "deno.lock")
ADVICE = (
    "The first build downloads Pyodide and a few other npm packages; later builds need no network.\n"
    "Connect to the internet and build again. Behind a proxy, set HTTPS_PROXY, or NPM_CONFIG_REGISTRY for a\n"
    "mirror. With no network at all, copy this folder from a machine that has built once: {cache}"
)


@cache
def pins() -> str:
    return digest(*((PACKAGE / name).read_bytes() for name in PINS))


def packages() -> Path:
    """The node_modules folder. It is installed again if any of its files is gone or has changed size."""
    return _installed(cache_folder() / f"npm-{pins()}")


def deno_command(*arguments: str | Path) -> list[str]:
    return [find_deno_bin(), *map(str, arguments)]


def deno_environment() -> dict[str, str]:
    own = {"DENO_DIR": str(cache_folder() / "deno"), "DENO_NO_UPDATE_CHECK": "1", "NO_COLOR": "1"}
    return {"DENO_TLS_CA_STORE": "system,mozilla", **os.environ, **own}


def bundle(entry: str, sources: Mapping[str, bytes], format: str = "iife") -> bytes:
    """One minified script from `entry`. `sources` holds it, and all it imports, by relative path."""

    def make() -> bytes:
        with tempfile.TemporaryDirectory(dir=packages().parent) as name:
            folder = Path(name)
            for path, source in sources.items():
                (folder / path).parent.mkdir(parents=True, exist_ok=True)
                (folder / path).write_bytes(source)
            options = [
                "--minify",
                "--platform=browser",
                f"--format={format}",
                "--external=node:*",
                "--external=ws",
            ]
            _deno(folder, "bundle", "--node-modules-dir=manual", *options, "--output=bundle.js", entry)
            return (folder / "bundle.js").read_bytes()

    return cached("scripts", digest(pins(), entry, format, *sources, *sources.values()), make)


@cache
def scripts(*folders: str) -> dict[str, bytes]:
    paths = sorted(path for folder in folders for path in (PACKAGE / folder).rglob("*.js"))
    return {path.relative_to(PACKAGE).as_posix(): path.read_bytes() for path in paths}


@cache
def _installed(folder: Path) -> Path:
    modules, listing = folder / "node_modules", folder / "installed"

    def whole() -> bool:
        with suppress(FileNotFoundError):  # another build may be installing it
            return listing.read_text() == _inventory(modules)
        return False

    if whole():
        return modules
    with lock("npm"):
        if not whole():
            shutil.rmtree(folder, ignore_errors=True)
            shutil.rmtree(cache_folder() / "deno" / "npm", ignore_errors=True)
            folder.mkdir()
            for name in PINS:
                shutil.copy(PACKAGE / name, folder)
            # Plain folders, with no links, so that the cache can be copied to another machine.
            _deno(folder, "install", "--frozen", "--node-modules-dir=manual", "--node-modules-linker=hoisted")
            listing.write_text(_inventory(modules))
    return modules


def _inventory(modules: Path) -> str:
    """Every command waits for this, and `Path.glob` takes five times as long."""
    sizes = []
    for folder, below, files in os.walk(modules):
        inside = folder.removeprefix(str(modules)).replace(os.sep, "/")
        below[:] = [name for name in below if inside or not name.startswith(".")]
        sizes += [f"{inside}/{name} {os.path.getsize(f'{folder}/{name}')}" for name in files if inside]
    return digest(*sorted(sizes))


def _deno(folder: Path, *arguments: str) -> None:
    command = deno_command(*arguments)
    done = subprocess.run(command, cwd=folder, env=deno_environment(), capture_output=True, encoding="utf-8")
    if done.returncode:
        advice = ADVICE.format(cache=cache_folder())
        raise BuildError(f"Could not prepare the browser's packages.\n{advice}\n\n{done.stderr.strip()}")
