"""How long an author waits. Linux only, since it reads memory from /proc.

    python benchmarks/authoring.py [preview] [course] [marimo] [scale] [--marimo PATH_TO_MARIMO]

"First" builds are of a folder that has not been built before, so every lesson runs; the runtime is cached.
"""

import argparse
import os
import re
import resource
import select
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path
from statistics import median
from typing import NamedTuple

from livelesson.runtime import npm
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parent.parent
LAB = Path(__file__).with_name("authoring_lab")
LIVELESSON = [sys.executable, "-m", "livelesson"]
REPEATS = 9


class Cost(NamedTuple):
    seconds: float
    processor: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s (processor {self.processor:.2f} s, {self.megabytes:.0f} MB)"


def measure(command: list[str | Path], **environment: str) -> Cost:
    """Memory is the most that the command and its children held together."""
    before, started, peak = _processor_seconds(), time.perf_counter(), 0
    with tempfile.TemporaryFile() as said:
        process = subprocess.Popen(command, stdout=said, stderr=said, env=os.environ | environment)
        with open(os.pidfd_open(process.pid)) as ended:
            while not select.select([ended], [], [], 0.02)[0]:
                peak = max(peak, _resident_bytes(process.pid))
        process.wait()
        if process.returncode:
            said.seek(0)
            sys.exit(said.read().decode())
    return Cost(time.perf_counter() - started, _processor_seconds() - before, peak / 10**6)


def _processor_seconds() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def _resident_bytes(process: int) -> int:
    with suppress(OSError):
        tasks = Path(f"/proc/{process}/task").glob("*/children")
        children = [int(child) for task in tasks for child in task.read_text().split()]
        pages = int(Path(f"/proc/{process}/statm").read_text().split()[1])
        return pages * resource.getpagesize() + sum(map(_resident_bytes, children))
    return 0


def middle(costs: list[Cost]) -> Cost:
    return Cost(*map(median, zip(*costs, strict=True)))


def build(content: Path) -> Cost:
    return measure([*LIVELESSON, "build", content, "-o", content.with_name("site")])


def copy_of(source: Path, scratch: Path) -> Path:
    return shutil.copytree(source, Path(tempfile.mkdtemp(dir=scratch), "content"))


def labs(count: int, scratch: Path) -> Path:
    """Lessons that differ in their code, their words and their formula."""
    content, text = Path(tempfile.mkdtemp(dir=scratch), "content"), (LAB / "lab.md").read_text()
    content.mkdir()
    for number in range(count):
        changed = text.replace("= 0.1", f"= 0.1{number:03}").replace("heat?", f"heat {number}?")
        (content / f"lab-{number}.md").write_text(changed.replace("sum_L", f"sum_{{L_{{{number}}}}}"))
    return content


def preview(scratch: Path, _: Path | None) -> None:
    content = copy_of(ROOT / "content", scratch)
    lesson = content / "cooling.md"
    text = lesson.read_text()
    edits = {
        "words": lambda mark: text.replace("\n## ", f"\n{mark}\n\n" + "\n" * len(mark) + "## ", 1),
        "code": lambda mark: text.replace("```python live\n", f"```python live\nshow({mark!r})\n", 1),
    }
    command = [*LIVELESSON, "serve", str(content), "--port", "0"]
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server,
        sync_playwright() as playwright,
        closing(playwright.chromium.launch(executable_path=shutil.which("chromium"))) as browser,
    ):
        try:
            page = browser.new_page()
            page.goto(re.findall(r"http://\S+", server.stdout.readline())[0] + "cooling.html")
            server.stdout.readline()
            for kind, edit in edits.items():
                waits, builds = [], []
                for repeat in range(REPEATS):
                    page.wait_for_selector("html[data-python=ready]", timeout=120_000)
                    time.sleep(1)
                    mark, started = f"Saved{kind}" + "x" * (repeat + 1), time.perf_counter()
                    lesson.write_text(edit(mark))
                    page.wait_for_function("mark => document.body?.innerText.includes(mark)", arg=mark)
                    waits.append(time.perf_counter() - started)
                    builds.append(float(re.findall(r"in ([\d.]+) s", server.stdout.readline())[0]))
                print(f"Save to preview, new {kind}: {median(waits):.2f} s (build {median(builds):.2f} s)")
        finally:
            server.terminate()


def course(scratch: Path, _: Path | None) -> None:
    build(content := copy_of(ROOT / "content", scratch))
    print(f"The course, first build: {middle([build(copy_of(content, scratch)) for _ in range(3)])}")
    print(f"The course, unchanged: {middle([build(content) for _ in range(3)])}")
    costs = []
    for number in range(3):
        with (content / "cooling.md").open("a") as lesson:
            lesson.write(f"\n{{{{ {number} }}}}\n")
        costs.append(build(content))
    print(f"The course, one lesson's code changed: {middle(costs)}")


def marimo(scratch: Path, program: Path | None) -> None:
    if not program:
        return print("Give --marimo to compare with marimo.")
    offline = {
        "PATH": f"{program.parent}{os.pathsep}{os.environ['PATH']}",  # it needs uv beside it
        "MARIMO_SERVER_SKIP_UPDATE_CHECK": "1",
        "MARIMO_PYODIDE_LOCK_FILE": str(npm.packages() / "pyodide" / "pyodide-lock.json"),
    }
    notebook = copy_of(LAB, scratch) / "notebook.py"
    export = [program, "export", "html-wasm", notebook, "--execute", "--force"]
    # As it comes, it makes an environment of Python 3.14 for the notebook. Its quickest way makes none.
    ways = {"as it comes": [], "with --no-sandbox": ["--no-sandbox"]}
    rounds = []
    for _ in range(REPEATS + 1):
        theirs = [
            measure([*export, *options, "-o", tempfile.mkdtemp(dir=scratch)], **offline)
            for options in ways.values()
        ]
        rounds.append((build(content := labs(1, scratch)), build(content), *theirs))
    first, again, *theirs = (middle(list(costs)) for costs in zip(*rounds[1:], strict=True))
    print(f"One lab, first build: {first}\nOne lab, unchanged: {again}")
    for way, cost in zip(ways, theirs, strict=True):
        shares = f"{first.seconds / cost.seconds:.2f} and {again.seconds / cost.seconds:.2f}"
        print(f"One lab, marimo {way}: {cost}; ours take {shares} of that")


def scale(scratch: Path, _: Path | None) -> None:
    build(labs(1, scratch))
    few, many = build(labs(30, scratch)), build(labs(300, scratch))
    print(f"30 lessons: {few}\n300 lessons: {many}, {many.seconds / few.seconds:.1f} times as long")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (preview, course, marimo, scale)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts))
    parser.add_argument("--marimo", type=Path, help="the marimo command, installed in another environment")
    options = parser.parse_args()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # both tools run from bytecode, as when installed
    for name in options.parts:
        with tempfile.TemporaryDirectory() as folder:
            os.environ["PYTHONPYCACHEPREFIX"] = str(Path(folder, "bytecode"))
            parts[name](Path(folder), options.marimo)
        print(f"    load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores", flush=True)
