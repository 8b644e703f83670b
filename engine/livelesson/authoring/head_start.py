"""Starts Pyodide while the command is still loading and reading, since that is most of a small build."""

import sys
import threading
from contextlib import suppress

from livelesson.compiler.problems import BuildError
from livelesson.runtime import library, npm
from livelesson.runtime.cache import cache_folder
from livelesson.runtime.deno_process import DenoProcess
from livelesson.runtime.sandbox import Sandbox


class EagerSandbox(Sandbox):
    def __init__(self) -> None:
        super().__init__()
        self._starting = threading.RLock()
        self._early = threading.Thread(target=self._start, daemon=True)

    def start_early(self) -> None:
        """Does nothing before the first build, whose downloads belong where their progress shows."""
        if (cache_folder() / f"npm-{npm.pins()}" / "installed").exists():
            self._running((), DenoProcess)
            library.sources()  # here, because a thread that reads many files crawls beside a busy one
            self._early.start()

    def close(self) -> None:
        """Does not wait for a start that was not needed, unless it is filling the cache."""
        while self._early.is_alive():
            for process in list(self._processes.values()):
                process.close()
            self._early.join(0.01)
        super().close()

    def _start(self) -> None:
        usual = sys.getswitchinterval()
        sys.setswitchinterval(0.0002)  # or each read and write here would wait for the busy main thread
        # The command may end meanwhile. A real failure happens again, and is told, when Python is needed.
        with suppress(BuildError, OSError, ValueError):
            self._python(())
        sys.setswitchinterval(usual)

    def _python(self, packages: tuple[bytes, ...]) -> DenoProcess:
        with self._starting:
            return super()._python(packages)
