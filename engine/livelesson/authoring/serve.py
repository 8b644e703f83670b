"""`livelesson serve`: builds in memory whenever a file is saved, and tells the open pages."""

import sys
import threading
import time
import traceback
import webbrowser
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from watchfiles import Change, DefaultFilter, watch

from livelesson.authoring.building import build_site
from livelesson.authoring.preview.edition import Editions
from livelesson.authoring.preview.server import serving
from livelesson.authoring.progress import showing_progress
from livelesson.compiler.pipeline import compile_site
from livelesson.compiler.problems import BuildError
from livelesson.compiler.running.first_paint import run_checks
from livelesson.compiler.site import Site
from livelesson.compiler.sources.content import find_sources

SETTLE_MILLISECONDS = 10  # an editor's save may be several writes
SHOWING_SECONDS = 0.15


def serve(new_site: Callable[[], Site], port: int | None, open_browser: bool) -> None:
    """Runs until it is interrupted. Each site that `new_site` gives has the same folder and sandbox."""
    find_sources(first := new_site())  # refuses a folder that is not there
    editions = Editions()
    with serving(editions, port) as address:
        print(f"Previewing {first.content} at {address} (Ctrl+C stops)", flush=True)
        if open_browser:
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        for _ in _saves(first.content):
            _rebuild(new_site(), editions)


def _rebuild(site: Site, editions: Editions) -> None:
    started = time.perf_counter()
    try:
        with showing_progress(), editions.building():
            editions.show(build_site(site).files)
            seconds = time.perf_counter() - started
            time.sleep(SHOWING_SECONDS)  # checks change no page, so the browser gets the processor first
            compile_site(site, [(run_checks,)])
    except Exception as error:  # whatever went wrong, the next save may mend it
        expected = isinstance(error, BuildError | OSError)
        print(error if expected else traceback.format_exc(), file=sys.stderr, flush=True)
        return editions.fail(error)
    editions.succeed()
    print(f"Built {len(site.pages)} pages in {seconds:.2f} s", flush=True)


def _saves(content: Path) -> Iterator[None]:
    """Yields once it is watching, so that no save is missed, and then after each save."""
    root, usual = content.resolve(), DefaultFilter()

    def matters(change: Change, path: str) -> bool:
        with suppress(ValueError):
            inside = Path(path).relative_to(root)
            return usual(change, str(inside)) and not any(part.startswith(".") for part in inside.parts)
        return False

    batches = watch(
        root,
        watch_filter=matters,
        step=SETTLE_MILLISECONDS,
        rust_timeout=200,
        yield_on_timeout=True,
        ignore_permission_denied=True,
    )
    for index, changes in enumerate(batches):
        if changes or not index:
            yield
