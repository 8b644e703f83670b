"""Writes the built files. It replaces and deletes only files that a build wrote, which a manifest lists."""

import json
import os
import shutil
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from livelesson.compiler.problems import BuildError
from livelesson.runtime.cache import digest, holds, lock

MANIFEST = ".livelesson-files"
STAGING = ".livelesson-staging"


def check_destination(content: Path, out: Path) -> None:
    """Later builds pass over a built site in the content folder, and so over all else that it holds."""
    fix = "so the site cannot go there. Name another folder with -o."
    if out.is_file():
        raise BuildError(f"{out} is a file, {fix}")
    inside = out.resolve().is_relative_to(content.resolve())
    if out.resolve() == content.resolve() or (
        inside and not (out / MANIFEST).exists() and any(out.glob("[!.]*"))
    ):
        raise BuildError(f"{out} holds your lessons or their files, {fix}")


def publish(files: Mapping[str, bytes], out: Path) -> None:
    """All is written aside before anything is replaced, so a full disk leaves the last site as it was."""
    with lock(f"site-{digest(str(out.resolve()))}"):
        try:
            out.mkdir(parents=True, exist_ok=True)
            _replace(files, out)
        except OSError as error:
            raise BuildError(f"Could not write the site to {out}: {error.strerror or error}.") from error
        finally:
            shutil.rmtree(out / STAGING, ignore_errors=True)


def _replace(files: Mapping[str, bytes], out: Path) -> None:
    ours = _follow_changes_of_case(_read_manifest(out), files, out)
    changed = [name for name, data in files.items() if not holds(out / name, data)]
    if foreign := [name for name in changed if name not in ours and os.path.lexists(out / name)]:
        raise BuildError(
            f"{out / foreign[0]} was not written by livelesson, and this build would replace it. "
            "Move it away, or name another folder with -o."
        )
    # Pages go last: whenever the build is interrupted, each page on disk finds its assets.
    changed.sort(key=lambda name: name.endswith(".html"))
    (out / STAGING).mkdir(exist_ok=True)
    for index, name in enumerate(changed):
        (out / STAGING / str(index)).write_bytes(files[name])
    _write_manifest(out, ours | set(changed))
    for index, name in enumerate(changed):
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        (out / STAGING / str(index)).replace(out / name)
    for name in ours - files.keys():
        (out / name).unlink(missing_ok=True)
        with suppress(OSError):  # a folder that holds anything else stays
            for folder in Path(name).parents[:-1]:
                (out / folder).rmdir()
    _write_manifest(out, (ours & files.keys()) | set(changed))


def _follow_changes_of_case(ours: set[str], files: Mapping[str, bytes], out: Path) -> set[str]:
    """On macOS and Windows, the old Data.csv is the new data.csv, and deleting one deletes the other."""
    added = {name.casefold(): name for name in files.keys() - ours}
    for old in ours - files.keys():
        with suppress(FileNotFoundError):
            if (new := added.get(old.casefold())) and (out / old).samefile(out / new):
                (out / old).rename(out / new)
                ours = ours - {old} | {new}
    return ours


def _read_manifest(out: Path) -> set[str]:
    try:
        names = json.loads((out / MANIFEST).read_bytes())
        return {name for name in names if (out / name).resolve().is_relative_to(out.resolve())}
    except FileNotFoundError:
        return set()
    except (ValueError, TypeError):
        raise BuildError(
            f"{out / MANIFEST} is damaged, so the built files cannot be told from your own. "
            f"Move any of your own out of {out}, delete that folder, and build again."
        ) from None


def _write_manifest(out: Path, names: Iterable[str]) -> None:
    (out / STAGING / MANIFEST).write_text(json.dumps(sorted(names), indent=0))
    (out / STAGING / MANIFEST).replace(out / MANIFEST)
