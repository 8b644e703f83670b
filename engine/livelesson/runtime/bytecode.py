"""Runs inside Pyodide at build time, since only that Python can write its own bytecode."""

import base64
import gc
import importlib.util
import json
import marshal
import sys


def compiled(source: str | bytes, path: str) -> str:
    """A sourceless .pyc file in base64. Docstrings are dropped."""
    code = compile(source, path, "exec", optimize=2, dont_inherit=True)
    return base64.b64encode(importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code)).decode()


def compile_sources(request: str) -> str:
    return json.dumps({path: compiled(source, path) for path, source in json.loads(request).items()})


def import_all(request: str) -> str:
    """Leaves out a module that needs one which is not there."""
    for name in json.loads(request):
        try:  # noqa: SIM105 - contextlib would be one more module in every start
            importlib.import_module(name)
        except ImportError:
            pass
    gc.freeze()
    return ""


def loaded_files(request: str) -> str:
    """The source files of what Pyodide's own start imported, and the named modules with it."""
    for name in json.loads(request):
        importlib.import_module(name)
    specs = (getattr(module, "__spec__", None) for module in list(sys.modules.values()))
    return json.dumps([spec.origin for spec in specs if spec and spec.has_location])
