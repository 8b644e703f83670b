"""A Deno process that runs js/host.js. It can only read the npm packages: no network, no writes."""

import json
import os
import queue
import subprocess
import tempfile
import threading
from functools import cache
from pathlib import Path
from typing import Any

from livelesson.compiler.problems import BuildError
from livelesson.runtime import npm
from livelesson.runtime.cache import VERSIONS, cached, digest, holds, lock

PATIENCE = 300.0  # seconds, for our own jobs on a slow machine
V8_FLAGS = {
    # V8 would inline by guesswork, and compile Python's huge main loop anew after each wrong guess.
    "--wasm-inlining": "--no-wasm-inlining",
    # Optimise only what is really hot: most builds are over in a second.
    "--wasm-tiering-budget": "--wasm-tiering-budget=100000000",
}


class Stalled(BuildError):
    """The process was ended, or died. `progress` is the last thing that it reported."""

    def __init__(self, cause: str, progress: Any) -> None:
        super().__init__(cause)
        self.progress = progress


@cache
def _v8_options() -> list[str]:
    """Deno refuses a flag that its V8 no longer has, so ask first."""
    command = npm.deno_command("eval", "--v8-flags=--help")

    def ask() -> bytes:
        return subprocess.run(command, capture_output=True).stdout

    listed = cached("v8", digest(command[0], str(os.path.getmtime(command[0]))), ask, keep=VERSIONS).split()
    flags = [flag for name, flag in V8_FLAGS.items() if name.encode() in listed]
    return [f"--v8-flags={','.join(flags)}"] if flags else []


def _host_folder() -> Path:
    """The scripts, copied to where they find the npm packages."""
    sources = npm.scripts("runtime/js")
    folder = npm.packages().parent / f"host-{digest(*sources.values())}"
    for name, source in sources.items():
        if not holds(path := folder / name, source):
            with lock("host"):
                if not holds(path, source):
                    path.parent.mkdir(parents=True, exist_ok=True)
                    path.write_bytes(source)
    return folder


class DenoProcess:
    def __init__(self, python: bool = True) -> None:
        """With `python`, it loads Pyodide's code while it waits for its first job."""
        modules = npm.packages()
        options = ["--no-prompt", "--cached-only", "--node-modules-dir=manual", f"--allow-read={modules}"]
        pyodide = [modules / "pyodide"] if python else []
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115 - lives as long as the process
        self._process = subprocess.Popen(
            npm.deno_command("run", *options, *_v8_options(), "runtime/js/host.js", *pyodide),
            cwd=_host_folder(),
            env=npm.deno_environment() | {"TZ": "UTC"},  # a snapshot holds the zone, and builds should agree
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._errors,
        )
        self._closing = threading.Lock()
        self._replies: queue.Queue[bytes] = queue.Queue()
        threading.Thread(target=self._listen, daemon=True).start()

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def ask(self, job: str, body: bytes = b"", patience: float = PATIENCE, **arguments: Any) -> Any:
        """Do one job. Each report of progress renews the patience."""
        header = json.dumps({"job": job, **arguments}).encode()
        assert self._process.stdin
        self._process.stdin.write(len(header).to_bytes(4, "little") + len(body).to_bytes(4, "little"))
        self._process.stdin.write(header)
        self._process.stdin.write(body)
        self._process.stdin.flush()
        progress = None
        while True:
            try:
                line = self._replies.get(timeout=patience)
            except queue.Empty:
                self.close()
                raise Stalled(f"did not finish within {patience:g} seconds", progress) from None
            if not line:
                self._errors.seek(0)
                cause = self._errors.read().decode(errors="replace").strip()[-2000:]
                self.close()
                raise Stalled(f"stopped Python altogether: {cause}", progress)
            reply = json.loads(line)
            if "progress" not in reply:
                return reply.get("result")
            progress = reply["progress"]

    def close(self) -> None:
        with self._closing:  # a thread that waits for a reply closes it too, once the process has ended
            self._process.kill()
            self._process.wait()
            self._errors.close()

    def _listen(self) -> None:
        assert self._process.stdout
        with self._process.stdout as lines:
            for line in lines:
                self._replies.put(line)
        self._replies.put(b"")
