"""Python-Markdown, which reads the prose that is left after lifting."""

import re
from functools import cache
from threading import Lock
from typing import Any
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.extensions.smarty import SmartyExtension
from markdown.extensions.tables import TableProcessor
from markdown.util import HTML_PLACEHOLDER_RE

from livelesson.compiler.markdown.reading import Reading

# Python-Markdown's time grows with the square of the marks in one paragraph.
MAX_MARKS = 1000
_MARK = re.compile(r"""[*~^['"]|==|\b_|_\b|(?<=_)_|  \n""")
BARE = "bare"  # the tag of an element that is written without tags of its own
# `spans` has read these, with their lines.
_LIFTED = (
    "backtick", "escape", "reference", "image_link", "image_reference", "short_reference",
    "short_image_ref", "autolink", "automail", "html", "entity",
)  # fmt: skip
_QUOTES = {
    "left-single-quote": "‘",
    "right-single-quote": "’",
    "left-double-quote": "“",
    "right-double-quote": "”",
}
_RARE_MARK = re.compile("==|~|\\^")
_in_use = Lock()


@cache
def _markdown(rare_marks: bool = False) -> Markdown:
    """The extensions for rare marks take a twentieth of a small build to load."""
    extensions: list[Any] = [SmartyExtension(smart_dashes=False, smart_ellipses=False, substitutions=_QUOTES)]
    markdown = Markdown(
        output_format="html",
        extensions=extensions + ["pymdownx.mark", "pymdownx.tilde", "pymdownx.caret"] * rare_marks,
        extension_configs={"pymdownx.caret": {"insert": False}},
    )
    for name in _LIFTED:
        markdown.inlinePatterns.deregister(name)
    return markdown


def within_limit(prose: str, line: int, reading: Reading) -> str:
    if len(prose) <= MAX_MARKS or len(_MARK.findall(prose)) <= MAX_MARKS:
        return prose
    reading.report(
        line,
        f"This paragraph has more than {MAX_MARKS} links, quotes and marks such as * or _. "
        "Split it with blank lines.",
    )
    return ""


def add_table(parent: Element, rows: list[str]) -> None:
    """`rows` have a bar at both ends and no bar inside a cell."""
    tables = TableProcessor(_markdown().parser, {"use_align_attribute": False})
    tables.test(parent, "\n".join(rows))
    tables.run(parent, ["\n".join(rows)])
    if len(rows) == 2:  # Python-Markdown gives a lone header one empty row
        del parent[-1][-1]


def add_inline_markup(root: Element) -> None:
    with _in_use:
        markdown = _markdown(rare_marks=True) if any(map(_RARE_MARK.search, root.itertext())) else _markdown()
        markdown.reset()
        for step in markdown.treeprocessors:
            step.run(root)
        # Each typographic quote has been stashed. They are characters, so they can go straight back.
        quotes = markdown.htmlStash.rawHtmlBlocks
        for element in root.iter() if quotes else ():
            element.text, element.tail = (
                text and HTML_PLACEHOLDER_RE.sub(lambda found: str(quotes[int(found[1])]), text)
                for text in (element.text, element.tail)
            )


def serialize(element: Element) -> str:
    """The HTML inside an element."""
    inside = Element(BARE)
    inside.text = element.text
    inside.extend(element)
    return _markdown().serializer(inside).replace(f"<{BARE}>", "").replace(f"</{BARE}>", "")
