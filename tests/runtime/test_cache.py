import os

from livelesson.compiler.pages import templates
from livelesson.compiler.site import Site
from livelesson.runtime.cache import cached


def test_a_damaged_entry_is_made_again(tmp_path, monkeypatch):
    monkeypatch.setenv("LIVELESSON_CACHE", str(tmp_path))
    assert cached("kind", "key", lambda: b"first") == b"first"
    assert cached("kind", "key", lambda: b"second") == b"first"
    entry = tmp_path / "kind" / "key"
    entry.write_bytes(entry.read_bytes()[:-1])
    assert cached("kind", "key", lambda: b"third") == b"third"


def test_only_the_newest_entries_stay_where_that_is_asked(tmp_path, monkeypatch):
    monkeypatch.setenv("LIVELESSON_CACHE", str(tmp_path))
    for age, key in enumerate("cab"):
        cached("kind", key, key.encode, keep=2)
        os.utime(tmp_path / "kind" / key, (age, age))
    assert sorted(entry.name for entry in (tmp_path / "kind").iterdir()) == ["a", "b"]


def test_a_damaged_compiled_template_is_compiled_again(sandbox, write, tmp_path, monkeypatch):
    monkeypatch.setenv("LIVELESSON_CACHE", str(tmp_path))
    site = Site(write({}), sandbox)
    notice = templates(site).get_template("licences.txt").render(packages=[])
    (entry,) = (tmp_path / "templates").iterdir()
    entry.write_bytes(entry.read_bytes()[:20])
    assert templates(site).get_template("licences.txt").render(packages=[]) == notice
