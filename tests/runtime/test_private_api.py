"""quick_start.py, js/interpreter.js and js/snapshot.js rely on private parts of one Pyodide version.

test_lessons_apart.py covers those that undo a lesson.
"""

import json

from livelesson.runtime import npm
from playwright.sync_api import expect
from reading import ready, visit

STORED = """(change) => new Promise((resolve) => {
    indexedDB.open("livelesson-start", 1).onsuccess = ({ target: { result: database } }) => {
        const store = database.transaction("snapshots", "readwrite").objectStore("snapshots");
        store.get("python").onsuccess = ({ target: { result } }) => {
            const found = result && [result.version, result.words[70000], result.mark];
            store.transaction.oncomplete = () => resolve(found);
            if (result && change) store.put(eval(change), "python");
        };
    };
})"""
DEFERRED = """
```python live
if toggle("Go"):
    import asyncio, traceback, os, logging
    try: 1 / 0
    except ZeroDivisionError: print(traceback.format_exc().splitlines()[-1])
    print(asyncio.run(asyncio.sleep(0.01, "slept")))
    show(tag("p", os.urandom(8).hex(), id="entropy"))
```
"""


def test_pyodide_is_the_version_whose_private_parts_were_read():
    version = json.loads((npm.packages() / "pyodide" / "package.json").read_bytes())["version"]
    assert version == "314.0.8", "Check the files named above against the new Pyodide first."


def stored(page, change=None, until=bool):
    for _ in range(100):
        if until(found := page.evaluate(STORED, change)):
            return found
        page.wait_for_timeout(200)
    raise AssertionError("no snapshot was stored")


def test_a_snapshot_is_used_again_and_mends_itself(page, build, host):
    def go():
        page.reload()
        ready(page)
        expect(page.locator(".printed")).to_have_text("ZeroDivisionError: division by zero slept")
        return page.inner_text("#entropy")

    visit(page, f"{host(build({'a.md': DEFERRED}))}a.html").get_by_label("Go").check()
    version, word, _ = stored(page, "({ ...result, mark: 'kept' })")
    assert go() != go()
    page.wait_for_timeout(1000)
    assert stored(page) == [version, word, "kept"]
    for damage in (
        "(result.words[70000] ^= 1, { ...result, mark: 1 })",
        "({ ...result, version: 'old', mark: 1 })",
    ):
        stored(page, damage)
        go()
        assert stored(page, until=lambda found: found[2] is None)[0] == version
