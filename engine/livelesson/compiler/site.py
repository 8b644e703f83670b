"""What the build's steps share and fill in."""

import posixpath
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import quote

from livelesson.compiler.markdown.document import Heading
from livelesson.compiler.problems import Problem
from livelesson.compiler.sources.settings import FrontMatter, SiteSettings
from livelesson.live.cells import BUILD_ONLY, Cell
from livelesson.runtime.cache import digest
from livelesson.runtime.sandbox import Sandbox

HOME = "index"


@dataclass
class Lesson:
    """`name` is its path in the content folder, without `.md`. `file` is how messages name it."""

    name: str
    file: str
    settings: FrontMatter
    text: str = ""
    first_line: int = 1
    title: str = ""
    html: str = ""
    headings: list[Heading] = field(default_factory=list)
    cells: list[Cell] = field(default_factory=list)
    figures: dict[str, str] = field(default_factory=dict)  # the author's name for a block -> its cell's id
    links: list[tuple[str, str, int]] = field(default_factory=list)  # to a lesson, its anchor, from a line
    program: dict[str, Any] | None = None  # what the browser runs; None where nothing is live
    archives: dict[str, bytes] = field(default_factory=dict)  # files for Python that only this lesson needs
    questions: dict[str, Any] = field(default_factory=dict)

    @property
    def path(self) -> str:
        return f"{self.name}.html"

    @property
    def folder(self) -> str:
        return posixpath.dirname(self.name)

    @property
    def shipped_cells(self) -> list[Cell]:
        """Those that readers get."""
        return [cell for cell in self.cells if cell.kind not in BUILD_ONLY]

    def url_of(self, path: str) -> str:
        """The relative address, from this page, of a file in the site."""
        return quote(posixpath.relpath(f"/{path}", f"/{self.folder}"))


@dataclass
class Site:
    content: Path
    sandbox: Sandbox
    thorough: bool = False  # also try each control at its ends
    checks_last: bool = False  # leave checks and exercises' tests to `run_checks`
    only: str | None = None  # the one lesson to build
    settings: SiteSettings = field(default_factory=SiteSettings)
    sources: dict[str, Path] = field(default_factory=dict)  # every file in the content folder
    pages: list[Lesson] = field(default_factory=list)  # the home page, then the lessons in order
    assets: dict[str, Any] = field(default_factory=dict)  # paths of the theme's and the runtime's files
    page_data: dict[str, Any] = field(default_factory=dict)  # more for every page's script to read
    files: dict[str, bytes] = field(default_factory=dict)  # the output
    problems: list[Problem] = field(default_factory=list)

    @property
    def lessons(self) -> list[Lesson]:
        return [page for page in self.pages if page.name != HOME]

    def say(self, english: str, /, **values: object) -> str:
        text = self.settings.words.get(english, english)
        return text.format(**values) if values else text

    def file_name(self, source: str) -> str:
        return (self.content / source).as_posix()

    def add_asset(self, name: str, data: bytes) -> str:
        path = asset_path(name, data)
        self.files[path] = data
        return path


def asset_path(name: str, data: bytes) -> str:
    """It changes with the content, so that a cache never serves a stale file."""
    plain = PurePosixPath("".join(c if c.isascii() and (c.isalnum() or c in "._-") else "_" for c in name))
    return f"assets/{plain.stem[:60]}-{digest(data)[:10]}{plain.suffix}"
