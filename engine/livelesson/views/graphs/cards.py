"""The explorer's map: a card of bars for each variable, over the arrows between them.

Every click redraws all of it, so the cards are written once, with blanks for the probabilities.
"""

from collections.abc import Collection
from typing import NamedTuple

from livelesson.live.html import Html, join, tag
from livelesson.live.words import say
from livelesson.probability.network import Network
from livelesson.views.graphs import lettering
from livelesson.views.graphs.bars import FONT, WIDEST, Bars, blank_buttons, button_width
from livelesson.views.graphs.drawing import marks
from livelesson.views.graphs.layers import Spacing
from livelesson.views.graphs.layout import Layout, lay_out
from livelesson.views.networks.symbols import remembered
from livelesson.views.recent import recent

LEADING, ROW, TRIM = 16, 24, 16  # as in explorer.css
NARROWEST = 124
MOST_UNTRACED = 6  # with more variables, pointing at a card traces its arrows
LISTED_FROM = 420  # a wider map becomes a list of cards on a phone


class Card(NamedTuple):
    variable: str
    label: str
    states: tuple[str, ...]
    parents: str
    place: str
    title: Html
    trace: Html | None


def card_map(bars: Bars, hidden: Collection[str], width: int) -> Html:
    evidence, colours = bars.evidence, marks(bars.net.variables)
    layout, cards = _prepared(bars.net, width)
    blanks = [
        _blank_card(
            bars.key, card, colours[name]["class"], evidence.state(name), name in evidence.do, name in hidden
        )
        for name, card in cards.items()
    ]
    size = layout.frame.size
    return tag(
        "div",
        _arrows(bars.net, width, frozenset(evidence.do)),
        bars.filled("".join(blanks), cards),
        class_="belief-map listable" if size.real > LISTED_FROM else "belief-map",
        style=f"--width:{size.real:.0f}px;--height:{size.imag:.0f}px",
    )


@remembered
def _blank_card(key: str, card: Card, tone: object, chosen: str | None, forced: bool, hidden: bool) -> Html:
    words = {"forced": say("forced"), "observed": say("observed"), "latent": say("hidden")}
    kinds = ["latent"] * hidden + ["forced" if forced else "observed"] * (chosen is not None)
    parents = say("depends on {parents}", parents=card.parents) if card.parents and not forced else None
    return tag(
        "div",
        card.title,
        blank_buttons(key, "card", card.variable, card.states, chosen),
        card.trace,
        class_=["belief", *kinds, tone],
        role="group",
        aria_label=", ".join(filter(None, [card.label, *map(words.get, kinds), parents])),
        data_var=card.variable,
        data_parents=parents,
        style=card.place,
    )


@recent
def _arrows(net: Network, width: int, forced: frozenset[str]) -> Html:
    """All the arrows in a handful of elements, which keeps an update quick."""
    layout, _ = _prepared(net, width)
    whole = [route for (_, child), route in layout.arrows.items() if child not in forced]
    cut = [route for (_, child), route in layout.arrows.items() if child in forced]
    groups = (
        tag(
            "g",
            tag("path", d="".join(route.line for route in routes), class_="line"),
            tag("path", d="".join(route.heads for route in routes), class_="head"),
            routes is cut and tag("path", d="".join(route.cuts[1] for route in routes), class_="snip"),
            class_=kind,
        )
        for kind, routes in (("edge", whole), ("edge cut", cut))
    )
    return tag("svg", groups, class_="graph", viewBox=layout.view_box, aria_hidden="true")


@recent
def _prepared(net: Network, width: int) -> tuple[Layout, dict[str, Card]]:
    """The cards in reading order, which is also the order of the Tab key."""
    sizes = {name: _size(net.labels[name], net.states[name]) for name in net.variables}
    below = 44 if len(sizes) <= 12 else 60
    layout = lay_out(net.graph, sizes, Spacing(beside=14, below=below, lane=8, row=width, bundled=True))
    lines = dict.fromkeys(sizes, "")
    for edge, route in layout.arrows.items():
        for end in edge:
            lines[end] += route.line
    cards = {}
    for name, box in sorted(
        layout.boxes.items(), key=lambda item: (item[1].corner.imag, item[1].corner.real)
    ):
        at, origin, label = box.corner - layout.frame.corner, box.corner, net.labels[name]
        title = lettering.wrapped(label)
        path = tag("path", d=lines[name], transform=f"translate({-origin.real:.0f} {-origin.imag:.0f})")
        cards[name] = Card(
            name,
            label,
            net.states[name],
            ", ".join(net.labels[parent] for parent in net.graph.parents(name)),
            f"--x:{at.real:.0f}px;--y:{at.imag:.0f}px;--w:{box.size.real:.0f}px",
            tag("p", join(title, between="\n"), title=label if title[-1].endswith("…") else None),
            tag("svg", path, aria_hidden="true") if len(sizes) > MOST_UNTRACED else None,
        )
    return layout, cards


def _size(label: str, states: tuple[str, ...]) -> complex:
    title = lettering.wrapped(label)
    wanted = max(max(map(lettering.width, title)) * FONT + 18, max(map(button_width, states)))
    width = 2 * round(min(max(wanted, NARROWEST), WIDEST) / 2)
    return complex(width, TRIM + LEADING * len(title) + ROW * len(states))
