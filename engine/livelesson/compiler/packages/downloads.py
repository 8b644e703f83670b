"""Gets wheels, through pip or from Pyodide's distribution, and keeps them in the cache by their hashes."""

import hashlib
import re
import subprocess
import sys
import tempfile
from http.client import HTTPException
from pathlib import Path
from urllib.parse import quote

from packaging.specifiers import SpecifierSet
from packaging.utils import parse_wheel_filename

from livelesson.compiler.packages import LOCK_FILE, target
from livelesson.compiler.packages.lock_file import Pin
from livelesson.compiler.progress import doing
from livelesson.runtime.cache import cached

# pip ends with the same words whether a package does not exist or the index cannot be reached.
# Only its most verbose log tells them apart.
UNREACHABLE = re.compile(r"Could not fetch URL http\S+: (?!404)|HTTP error \d+|ConnectionError|Max retries")


class Unavailable(Exception):
    """A package cannot be had. The message is for the author."""


def newest_on_index(name: str, versions: SpecifierSet) -> Pin | None:
    """The newest wheel that runs in Pyodide, if there is one."""
    doing(f"Looking for {name}")
    if (found := _pip_download(name, f"{name}{versions}")) is None:
        return None
    file, data = found
    pin = Pin(name, str(parse_wheel_filename(file)[1]), file, "index", hashlib.sha256(data).hexdigest())
    cached("wheels", pin.sha256, lambda: data)
    return pin


def in_distribution(name: str) -> Pin | None:
    entry = target.distribution().get(name)
    return Pin(name, entry["version"], entry["file_name"], "pyodide", entry["sha256"]) if entry else None


def download(pin: Pin) -> bytes:
    def fetch() -> bytes:
        doing(f"Downloading {pin.name} {pin.version}")
        data = _from_distribution(pin) if pin.source == "pyodide" else _from_index(pin)
        if hashlib.sha256(data).hexdigest() != pin.sha256:
            raise Unavailable(f"The download of {pin.file} does not match its hash, so it was not used.")
        return data

    return cached("wheels", pin.sha256, fetch)


def _from_index(pin: Pin) -> bytes:
    if found := _pip_download(pin.name, f"{pin.name}=={pin.version} --hash=sha256:{pin.sha256}"):
        return found[1]
    raise Unavailable(
        f"The package index has no {pin.file} with the hash in {LOCK_FILE}. "
        f"To accept what it has now, delete [{pin.name}] from that file."
    )


def _from_distribution(pin: Pin) -> bytes:
    from urllib.request import urlopen

    try:
        with urlopen(target.distribution_url() + quote(pin.file), timeout=30) as response:
            return bytes(response.read())
    except (OSError, ValueError, HTTPException) as error:
        raise Unavailable(
            f"Could not download {pin.file} from Pyodide's distribution ({getattr(error, 'reason', error)}). "
            f"Connect to the internet, or set {target.MIRROR} to the address of a copy."
        ) from error


def _pip_download(name: str, requirement: str) -> tuple[str, bytes] | None:
    """pip knows the author's mirrors, proxies and certificates. It takes wheels only, so it runs no code."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "wanted.txt").write_text(requirement)
        command = [
            *(sys.executable, "-m", "pip", "download", "-vv", "--no-input", "--disable-pip-version-check"),
            *("--no-deps", "--only-binary=:all:", "--retries=1", "--implementation=cp"),
            *(f"--platform={target.platform_tag()}", f"--python-version={target.python_version()}"),
            *(f"--dest={folder}", f"--requirement={Path(folder, 'wanted.txt')}"),
        ]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
        if done.returncode == 0:
            wheel = next(Path(folder).glob("*.whl"))
            return wheel.name, wheel.read_bytes()
    if UNREACHABLE.search(done.stdout + done.stderr):
        raise Unavailable(
            f"Could not reach the package index to get {name}. Connect to the internet, or set PIP_INDEX_URL "
            "to a mirror. Later builds need no network."
        )
    if "No matching distribution" in done.stderr or "DO NOT MATCH THE HASHES" in done.stderr:
        return None
    said = re.findall(r"^ERROR: (.*)", done.stderr, re.M) or done.stderr.strip().splitlines()[-1:]
    raise Unavailable(f"pip could not get {name}: {' '.join(said[:1])}")
