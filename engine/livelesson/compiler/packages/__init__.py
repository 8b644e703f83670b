"""`packages`: wheels for the reader's Python, pinned in a lock file and given only to pages that use them.

Most sites have none, so the modules that do the work are imported only when needed.
"""

from collections.abc import Sequence

from livelesson.compiler.site import Lesson, Site
from livelesson.live.cells import Cell

LICENCES = "licences-of-packages.txt"
LOCK_FILE = "packages.lock"


def add_packages(site: Site) -> None:
    listed = site.settings.packages or any(page.settings.packages for page in site.pages)
    if listed or LOCK_FILE in site.sources:
        from livelesson.compiler.packages.bundling import bundle

        bundle(site)


def archives_for(site: Site, lesson: Lesson, cells: Sequence[Cell]) -> list[bytes]:
    """The packages that these cells need."""
    if "packages" not in site.assets:
        return []
    from livelesson.compiler.packages.bundling import archives_of, wheels_for

    return [*archives_of(wheels_for(site, lesson, cells)).values()]
