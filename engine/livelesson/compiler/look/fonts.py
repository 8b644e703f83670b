"""The fonts, arranged so that no text moves when one arrives.

The text face is optional: a browser that does not have it in time keeps the system's serif for that visit.
Math has no such stand-in, so the few glyphs of the site's formulas travel in a script ahead of the page.
"""

import base64
import html
import io
import json
import posixpath
import re
import unicodedata
from collections.abc import Collection
from functools import cache
from typing import Literal

import uharfbuzz

from livelesson.compiler.site import Lesson, Site
from livelesson.runtime import npm
from livelesson.runtime.cache import cached, digest

SERIF = "@fontsource-variable/source-serif-4"
MATH = "@fontsource/stix-two-math/files/stix-two-math-latin-400-normal.woff2"
# Latin, accents, Greek, punctuation, letterlike signs, arrows, operators, brackets, and the bold, italic,
# script and double-struck alphabets.
MATH_CHARACTERS = (
    "20-7E,A0-FF,131,2C6-2DC,300-338,391-3F5,2010-2044,20D0-20EF,2102-2138,2190-21D5,2200-22FF,2308-230B,"
    "239B-23B7,23DC-23DF,25A0-25CB,27C2,27E6-27FC,2A00-2A06,2A7D,2A7E,2AEB,1D400-1D4B5,1D538-1D550,1D6E2-1D71B"
)
MATH_FEATURES = b"ssty", b"dtls", b"flac"
MATH_ITALICS = "210E,1D434-1D467,1D6A4,1D6A5,1D6E2-1D71B"
FORMULA = re.compile(r"<math\b.*?</math>", re.S)
IN_ANY_NUMBER = " 0123456789.,%-−"


def add_fonts(site: Site) -> str:
    """Gives the rules that name them."""
    site.assets["fonts"] = {}
    written = {
        ord(character) for page in site.pages for character in set(page.title + FORMULA.sub("", page.html))
    }
    covered: set[int] = set()
    rules = []
    # Latin comes last in the list and in the rules, where the last wins, so it is asked first.
    for script, ranges in reversed(
        json.loads((npm.packages() / SERIF / "unicode.json").read_bytes()).items()
    ):
        if script == "latin" or (written - covered) & _code_points(ranges):
            covered |= _code_points(ranges)
            for style in ("italic", "normal"):
                file = npm.packages() / SERIF / "files" / f"source-serif-4-{script}-wght-{style}.woff2"
                source = _add(site, f"serif-{script}-{style}.woff2", file.read_bytes())
                details = (
                    f"font-weight:200 900;font-style:{style};font-display:optional;unicode-range:{ranges}"
                )
                rules.append(f'@font-face{{font-family:"Source Serif 4";{source};{details}}}')
    whole = _math_font()
    rules.append(f"@font-face{{font-family:STIX2;{_add(site, 'math.woff2', whole)};font-display:swap}}")
    return "".join(reversed(rules))


def early_math_font(site: Site) -> bytes:
    """A script with the glyphs of the site's own formulas, or nothing where it has none."""
    used = {character for page in site.pages for character in _math_text(page)}
    if not used:
        return b""
    plain = {unicodedata.normalize("NFKC", character) for character in used}
    # A browser sets a lone letter in italics, which are other characters.
    italics = {
        code for code in _code_points(MATH_ITALICS) if unicodedata.normalize("NFKC", chr(code)) in plain
    }
    decomposed = unicodedata.normalize("NFD", "".join(used))
    return _carrier("STIX2 early", _math_subset({*map(ord, [*used, *decomposed, *IN_ANY_NUMBER]), *italics}))


def whole_math_font() -> bytes:
    """A script with every glyph, for a frame that may not load fonts by their address."""
    return _carrier("STIX2", _math_font())


def _add(site: Site, name: str, data: bytes) -> str:
    site.assets["fonts"][name] = path = site.add_asset(name, data)
    return f'src:url("{posixpath.basename(path)}")'


def _math_text(page: Lesson) -> str:
    """The program holds formulas that show later, such as a question's feedback."""
    markup = page.html + json.dumps(page.program, ensure_ascii=False)
    formulas = "".join(FORMULA.findall(markup))
    radical = "√" if "<msqrt" in formulas or "<mroot" in formulas else ""
    return html.unescape(re.sub(r"<[^<>]*>", "", formulas)) + radical


@cache
def _code_points(ranges: str) -> frozenset[int]:
    ends = (part.split("-") for part in ranges.replace("U+", "").split(","))
    return frozenset(code for end in ends for code in range(int(end[0], 16), int(end[-1], 16) + 1))


def _carrier(family: str, font: bytes) -> bytes:
    script = npm.bundle("theme/js/carriers/font.js", npm.scripts("theme/js/carriers"))
    return script.replace(b"FONT_FAMILY", family.encode()).replace(b"FONT_BASE64", base64.b64encode(font))


def _math_subset(characters: Collection[int]) -> bytes:
    """As TrueType. HarfBuzz takes a millisecond, and fontTools a quarter of a small build."""
    wanted = uharfbuzz.SubsetInput()
    wanted.unicode_set.update(characters)
    wanted.layout_feature_tag_set.clear()
    wanted.layout_feature_tag_set.update(map(int.from_bytes, MATH_FEATURES))
    wanted.flags = uharfbuzz.SubsetFlags.NO_HINTING
    packed = npm.packages() / MATH
    unpacked = cached("unpacked-fonts", npm.pins(), lambda: _woff2("decompress", packed.read_bytes()))
    return bytes(uharfbuzz.subset(uharfbuzz.Face(unpacked), wanted).blob.data)


@cache
def _math_font() -> bytes:
    def make() -> bytes:
        return _woff2("compress", _math_subset(_code_points(MATH_CHARACTERS)))

    return cached("fonts", digest(npm.pins(), MATH_CHARACTERS, *MATH_FEATURES), make)


def _woff2(job: Literal["compress", "decompress"], font: bytes) -> bytes:
    from fontTools.ttLib import woff2

    getattr(woff2, job)(io.BytesIO(font), done := io.BytesIO())
    return done.getvalue()
