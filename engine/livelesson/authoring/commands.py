"""The commands and their options."""

import argparse
import time
from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path

from livelesson.authoring.building import build_site
from livelesson.authoring.new import new_course
from livelesson.authoring.progress import showing_progress
from livelesson.compiler.publish import check_destination, publish
from livelesson.compiler.running.lesson_files import published_files
from livelesson.compiler.site import Site
from livelesson.export.command import add_command as add_export_command
from livelesson.runtime.sandbox import Sandbox
from livelesson.spelling import did_you_mean


def run(arguments: Sequence[str], sandbox: Sandbox) -> str:
    """Gives what to tell the author."""
    options = _parse(arguments)
    with nullcontext() if options.run is _serve else showing_progress():
        return str(options.run(options, sandbox))


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version  # too slow to load for every command

        print(f"livelesson {version('livelesson')}")
        parser.exit()


def _parse(arguments: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="livelesson", description="Interactive explainers from Markdown.")
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    content = argparse.ArgumentParser(add_help=False)
    content.add_argument(
        "content",
        nargs="?",
        type=Path,
        default=Path("content"),
        help="the lessons' folder (default: content)",
    )

    new = commands.add_parser("new", help="start a small working course")
    new.add_argument("folder", type=Path, metavar="DIR", help="where to put it")
    new.set_defaults(run=lambda options, _: new_course(options.folder))

    serve = commands.add_parser("serve", parents=[content], help="preview in a browser while you write")
    serve.add_argument("-p", "--port", type=int, help="default: the first free one from 8000")
    serve.add_argument("--open", action="store_true", help="open the preview in your browser")
    serve.set_defaults(run=_serve)

    check = commands.add_parser("check", parents=[content], help="try every control, and list every problem")
    check.set_defaults(run=_check)

    build = commands.add_parser("build", parents=[content], help="compile lessons into a static site")
    build.add_argument(
        "-o", "--out", type=Path, default=Path("site"), help="the site's folder (default: site)"
    )
    build.set_defaults(run=_build)
    for command in (serve, check, build):
        command.add_argument(
            "--only", type=_lesson_name, metavar="NAME", help="only this lesson, even a draft"
        )
    add_export_command(commands, content)

    if (
        arguments
        and arguments[0] not in commands.choices
        and (fix := did_you_mean(arguments[0], commands.choices))
    ):
        parser.error(f"there is no command {arguments[0]!r}.{fix}")
    return parser.parse_args(arguments or ["--help"])


def _lesson_name(written: str) -> str:
    return written.replace("\\", "/").removesuffix(".md")


def _serve(options: argparse.Namespace, sandbox: Sandbox) -> None:
    from livelesson.authoring.serve import serve  # the other commands need no server and no watcher

    serve(
        lambda: Site(options.content, sandbox, checks_last=True, only=options.only),
        options.port,
        options.open,
    )


def _check(options: argparse.Namespace, sandbox: Sandbox) -> str:
    site = build_site(Site(options.content, sandbox, thorough=True, only=options.only))
    return f"No problems in {len(site.pages)} pages.{_files_note(site)}"


def _build(options: argparse.Namespace, sandbox: Sandbox) -> str:
    started = time.perf_counter()
    check_destination(options.content, options.out)
    site = build_site(Site(options.content, sandbox, only=options.only))
    publish(site.files, options.out)
    seconds = time.perf_counter() - started
    built = f"Built {len(site.pages)} pages in {seconds:.1f} s. Open {options.out / 'index.html'}"
    return built + _files_note(site)


def _files_note(site: Site) -> str:
    """No page shows these files, so this is where an author would notice one that should stay private."""
    files = published_files(site)
    return f"\nReaders also get the files that your code names: {', '.join(files)}" if files else ""
