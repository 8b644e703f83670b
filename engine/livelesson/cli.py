"""The `livelesson` command."""

import gc
import signal
import sys
from collections.abc import Sequence
from contextlib import closing
from io import TextIOWrapper

from livelesson.authoring.head_start import EagerSandbox
from livelesson.compiler.problems import BuildError

RUN_LESSONS = ("build", "check", "export", "serve")


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    if isinstance(sys.stdout, TextIOWrapper):  # a folder's name may hold letters that the terminal lacks
        sys.stdout.reconfigure(errors="backslashreplace")
    # Leave by the usual way, which also ends a Python that is stuck in a lesson's loop.
    usual = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with closing(EagerSandbox()) as sandbox:
            if arguments and arguments[0] in RUN_LESSONS:
                sandbox.start_early()
            gc.disable()  # what is imported stays, so collecting among it would only take time
            from livelesson.authoring.commands import run  # takes about as long as Pyodide's start

            gc.freeze()
            gc.enable()
            print(run(arguments, sandbox))
    except (BuildError, OSError) as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    finally:
        signal.signal(signal.SIGTERM, usual)
    return 0
