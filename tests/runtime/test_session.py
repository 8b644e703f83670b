"""The page while the reader works."""

import pytest
from playwright.sync_api import expect
from reading import ready, visit


def test_during_a_drag_the_newest_value_wins_and_nothing_queues(page, lab_url):
    visit(page, lab_url).get_by_label("Mode").select_option("slow")
    ready(page).get_by_label("Strain").focus()
    page.get_by_label("Strain").evaluate(
        """async (input) => { for (let step = 31; step <= 70; step++) {
            input.value = step / 100;
            input.dispatchEvent(new Event("input", { bubbles: true }));
            await new Promise((resolve) => setTimeout(resolve, 5));
        } }"""
    )
    ready(page)
    assert page.inner_text("#p") == "59.0%"
    assert int(page.inner_text("#runs")) < 15
    expect(page.get_by_label("Strain")).to_have_value("0.7")
    expect(page.get_by_label("Strain")).to_be_focused()


@pytest.mark.parametrize(("mode", "cause"), [("forever", "took too long"), ("crash", "stopped unexpectedly")])
def test_code_that_runs_away_or_crashes_is_stopped_and_the_page_recovers(context, lab_url, mode, cause):
    page = visit(context.new_page(), lab_url)
    page.get_by_label("Strain").fill("1")
    ready(page).get_by_label("Mode").select_option(mode)
    page.get_by_label("Jotting").fill("typed meanwhile")
    expect(page.locator("#LL-notice")).to_contain_text(cause)
    ready(page)
    expect(page.get_by_label("Mode")).to_have_value("plain")
    expect(page.get_by_label("Jotting")).to_have_value("typed meanwhile")
    assert page.inner_text("#p") == "80.0%"
    page.get_by_label("Strain").fill("0")
    expect(page.locator("#p")).to_have_text("10.0%")


def test_links_keep_python_alive_and_each_lesson_gets_its_own_files(page, lab_url):
    workers = []
    page.on("worker", lambda worker: workers.append(worker))
    visit(page, lab_url).get_by_label("Strain").fill("1")
    ready(page).get_by_role("link", name="the other lesson").click()
    page.wait_for_url("**/deep/other.html")
    ready(page).get_by_label("Size").fill("4")
    expect(page.locator(".printed")).to_have_text("second two ['deep'] 4")
    assert page.title().startswith("Other")
    page.go_back()
    expect(page.locator("#p")).to_have_text("80.0%")
    ready(page).get_by_role("button", name="Press").click()
    ready(page)
    assert (page.inner_text("#presses"), page.inner_text(".printed")) == ("1", "first emscripten one")
    assert len(workers) == 1


def test_a_first_run_that_the_build_finished_may_pass_the_time_limit(page, build, host):
    slow = "import time\n" + "time.sleep(0.8)\n" * 3 + "print('done')"
    visit(page, host(build({"a.md": f"---\ntime_limit: 2\n---\n```python live\n{slow}\n```"})) + "a.html")
    expect(page.locator("html")).to_have_attribute("data-python", "ready")
