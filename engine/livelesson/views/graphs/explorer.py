"""A network to question by clicking: a bar for every state, which moves as states are observed or forced."""

from collections.abc import Callable
from functools import partial
from typing import Any

from livelesson.live.controls import choice
from livelesson.live.display import undefined
from livelesson.live.frame import Patch
from livelesson.live.html import Attributes, Html, element_id, join, tag
from livelesson.live.layout import collected
from livelesson.live.state import action, control
from livelesson.live.words import say
from livelesson.probability.errors import TooLarge
from livelesson.probability.graph import Names
from livelesson.probability.network import Network
from livelesson.probability.question import Settings, conditions
from livelesson.undefined import Undefined
from livelesson.views.graphs.bars import Bars, Beliefs, blank_buttons
from livelesson.views.graphs.cards import card_map
from livelesson.views.graphs.drawing import marks
from livelesson.views.graphs.evidence import Evidence, read_evidence
from livelesson.views.networks.symbols import share, state_word
from livelesson.views.recent import recent

__all__ = ["explorer"]

Pairs = tuple[tuple[str, str], ...]

MOST_UNSEARCHED = 8  # with more variables there is a menu of them, and a link past the cards
MOST_VARIABLES = 500


def explorer(
    net: Network,
    *,
    given: Settings = None,
    do: Settings = None,
    hidden: Names = (),
    width: int = 860,
    key: str = "explorer",
) -> Html:
    """`given` and `do` are where the reader starts. A row of cards wraps at about `width` pixels."""
    if not isinstance(net, Network):
        raise TypeError(f"explorer needs a Network, not a {type(net).__name__}. For a Graph, use graph_view.")
    if len(net.variables) > MOST_VARIABLES:
        raise TooLarge(f"The explorer shows up to {MOST_VARIABLES} variables, not {len(net.variables):,}.")
    start = Evidence(*conditions(given, do, net.states))
    first = {net.variables[0]: net.states[net.variables[0]][0]}
    fit = partial(read_evidence, states=net.states)
    evidence: Evidence = control(key, start, fit, [{"given": first}, {"do": first}])
    with collected() as switch:
        modes = {say("Observe"): False, say("Force"): True}
        forcing = choice(say("Click a state to"), modes, key=f"{key}:mode")

    def change(value: Any) -> Patch:
        match value:
            case [str(variable), str(state)]:
                return {key: evidence.clicked(variable, state, forcing)._asdict()}
            case [str(variable)]:
                return {key: evidence.without(variable)._asdict()}
        return {key: {}}

    def click(*value: str) -> Attributes:
        return action(key, change, value)

    seen, forced = (tuple(part.items()) for part in evidence)
    bars, cards, result = _answered(net, seen, forced, net.graph.known(hidden), width, key)
    clear = {"id": element_id(key, "clear"), "aria-disabled": None if any(evidence) else "true"}
    tools = switch, tag("button", say("Clear all"), click(), clear)
    large, end = len(net.variables) > MOST_UNSEARCHED, element_id(key, "end")
    sentence = tag("p", result, class_="caption", data_announce=True)
    return tag(
        "div",
        tag("div", tools, large and _finder(bars), class_="explorer-tools"),
        large and tag("a", say("Skip the cards"), href=f"#{end}", class_="explorer-skip"),
        tag("div", cards, class_="scroll"),
        # Below the map, so that a growing list never moves a bar from under the pointer.
        tag("div", _chips(bars, click), sentence, class_="explorer-result", id=end, tabindex=-1),
        class_="explorer large" if large else "explorer",
    )


@recent
def _answered(
    net: Network, given: Pairs, do: Pairs, hidden: tuple[str, ...], width: int, key: str
) -> tuple[Bars, Html, str]:
    before, now = _beliefs(net, (), ()), _beliefs(net, given, do)
    bars = Bars(key, net, Evidence(dict(given), dict(do)), _or_nothing(now), _or_nothing(before))
    result = undefined(now.reason) if isinstance(now, Undefined) else _summary(bars) if bars.now else str(now)
    return bars, card_map(bars, hidden, width), result


@recent
def _beliefs(net: Network, given: Pairs, do: Pairs) -> Beliefs | Undefined | TooLarge:
    try:
        return net.marginals(given, do)
    except (Undefined, TooLarge) as error:
        return error.with_traceback(None)


def _or_nothing(beliefs: Beliefs | Exception) -> Beliefs:
    return {} if isinstance(beliefs, Exception) else beliefs


def _setting(net: Network, variable: str, state: str) -> str:
    return f"{net.labels[variable]} = {state_word(state, net.states[variable])}"


def _chips(bars: Bars, click: Callable[..., Attributes]) -> Html:
    """What is set so far, each with a way to take it back."""
    colours, chips = marks(bars.net.variables) if any(bars.evidence) else {}, []
    for part, form in zip(bars.evidence, (say("Saw {setting}"), say("Forced {setting}")), strict=True):
        for variable, state in part.items():
            text = form.format(setting=_setting(bars.net, variable, state))
            attributes = {
                "id": element_id(bars.key, "chip", variable),
                "aria-label": say("{setting}: take back", setting=text),
            }
            chips.append(tag("button", text, colours[variable], click(variable), attributes, class_="chip"))
    return tag("div", chips, class_="actions")


def _finder(bars: Bars) -> Html:
    """Any variable's bars in two key presses, and kept in view while the reader clicks far below."""
    net, key = bars.net, f"{bars.key}:watched"
    watched = control(key, net.variables[0], lambda raw: raw if raw in net.variables else None)
    menu = tag("select", _options(net, watched), id=element_id(key), data_key=key)
    colour = marks(net.variables)[watched]
    blanks = blank_buttons(bars.key, "finder", watched, net.states[watched], bars.evidence.state(watched))
    strip = tag("div", bars.filled(blanks, [watched]), colour, role="group", aria_label=net.labels[watched])
    return tag("div", tag("label", say("Watch"), for_=element_id(key)), menu, strip, class_="explorer-finder")


@recent
def _options(net: Network, chosen: str) -> Html:
    names = sorted(net.variables, key=lambda name: net.labels[name].casefold())
    return join(tag("option", net.labels[name], value=name, selected=name == chosen) for name in names)


def _summary(bars: Bars) -> str:
    if not any(bars.evidence):
        return say("Nothing is observed or forced yet.")
    moves = [
        (
            round(abs(change := float(p) - float(bars.before[variable][state])), 12),
            change > 0,
            variable,
            state,
        )
        for variable in bars.before
        if bars.evidence.state(variable) is None
        for state, p in bars.now[variable].items()
    ]
    if not moves:
        return say("Click a chosen state again to take it back.")
    size, _, variable, state = max(moves, key=lambda move: move[:2])
    if not size:
        return say("No other bar has moved.")
    return say(
        "The largest change: {setting} goes from {before} to {now}. A notch marks where a bar began.",
        setting=_setting(bars.net, variable, state),
        before=share(bars.before[variable][state], brief=True),
        now=share(bars.now[variable][state], brief=True),
    )
