import json
import re

import pytest
from network_pages import Block


def bars(block, name):
    return block.root.xpath(f"//*[@role='group'][@data-var='{name}'][p]/button")


def reading(block, name):
    return [bar.findtext("b") for bar in bars(block, name)]


def click(block, name, place):
    bar = bars(block, name)[place]
    block.change(block.page.act(block.state, bar.get("data-action"), json.loads(bar.get("data-value"))))


def test_seeing_forcing_and_taking_back():
    block = Block("explorer(shared)")
    click(block, "C", 1)
    assert reading(block, "H") == ["35.81%", "64.19%"]
    assert "high load = yes goes from 30% to 77.42%" in block.text
    block.change({"explorer:mode": "Force"})
    click(block, "C", 1)
    assert reading(block, "H") == ["69%", "31%"] and "No other bar has moved" in block.text
    assert block.all("chip") == ["Forced cooling = yes"] and block.root.find_class("snip")[0].get("d")
    click(block, "C", 1)
    assert block.all("chip") == [] and reading(block, "C") == ["69%", "31%"]


def test_a_bar_is_as_long_as_its_chance_and_is_notched_where_it_began():
    def lengths(name):
        return [re.findall(r"[\d.]+\.\d%", bar.find("i").get("style")) for bar in bars(block, name)]

    block = Block("explorer(shared)")
    assert lengths("H") == [["69.0%"], ["31.0%"]]
    click(block, "C", 1)
    assert lengths("H") == [["35.8%", "69.0%"], ["64.2%", "31.0%"]] and lengths("C") == [["0.0%"], ["100.0%"]]


def test_a_state_that_looks_like_markup_stays_text():
    block = Block("explorer(Network.from_tables([Table('A', ['<blank>', '<b>'], (), {(): (0.25, 0.75)})]))")
    assert [bar.text_content() for bar in bars(block, "A")] == ["<blank>25%", "<b>75%"]


def test_impossible_evidence_is_undefined_and_can_be_taken_back():
    block = Block("explorer(weather, given='Sky=sun, Wet')")
    assert "never happens" in block.all("undefined")[0] and reading(block, "Sky") == ["–"] * 3
    assert reading(block.press("Saw Sky = sun: take back"), "Sky") == ["0%", "18.18%", "81.82%"]
    assert reading(block.press("Clear all"), "Sky") == ["50%", "33.33%", "16.67%"]


@pytest.mark.parametrize("junk", [3, "C", [["C"]], {"given": 1}, {"do": {"C": ["1"], "Q": "1", "L": "7"}}])
def test_saved_state_of_any_shape_is_ignored(junk):
    assert reading(Block("explorer(shared)", {"explorer": junk}), "H") == ["69%", "31%"]


def test_two_explorers_share_a_page():
    block = Block("show(explorer(shared), explorer(direct, key='other'))")
    click(block, "C", 1)
    assert reading(block, "C") == ["0%", "100%", "69%", "31%"]


def test_any_of_200_variables_can_be_watched():
    block = Block("explorer(chain(200))", {"explorer:watched": "X199"})
    click(block, "X198", 1)
    assert block.root.xpath("//*[@class='explorer-finder']//b/text()") == ["10%", "90%"]
