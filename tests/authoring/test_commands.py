"""`new`, `check`, `build` and `serve`, as an author runs them."""

import re
import subprocess
import sys
import time
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from livelesson.authoring.progress import showing_progress
from livelesson.cli import main
from livelesson.compiler.progress import doing
from playwright.sync_api import expect


def test_a_new_course_checks_and_builds(tmp_path, monkeypatch, capsys):
    assert main(["new", str(tmp_path / "my course")]) == 0
    monkeypatch.chdir(tmp_path / "my course")
    assert (main(["check"]), main(["build"])) == (0, 0)
    assert "No problems in 3 pages." in capsys.readouterr().out
    assert f"{100 * 1.05**30:.0f}" in (tmp_path / "my course/site/growth.html").read_text("utf-8")


def test_new_replaces_nothing(write, capsys):
    folder = write({"content/growth.md": "Mine"})
    assert main(["new", str(folder)]) == 1
    assert "is not empty" in capsys.readouterr().err
    assert [path.read_text() for path in (folder / "content").iterdir()] == ["Mine"]


def test_a_misspelt_command_gets_the_likely_one(capsys):
    with pytest.raises(SystemExit):
        main(["biuld"])
    assert "Did you mean build?" in capsys.readouterr().err


def test_only_long_work_shows_progress(capsys):
    with showing_progress(quiet_seconds=60):
        doing("Quick work")
    with showing_progress(quiet_seconds=0):
        doing("Slow work")
        while not (shown := capsys.readouterr().err):
            time.sleep(0.01)
    assert shown.strip() == "Slow work..."


def lesson(ending, code="n * 2"):
    filler = "A paragraph.\n\n" * 60
    return f'```python live\nn = slider("Size", 0, 9, value=1)\nf"got {{{code}}}"\n```\n\n{filler}{ending}\n'


@pytest.fixture(scope="module")
def preview(write):
    content = write({"a.md": lesson("First.", "m"), "notes.txt": "private"})
    command = [sys.executable, "-m", "livelesson", "serve", str(content), "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield content, re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
        finally:
            server.terminate()


def test_the_preview_follows_saves_and_keeps_the_readers_place(preview, page):
    content, address = preview
    page.goto(f"{address}a.html")
    failure = page.locator("#LL-preview-problems")
    expect(failure).to_contain_text("a.md:3: The name 'm' is not defined")
    expect(failure.locator("mark")).to_contain_text('f"got {m}"')

    (content / "a.md").write_text(lesson("First."))
    page.get_by_label("Size").fill("4")
    expect(page.get_by_text("got 8")).to_be_visible()
    page.evaluate("scrollTo({top: 900, behavior: 'instant'})")

    (content / "a.md").write_text(lesson("{{ m }} <b>bold</b>"))
    expect(failure.locator("mark")).to_contain_text("<b>bold</b>")
    expect(page.get_by_text("First.")).to_be_attached()

    (content / "a.md").write_text(lesson("Second.", "n * 3"))
    expect(page.get_by_text("Second.")).to_be_attached()
    expect(failure).to_have_count(0)
    expect(page.get_by_text("got 12")).to_be_attached()
    assert page.evaluate("scrollY") == pytest.approx(900, abs=2)

    (content / "a.md").write_text(lesson("Checked.\n\n```python check\nassert n == 2\n```"))
    expect(page.get_by_text("Checked.")).to_be_attached()
    expect(failure).to_contain_text("Check failed: n == 2")
    expect(failure).to_be_in_viewport()
    (content / "a.md").write_text(lesson("Checked.\n\n```python check\nassert n == 1\n```"))
    expect(failure).to_have_count(0)

    for factor in (5, 6, 5):
        (content / "mine.py").write_text(f"FACTOR = {factor}")
        (content / "a.md").write_text(
            lesson("Third.", "n * FACTOR").replace("n =", "from mine import *\nn =")
        )
        expect(page.get_by_text(f"got {4 * factor}")).to_be_attached()


@pytest.mark.parametrize(
    ("path", "host", "status"),
    [("/.preview/client.js", "localhost", 200), ("/notes.txt", "localhost", 404), ("/", "other.test", 403)],
)
def test_the_preview_serves_only_the_site_and_only_under_a_local_name(preview, path, host, status):
    connection = HTTPConnection("127.0.0.1", urlsplit(preview[1]).port)
    connection.request("GET", path, headers={"Host": host})
    assert connection.getresponse().status == status
    connection.close()


def test_a_port_in_use_is_explained(preview, capsys):
    content, address = preview
    assert main(["serve", str(content), "--port", str(urlsplit(address).port)]) == 1
    assert "Choose another with --port" in capsys.readouterr().err
