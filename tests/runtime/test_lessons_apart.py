"""Lessons share a Python, in the build and in the browser, but none changes what another shows or ships."""

import re
from contextlib import closing

import pytest
from livelesson.compiler.pipeline import compile_site
from livelesson.compiler.site import Site
from livelesson.runtime.sandbox import Sandbox
from playwright.sync_api import expect
from reading import ready, visit
from writing import live

NUMPY = "---\npackages: [numpy]\n---\n"


def test_a_build_gives_the_same_bytes_whichever_lessons_had_to_run(write):
    def files():
        with closing(Sandbox()) as sandbox:
            return compile_site(Site(content, sandbox)).files

    content = write(
        {"a.md": live("import asyncio, csv, traceback\ntraceback.format_exc()"), "b.md": live("1")}
    )
    all_run = files()
    (content / "b.md").write_text(live("2"))
    files()
    (content / "b.md").write_text(live("1"))
    assert files() == all_run


# What the first lesson does, and what each lesson prints: the code and its usual result.
CHANGES = {
    "decimal": ("decimal.getcontext().prec = 3", "decimal.Decimal(1) / 3", f"0.{'3' * 28}"),
    "patched class": ("fractions.Fraction.__str__ = lambda _: 'no'", "fractions.Fraction(1, 3)", "1/3"),
    "environment": ("os.environ['UNIT'] = 'miles'", "os.environ.get('UNIT', 'km')", "km"),
    "grown memory": ("sys.large = b'x' * 10**8", "hasattr(sys, 'large')", "False"),
    "folder": ("os.mkdir('../out'); os.symlink('../out', '/tmp/link')", "os.path.exists('/out')", "False"),
    "open file": ("held = open('/tmp/held', 'w')", "os.open('/tmp/new', os.O_CREAT)", "3"),
}
BEYOND_UNDOING = {
    "javascript": ("js.unit = 1", "getattr(js, 'unit', 7)", "7"),
    "odd module": ("sys.modules['a'] = type('A', (), {'__spec__': 1})", "'a' in sys.modules", "False"),
    "locked folder": ("os.makedirs('/tmp/a/b'); os.chmod('/tmp/a', 0o500)", "os.listdir('/tmp')", "[]"),
    "numpy": ("numpy.set_printoptions(precision=3)", "numpy.ones(1) / 3", "[0.33333333]"),
}


@pytest.mark.parametrize(
    "names", [list(CHANGES), *([name] for name in BEYOND_UNDOING)], ids=["undone", *BEYOND_UNDOING]
)
def test_what_one_lesson_changes_does_not_reach_the_next(build, host, page, names):
    changes, results, usual = zip(*((CHANGES | BEYOND_UNDOING)[name] for name in names), strict=True)
    modules = ", ".join(sorted(set(re.findall(r"\b(decimal|fractions|os|sys|js|numpy)\.", str(changes)))))
    head = (NUMPY if names == ["numpy"] else "") + live(f"import {modules}")
    printing = "".join(live(f"print({result})") for result in results)
    site = build({"a.md": head + live("\n".join(changes)) + printing, "b.md": head + printing})
    assert tuple(re.findall(r">([^<]*)</pre>", (site / "b.html").read_text())) == usual

    visit(page, f"{host(site)}a.html")
    (worker,), printed = page.workers, page.locator(".printed")
    assert all(one != other for one, other in zip(printed.all_inner_texts(), usual, strict=True))
    page.locator(".pager a[href='b.html']").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("B")
    ready(page)
    expect(printed).to_have_text(list(usual))
    assert (page.workers == [worker]) == (names == list(CHANGES))


def test_a_build_is_in_the_same_time_zone_everywhere(write, monkeypatch):
    monkeypatch.setenv("TZ", "Asia/Tokyo")
    content = write({"a.md": live("import time\nprint(time.timezone, time.localtime(0).tm_hour)")})
    with closing(Sandbox()) as sandbox:
        assert b">0 0</pre>" in compile_site(Site(content, sandbox)).files["a.html"]
