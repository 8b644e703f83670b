"""Resolves what a site lists, and finds which of it each lesson uses."""

import sys
from collections.abc import Iterable, Iterator, Sequence

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name

from livelesson.compiler.packages import LICENCES
from livelesson.compiler.packages.contents import archive_of, licence_of
from livelesson.compiler.packages.lock_file import read_pins, write_pins
from livelesson.compiler.packages.resolver import Resolution, Unresolved, resolve
from livelesson.compiler.packages.wheel import Wheel
from livelesson.compiler.running.lesson_files import needs_of
from livelesson.compiler.site import Lesson, Site
from livelesson.compiler.sources.content import setting_problem
from livelesson.compiler.sources.settings import FrontMatter, SiteSettings
from livelesson.live.cells import Cell


def bundle(site: Site) -> None:
    wanted = list(_listed(site))
    pins = read_pins(site)
    resolution = Resolution()
    while wanted:
        try:
            resolution = resolve([requirement for requirement, *_ in wanted], pins)
            break
        except Unresolved as error:
            failed = [item for item in wanted if item[0] == error.listed]
            setting_problem(site, failed[0][1], "packages", failed[0][2], str(error))
            for _, settings, _ in failed:
                settings.unread.add("packages")
            wanted = [item for item in wanted if item not in failed]
    site.assets["packages"] = resolution
    # A build that did not see every lesson cannot tell which pins are unused.
    kept = pins if site.only or site.problems else {}
    write_pins(site, pins, kept | {name: wheel.pin for name, wheel in resolution.wheels.items()})
    shipped: dict[str, Wheel] = {}
    for lesson in site.pages:
        wheels = wheels_for(site, lesson, lesson.shipped_cells)
        lesson.archives |= archives_of(wheels)
        shipped |= {wheel.pin.name: wheel for wheel in wheels}
    if shipped:
        site.files[LICENCES] = "\n\n".join(licence_of(shipped[name].pin) for name in sorted(shipped)).encode()


def wheels_for(site: Site, lesson: Lesson, cells: Sequence[Cell]) -> list[Wheel]:
    """What `cells` import, and its dependencies. In an editor, readers may import all of the lesson's own."""
    resolution: Resolution = site.assets["packages"]
    own = _names(lesson.settings.packages)
    if not (offered := resolution.with_dependencies([*_names(site.settings.packages), *own])):
        return []
    imports = needs_of(site, lesson, cells).imports
    used = [wheel.pin.name for wheel in offered if not imports.isdisjoint(wheel.modules)]
    return resolution.with_dependencies(used + (own if any(cell.kind == "edit" for cell in cells) else []))


def archives_of(wheels: Iterable[Wheel]) -> dict[str, bytes]:
    return {wheel.pin.name: archive_of(wheel.pin) for wheel in wheels}


def _listed(site: Site) -> Iterator[tuple[Requirement, SiteSettings | FrontMatter, str]]:
    """Each requirement, the settings that list it, and how it is written there."""
    everywhere: list[SiteSettings | FrontMatter] = [site.settings, *(page.settings for page in site.pages)]
    for settings in everywhere:
        for entry in settings.packages:
            try:
                yield _requirement(entry), settings, entry
            except ValueError as error:
                setting_problem(site, settings, "packages", entry, str(error))


def _requirement(entry: str) -> Requirement:
    try:
        requirement = Requirement(entry)
    except InvalidRequirement:
        requirement = None
    if requirement is None or requirement.url or entry.endswith(".whl"):
        form = 'List names with optional versions, as in ["numpy", "sympy>=1.13"].'
        raise ValueError(f"{entry!r} is not a package's name. {form}")
    if requirement.name in sys.stdlib_module_names or requirement.name == "livelesson":
        raise ValueError(f"{entry!r} needs no installing. Take it off `packages`.")
    return requirement


def _names(entries: Iterable[str]) -> list[str]:
    names: list[str] = []
    for entry in entries:
        try:
            names.append(canonicalize_name(_requirement(entry).name))
        except ValueError:
            continue  # already reported
    return names
