"""Milliseconds from a click of the mouse in the explorer until every bar is updated and laid out.

    python benchmarks/explorer.py [alarm hepar2 ...]

Each visitor has a new browser profile, and clicks states at random, observing them or forcing them.
"""

import sys
import tempfile
from pathlib import Path
from random import Random
from statistics import median, quantiles

from browsing import build, chromium, print_table, serving
from controls import TARGET_MS, reader_of
from startup import first_visit, new_reader
from wide_inputs import write_lessons

VISITORS, ROUNDS, IN_A_ROW = 6, 6, 5
PAUSE_MS = 150


def visit(page, random):
    """Each round chooses a mode, sets a few states and clears them."""
    reader, states = reader_of(page), page.locator(".belief > button")
    page.wait_for_timeout(1000)
    for _ in range(ROUNDS):
        page.get_by_label(random.choice(["Observe", "Observe", "Force"]), exact=True).check()
        chosen = [states.nth(place) for place in random.sample(range(states.count()), IN_A_ROW)]
        for button in [*chosen, page.get_by_role("button", name="Clear all")]:
            button.hover()
            page.wait_for_timeout(PAUSE_MS)
            waiting = reader.evaluate_handle("reader => ({time: reader.nextClick()})")
            page.mouse.down()
            page.wait_for_timeout(PAUSE_MS / 2)
            page.mouse.up()
            yield waiting.evaluate("waiting => waiting.time")


def row(browser, url):
    visits = []
    for seed in range(VISITORS):
        with new_reader(browser) as reader:
            first_visit(page := reader.new_page(), url)
            visits.append(list(visit(page, Random(seed))))
    times = [time for times in visits for time in times]
    figures = median(times), quantiles(times, n=20)[-1], max(times), median(times[0] for times in visits)
    return *(f"{figure:.0f}" for figure in figures), f"{sum(t > TARGET_MS for t in times)} of {len(times)}"


def main():
    titles = [f"explorer {name}" for name in sys.argv[1:] or ("alarm", "hepar2")]
    with tempfile.TemporaryDirectory() as content, tempfile.TemporaryDirectory() as site:
        names = write_lessons(Path(content), titles)
        build(Path(content), Path(site))
        with serving(Path(site)) as server, chromium() as browser:
            rows = [[name, *row(browser, f"{server.url}{name}.html")] for name in names]
    print_table(["", "Median", "95th percentile", "Worst", "First click", f"Over {TARGET_MS} ms"], rows)


if __name__ == "__main__":
    main()
