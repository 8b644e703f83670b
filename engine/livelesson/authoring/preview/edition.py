"""What the preview shows now: the last good site, and the failure since then, if any."""

import logging
import secrets
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from livelesson.authoring.progress import Latest
from livelesson.compiler.problems import ContentError, Problem
from livelesson.compiler.progress import log

MOST_PROBLEMS = 50
LINES_AROUND = 2
LONGEST_LINE = 300


class Edition(NamedTuple):
    """`site` changes with the files. `news` changes with anything that a page should hear of."""

    files: Mapping[str, bytes]
    site: str
    news: str
    problems: list[dict[str, Any]]


class Editions:
    def __init__(self) -> None:
        self.current = Edition({}, "", _name(), [])
        self._changed, self._progress = threading.Condition(), Latest(logging.INFO)

    @contextmanager
    def building(self) -> Iterator[None]:
        log.addHandler(self._progress)
        try:
            yield
        finally:
            log.removeHandler(self._progress)
            self._progress.activity = ""

    def show(self, files: Mapping[str, bytes]) -> None:
        """Any problems stay until the checks have run too."""
        if files != self.current.files:
            self._announce(self.current._replace(files=files, site=_name(), news=_name()))

    def succeed(self) -> None:
        self._announce(self.current._replace(news=_name(), problems=[]))

    def fail(self, error: Exception) -> None:
        if isinstance(error, ContentError):
            problems = [_with_source(problem) for problem in error.problems[:MOST_PROBLEMS]]
        else:
            problems = [{"message": str(error) or type(error).__name__, "line": 0, "source": []}]
        self._announce(self.current._replace(news=_name(), problems=problems))

    def news_since(self, heard: str, seconds: float) -> dict[str, Any]:
        """Waits up to `seconds` for something new."""
        with self._changed:
            self._changed.wait_for(lambda: self.current.news != heard, seconds)
        _, site, news, problems = self.current
        return {"site": site, "news": news, "problems": problems, "doing": self._progress.activity}

    def _announce(self, edition: Edition) -> None:
        with self._changed:
            self.current = edition
            self._changed.notify_all()


def _name() -> str:
    """Random, so that a page left open notices a restarted server."""
    return secrets.token_hex(8)


def _with_source(problem: Problem) -> dict[str, Any]:
    try:
        lines = Path(problem.file).read_text("utf-8-sig", errors="replace").split("\n")
    except OSError:
        lines = []
    numbers = range(max(problem.line - LINES_AROUND, 1), min(problem.line + LINES_AROUND, len(lines)) + 1)
    source = [(number, lines[number - 1][:LONGEST_LINE]) for number in numbers]
    return {"message": str(problem), "line": problem.line, "source": source}
