"""Lessons share a Python, in the build and in the browser, but none changes what another shows or ships."""

from contextlib import closing

import pytest
from livelesson.compiler.pipeline import compile_site
from livelesson.compiler.site import Site
from livelesson.runtime.sandbox import Sandbox
from playwright.sync_api import expect
from reading import ready, visit
from writing import live

NUMPY = "---\npackages: [numpy]\n---\n"
DECIMAL = "import decimal\nprint(decimal.Decimal(1) / 3)"
ARRAY = "import numpy as np\nprint(np.ones(1) / 3)"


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


@pytest.mark.parametrize(
    ("head", "setting", "code", "usual"),
    [
        ("", "decimal.getcontext().prec = 3", DECIMAL, f"0.{'3' * 28}"),
        (
            "",
            "fractions.Fraction.__str__ = lambda _: 'patched'",
            "import fractions\nprint(fractions.Fraction(1, 3))",
            "1/3",
        ),
        ("", "os.environ['UNIT'] = 'miles'", "import os\nprint(os.environ.get('UNIT', 'km'))", "km"),
        ("", "os.mkdir('/tmp/a')", "import os\nprint(os.listdir('/tmp'))", "[]"),
        ("", "sys.large = b'x' * 10**8", "import sys\nprint(len(getattr(sys, 'large', 'seven')) + 2)", "7"),
        ("", "js.unit = 1", "import js\nprint(getattr(js, 'unit', 7))", "7"),
        (NUMPY, "np.set_printoptions(precision=3)", ARRAY, "[0.33333333]"),
    ],
    ids=["decimal", "patched class", "environment", "temporary file", "grown memory", "javascript", "numpy"],
)
def test_one_lessons_settings_do_not_reach_the_next(build, host, page, head, setting, code, usual):
    site = build({"a.md": head + live(code.replace("\n", f"\n{setting}\n")), "b.md": head + live(code)})
    assert f">{usual}</pre>" in (site / "b.html").read_text()
    visit(page, f"{host(site)}a.html")
    expect(page.locator("[data-cell]")).not_to_have_text(usual)
    page.locator(".pager a[href='b.html']").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("B")
    expect(ready(page).locator("[data-cell]")).to_have_text(usual)
