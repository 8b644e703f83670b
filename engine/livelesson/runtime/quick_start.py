"""Pyodide's `sitecustomize`. It puts off imports that Pyodide's own start makes and a lesson rarely needs.

They would double the standard library that every start downloads. This file, js/interpreter.js and
js/snapshot.js are all that relies on Pyodide's private parts.
tests/runtime/test_private_api.py fails on an upgrade.
"""

import sys
import time
from importlib import import_module
from types import ModuleType, SimpleNamespace
from typing import Any

held: list[object] = []


class Deferred(ModuleType):
    """Stands in `sys.modules` until something uses more than the attributes that it was given."""

    def __init__(self, name: str, **attributes: object) -> None:
        super().__init__(name)
        vars(self).update(attributes)
        sys.modules[name] = self

    def __getattr__(self, name: str) -> Any:
        # Tools probe every module for special names; only these two show that a package is being used.
        if name.startswith("__") and not (self.__name__ == "asyncio" and name in ("__path__", "__all__")):
            raise AttributeError(name)
        return getattr(self.load(), name)

    def load(self) -> ModuleType:
        if sys.modules.get(self.__name__) is not self:
            return import_module(self.__name__)
        del sys.modules[self.__name__]
        try:
            module = import_module(self.__name__)
        except BaseException:
            sys.modules[self.__name__] = self
            raise
        if self.__name__ == "asyncio":
            use_blocking_loop(module)
        return module


class Text:
    def __init__(self, text: str) -> None:
        self.text = text

    def __str__(self) -> str:
        return self.text


def use_blocking_loop(asyncio: Any) -> None:
    """A lesson runs in one call, and has no sockets. So `asyncio.run` gets a loop that only sleeps."""

    class Loop(asyncio.BaseEventLoop):  # type: ignore[misc]
        _selector = SimpleNamespace(select=lambda timeout: time.sleep(timeout or 0))

        def _process_events(self, events: None = None) -> None:
            pass

        _write_to_self = _process_events

    asyncio.new_event_loop = asyncio.events.new_event_loop = Loop


def hold(module: str, name: str) -> None:
    """A snapshot expects the JavaScript objects that the real modules would have taken, in their order."""
    held.append(getattr(import_module(module), name))


def print_exception(*arguments: Any) -> None:
    traceback.load().print_exception(*arguments)


Deferred("asyncio")
traceback = Deferred("traceback", print_exception=print_exception)
Deferred("pyodide.webloop", _initialize_event_loop=lambda: hold("pyodide_js._api", "scheduleCallback"))
Deferred("_pyodide.docstring", get_cmeth_docstring=lambda function: "")
Deferred(
    "pyodide._package_loader",
    SITE_PACKAGES=Text("/lib/python3.14/site-packages"),
    DSO_DIR=Text("/usr/lib"),
    init_loaded_packages=lambda: hold("pyodide_js", "loadedPackages"),
)
