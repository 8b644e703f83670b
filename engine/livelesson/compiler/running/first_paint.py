"""Runs each lesson in Pyodide and writes its default state into the HTML."""

import json
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from livelesson.compiler.packages import archives_for
from livelesson.compiler.problems import Problem
from livelesson.compiler.progress import doing
from livelesson.compiler.prose.math import typeset_output
from livelesson.compiler.running.consequences import causes_only
from livelesson.compiler.running.lesson_files import files_for, module_names
from livelesson.compiler.running.runs import rehearse
from livelesson.compiler.site import Lesson, Site
from livelesson.live.cells import fill
from livelesson.live.frame import CONTENT_FOLDER
from livelesson.runtime import archive
from livelesson.runtime.deno_process import Stalled


def run_lessons(site: Site) -> None:
    _for_each_lesson(site, _run)
    doing("Packing the pages, the scripts and the fonts")


def run_checks(site: Site) -> None:
    """What `checks_last` left out."""
    _for_each_lesson(site, lambda site, lesson: _report(site, lesson, _checked_apart(site, lesson)))


def _for_each_lesson(site: Site, work: Callable[[Site, Lesson], None]) -> None:
    for lesson in site.pages:
        try:
            if lesson.cells:
                work(site, lesson)
        except Stalled as stalled:
            site.problems.append(_stall(lesson, stalled))


def _stall(lesson: Lesson, stalled: Stalled) -> Problem:
    line, state = json.loads(stalled.progress) if stalled.progress else (1, "")
    if str(stalled).startswith("did not finish"):
        cause = f"This code runs past the limit of {lesson.settings.time_limit:g} s."
        fix = "Look for an endless loop, or raise `time_limit` in the front matter."
    else:
        cause, fix = (
            "This code stops Python altogether.",
            "Look for endless recursion, or a huge use of memory.",
        )
    return Problem(lesson.file, line, " ".join([cause, *([f"This happens {state}."] if state else []), fix]))


def _run(site: Site, lesson: Lesson) -> None:
    shipped = lesson.shipped_cells
    files, packages = files_for(site, lesson, shipped), [*lesson.archives.values()]
    # The page runs with exactly what readers get. Checks that need more have a run of their own.
    apart = site.checks_last or _needs_of_checks(site, lesson) != (files, packages)
    program, purpose = _program(site, lesson, files), "page alone" if apart else "page"
    cells = shipped if apart else lesson.cells
    job = {"purpose": purpose, "program": program, "cells": cells, "thorough": site.thorough}
    ran = rehearse(site, lesson, job, files, packages)
    more = _checked_apart(site, lesson) if apart and not site.checks_last else []
    _report(site, lesson, ran["mistakes"] + more)
    _paint(site, lesson, ran["fragments"])
    if shipped:
        lesson.program, lesson.questions = program | {"variables": ran["variables"]}, ran["questions"]
        if own := files | site.sandbox.standard_modules(ran["modules"]):
            lesson.archives["files"] = archive.pack(own)


def _program(site: Site, lesson: Lesson, files: Mapping[str, bytes]) -> dict[str, Any]:
    return {
        "cells": lesson.shipped_cells,
        "folder": lesson.folder,
        "modules": module_names(files, lesson),
        "variables": lesson.settings.variables,
        "words": site.settings.words,
    }


def _needs_of_checks(site: Site, lesson: Lesson) -> tuple[dict[str, bytes], list[bytes]]:
    return files_for(site, lesson, lesson.cells), archives_for(site, lesson, lesson.cells)


def _checked_apart(site: Site, lesson: Lesson) -> list[Any]:
    """The mistakes that a run with the lesson's checks finds."""
    if lesson.cells == lesson.shipped_cells:
        return []
    files, packages = _needs_of_checks(site, lesson)
    program = _program(site, lesson, files)
    job = {"purpose": "checks", "program": program, "cells": lesson.cells, "thorough": False}
    return list(rehearse(site, lesson, job, files, packages)["mistakes"])


def _report(site: Site, lesson: Lesson, mistakes: list[Any]) -> None:
    site.problems += [*causes_only(site, lesson, [_problem(site, lesson, *mistake) for mistake in mistakes])]


def _problem(site: Site, lesson: Lesson, line: int, cause: str, module: str | None) -> Problem:
    file = site.file_name(module.removeprefix(f"{CONTENT_FOLDER}/")) if module else lesson.file
    return Problem(file, line, cause)


def _paint(site: Site, lesson: Lesson, from_python: Mapping[str, Any]) -> None:
    fragments = {}
    for cell in lesson.cells:
        try:
            fragments[cell.id] = typeset_output(from_python.get(cell.id, ""), site.sandbox)
        except ValueError as error:
            site.problems.append(Problem(lesson.file, cell.line, str(error)))
    lesson.html = fill(lesson.html, fragments)
    lesson.headings = [replace(heading, html=fill(heading.html, fragments)) for heading in lesson.headings]
