"""Runs inside Pyodide at build time: one lesson's default state, its presets and its checks."""

import ast
import json
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from types import CodeType
from typing import Any

from livelesson.live.bridge import open_page
from livelesson.live.cells import Cell
from livelesson.live.frame import CONTENT_FOLDER, LESSON_FILE, State
from livelesson.live.mistakes import Mistake, cannot_import
from livelesson.live.page import Page, Result
from livelesson.runtime.guest import STDLIB
from livelesson.spelling import did_you_mean

MOST_STATES = 1000
GUARDS = ("TYPE_CHECKING", "__main__", "platform")  # conditions under which an import may be for elsewhere
sys.dont_write_bytecode = False  # each lesson imports its standard modules afresh


class Whereabouts:
    """Tells the build which statement is running, and in which state, in case it never ends."""

    tell: Callable[[str], None]

    def __init__(self) -> None:
        self.when = ""
        events = sys.monitoring  # type: ignore[attr-defined]
        if not events.get_tool(events.DEBUGGER_ID):
            events.use_tool_id(events.DEBUGGER_ID, "livelesson")
        events.register_callback(events.DEBUGGER_ID, events.events.PY_START, self._code_starts)
        events.set_events(events.DEBUGGER_ID, events.events.PY_START)

    def report(self, line: int) -> None:
        self.tell(json.dumps([line, self.when]))

    def _code_starts(self, code: CodeType, offset: int) -> object:
        if (code.co_filename, code.co_name) != (LESSON_FILE, "<module>"):
            return sys.monitoring.DISABLE  # type: ignore[attr-defined]
        self.report(next((line for _, _, line in code.co_lines() if line), 1))
        return None


def report_to(tell: Callable[[str], None]) -> None:
    Whereabouts.tell = staticmethod(tell)


def rehearse(request: str) -> str:
    job, whereabouts = json.loads(request), Whereabouts()
    page = open_page(job["program"], learning=True)
    page.before_cell = lambda cell: whereabouts.report(cell.line)
    default = page.run({})
    page.settings.learning = False
    mistakes: list[Mistake] = []

    def note(found: Iterable[Mistake], when: str = "") -> None:
        """A line that failed in an earlier state is not reported again."""
        failed = {(mistake.file, mistake.line) for mistake in mistakes}
        for mistake in found:
            if (mistake.file, mistake.line) not in failed:
                told = not when or when.removeprefix("with the ") in mistake.cause
                mistakes.append(
                    mistake if told else mistake._replace(cause=f"{mistake.cause} This happens {when}.")
                )
            if mistake.cause.startswith("Two "):  # a view that is there twice repeats every one of its ids
                failed.add((mistake.file, mistake.line))

    note(default.mistakes)
    note(_imports_that_would_fail(page.cells))
    seen = set(default.controls)
    states = [(f"with the preset {name!r}", _state(patch)) for name, patch in default.presets.items()]
    states += _samples(default, {}, set()) if job["thorough"] else []
    for whereabouts.when, state in states:
        result = page.run(state)
        note(result.mistakes, whereabouts.when)
        if job["thorough"] and len(states) < MOST_STATES:
            states += _samples(result, state, seen, whereabouts.when)
    modules, whereabouts.when = _standard_modules_from_source(), ""
    for found in _check(page, [Cell(*cell) for cell in job["cells"]], default):
        note(found)
    return json.dumps(
        {
            "fragments": default.fragments,
            "questions": default.questions,
            "variables": page.settings.variables,
            "mistakes": mistakes,
            "modules": modules,
        }
    )


def forget_own_modules() -> None:
    """Before a lesson runs again in a Python that cannot be undone, since it has packages."""
    for name, module in list(sys.modules.items()):
        if _place(module).startswith(CONTENT_FOLDER):
            del sys.modules[name]


def _place(module: object) -> str:
    """Its file, or its folder if it is a package with no __init__.py."""
    held = getattr(module, "__dict__", {})
    return str(held.get("__file__") or next(iter(getattr(held.get("__path__"), "_path", ())), ""))


def _samples(result: Result, state: State, seen: set[str], when: str = "") -> list[tuple[str, State]]:
    """Each control that is not yet in `seen` at each of its samples, and each box of text left empty."""
    states: list[tuple[str, State]] = []
    for key, control in result.controls.items():
        emptied = [""] if control.default and control.fit("") == "" else []
        for sample in () if key in seen else control.samples or emptied:
            now = f"{key!r} is {'empty' if sample == '' else sample}"
            states.append((f"{when} and {now}" if when else f"when {now}", {**state, key: sample}))
    seen.update(result.controls)
    return states


def _check(page: Page, cells: Sequence[Cell], default: Result) -> Iterator[list[Mistake]]:
    """Run the page once for each preset that checks name, with those checks in their places."""
    shipped = {cell.id for cell in page.cells}
    checks = {cell.spec.get("preset"): cell for cell in cells if cell.id not in shipped}
    for preset, check in checks.items():
        if preset is not None and preset not in default.presets:
            fix = did_you_mean(preset, default.presets)
            yield [Mistake(check.line - 1, f"There is no preset {preset!r}.{fix}")]
            continue
        chosen = [cell for cell in cells if cell.id in shipped or cell.spec.get("preset") == preset]
        yield page.run(_state(default.presets[preset]) if preset else {}, chosen).mistakes


def _imports_that_would_fail(cells: Iterable[Cell]) -> Iterator[Mistake]:
    """Also those in a branch or a function that only a reader would reach."""
    sources: list[tuple[str | None, int, str | bytes]] = [
        (None, cell.line, cell.code) for cell in cells if cell.kind == "live"
    ]
    for file in _loaded_files(CONTENT_FOLDER):
        with open(file, "rb") as module:
            sources.append((file, 1, module.read()))
    for path, first_line, source in sources:
        try:
            imports = _unguarded_imports(ast.parse(source)) if "import" in str(source) else ()
        except (SyntaxError, ValueError):
            continue  # running it has reported that
        for line, name in imports:
            if name not in sys.modules and not any(finder.find_spec(name, None) for finder in sys.meta_path):
                yield Mistake(first_line + line - 1, cannot_import(name), path)


def _unguarded_imports(node: ast.AST) -> Iterator[tuple[int, str]]:
    if isinstance(node, ast.Import):
        yield from ((node.lineno, alias.name.partition(".")[0]) for alias in node.names)
    elif isinstance(node, ast.ImportFrom) and not node.level:
        yield node.lineno, str(node.module).partition(".")[0]
    guarded = isinstance(node, ast.If) and any(guard in ast.dump(node.test) for guard in GUARDS)
    if not guarded and not (isinstance(node, ast.Try) and node.handlers):
        for child in ast.iter_child_nodes(node):
            yield from _unguarded_imports(child)


def _state(patch: Mapping[str, Any]) -> State:
    return {key: value for key, value in patch.items() if value is not None}


def _standard_modules_from_source() -> list[str]:
    return [file for file in _loaded_files(STDLIB) if "/site-packages/" not in file]


def _loaded_files(folder: str) -> list[str]:
    files = map(_place, list(sys.modules.values()))
    return sorted({file for file in files if file.startswith(folder) and file.endswith(".py")})
