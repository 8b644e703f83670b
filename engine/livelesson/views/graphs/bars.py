"""The explorer's buttons: one for each state, with its probability as a number and a bar."""

import json
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from livelesson.live.html import Html, element_id, escape, join, tag
from livelesson.live.numbers import Number
from livelesson.probability.network import Network
from livelesson.views.graphs import lettering
from livelesson.views.graphs.evidence import Evidence
from livelesson.views.networks.symbols import share, state_word

Beliefs = Mapping[str, Mapping[str, Number]]

FONT, WIDEST, READING = 13, 190, 68  # as in explorer.css
LEAST_NOTCHED = 0.005  # a bar that has moved further shows where it began
BLANK = Html("<blank>")  # escaped text cannot hold it


class Bars(NamedTuple):
    """What the bars show. `now` is empty where the evidence is impossible. `key` names their action."""

    key: str
    net: Network
    evidence: Evidence
    now: Beliefs
    before: Beliefs

    def filled(self, blanks: str, variables: Iterable[str]) -> Html:
        """Markup that holds the `blank_buttons` of these variables, with their probabilities put in."""
        readings = [reading for variable in variables for reading in self._readings(variable)]
        return Html("".join(chain.from_iterable(zip(blanks.split(BLANK), [*readings, ""], strict=True))))

    def _readings(self, variable: str) -> Iterator[str]:
        """A bar is an empty element with plain styles. Custom properties restyle ten times slower."""
        now = self.now.get(variable)
        before = self.before.get(variable) if self.evidence.state(variable) is None else None
        for state in self.net.states[variable]:
            p = float(now[state]) if now else 0.0
            was = float(before[state]) if now and before else p
            notch = f";background-position-x:0,{was:.1%}" if abs(p - was) > LEAST_NOTCHED else ""
            reading = escape(share(now[state], brief=True)) if now else "–"
            yield f'<b>{reading}</b><i style="background-size:{p:.1%} 100%,2px 3px{notch}"></i>'


def blank_buttons(key: str, place: str, variable: str, states: tuple[str, ...], chosen: str | None) -> Html:
    """A name that may be cut short is given in full on pointing."""
    return join(
        tag(
            "button",
            tag("span", state_word(state, states), title=state if button_width(state) > WIDEST else None),
            BLANK,
            data_action=key,
            data_value=json.dumps([variable, state]),
            aria_pressed=str(state == chosen).lower(),
            id=element_id(key, place, variable, state),
        )
        for state in states
    )


@lru_cache(maxsize=1024)
def button_width(state: str) -> float:
    return lettering.width(state[:60]) * FONT * 0.88 + READING
