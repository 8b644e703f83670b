"""The build, as one list of steps. Each takes the site and adds to it."""

from collections.abc import Callable, Sequence

from livelesson.compiler.hosting import add_hosting_files
from livelesson.compiler.look.branding import add_branding
from livelesson.compiler.notices import add_notices
from livelesson.compiler.packages import add_packages
from livelesson.compiler.pages import render_pages
from livelesson.compiler.problems import ContentError
from livelesson.compiler.prose.beside import arrange_figures
from livelesson.compiler.prose.links import check_anchors
from livelesson.compiler.prose.writer import keep_only_chosen, write_prose
from livelesson.compiler.running.first_paint import run_lessons
from livelesson.compiler.runtime_files import add_runtime, pack_runtime
from livelesson.compiler.search import add_search
from livelesson.compiler.site import Site
from livelesson.compiler.sources.content import find_sources, read_lessons, read_site_settings
from livelesson.compiler.theme_files import add_theme
from livelesson.compiler.words import check_words
from livelesson.export.embeds import add_embeds
from livelesson.export.site_zip import add_site_zip

Step = Callable[[Site], None]

READING: Sequence[Step] = (
    find_sources,
    read_site_settings,
    check_words,
    read_lessons,
    write_prose,
    keep_only_chosen,
    arrange_figures,
    add_packages,
    pack_runtime,
    run_lessons,
    check_anchors,
)
WRITING: Sequence[Step] = (
    add_runtime,
    add_theme,
    add_branding,
    add_search,
    add_hosting_files,
    render_pages,
    add_embeds,
    add_notices,
    add_site_zip,
)


def compile_site(site: Site, phases: Sequence[Sequence[Step]] = (READING, WRITING)) -> Site:
    """Every problem of a phase is found before any is reported."""
    for phase in phases:
        for step in phase:
            step(site)
        if site.problems:
            raise ContentError(site.problems)
    return site
