"""Runs each lesson in Pyodide and writes its default state into the HTML."""

import json
from collections.abc import Mapping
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
    for lesson in site.pages:
        try:
            if lesson.cells:
                _run(site, lesson)
        except Stalled as stalled:
            site.problems.append(_stall(lesson, stalled))
    doing("Packing the pages, the scripts and the fonts")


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
    program = {
        "cells": shipped,
        "folder": lesson.folder,
        "modules": module_names(files, lesson),
        "variables": lesson.settings.variables,
        "words": site.settings.words,
    }
    job = {"purpose": "page", "program": program, "cells": lesson.cells, "thorough": site.thorough}
    # The page runs with exactly what readers get. Checks that need more have a run of their own.
    all_files = files_for(site, lesson, lesson.cells)
    all_packages = archives_for(site, lesson, lesson.cells)
    apart = (all_files, all_packages) != (files, packages)
    ran = rehearse(site, lesson, job | {"cells": shipped} if apart else job, files, packages)
    mistakes = ran["mistakes"]
    if apart:
        job |= {"purpose": "checks", "program": program | {"modules": module_names(all_files, lesson)}}
        mistakes += rehearse(site, lesson, job | {"thorough": False}, all_files, all_packages)["mistakes"]
    site.problems += [*causes_only(site, lesson, [_problem(site, lesson, *mistake) for mistake in mistakes])]
    _paint(site, lesson, ran["fragments"])
    if shipped:
        lesson.program, lesson.questions = program | {"variables": ran["variables"]}, ran["questions"]
        if own := files | site.sandbox.standard_modules(ran["modules"]):
            lesson.archives["files"] = archive.pack(own)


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
