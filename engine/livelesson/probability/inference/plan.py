"""The steps of an elimination, worked out from the network's shape before any number is touched."""

from collections.abc import Iterable
from functools import lru_cache
from math import prod
from typing import NamedTuple

from livelesson.probability.inference.layout import (
    BLOCK,
    Scope,
    Sizes,
    Spreader,
    Strides,
    WayBack,
    split,
    spreader,
    strides_of,
    way_back,
)
from livelesson.probability.inference.ordering import HOPELESS, elimination_order
from livelesson.probability.structure import Structure

STEP_OVERHEAD = 100  # what a step weighs in time or memory, counted in multiplications


class Cost(NamedTuple):
    """The size of a question: how many numbers are multiplied, and how many are held in memory at once."""

    multiplications: int
    cells: int


class Step:
    """Multiply the factors that mention one variable, and sum it out. The last step sums nothing out."""

    def __init__(self, scope: Scope, inputs: dict[int, Strides], sizes: Sizes) -> None:
        self.scope = scope  # the variable to sum out comes last, so its states lie side by side
        self.inputs = inputs  # the factors, by number
        self.sizes = sizes
        self.size = sizes[scope[-1]] if scope else 1
        self.cells = prod([sizes[variable] for variable in scope])
        self.outer, self.inner = split(scope, sizes) if self.cells > BLOCK else ((), scope)
        self.remembers = True  # its index tables, which are quicker to keep and smaller to make again
        self.spreaders: list[tuple[int, Spreader]] = []
        self.ways_back: dict[int, WayBack] = {}

    def prepare(self) -> list[tuple[int, Spreader]]:
        """For each input, how to spread it over this step's variables."""
        made = [
            (number, spreader(own, self.outer, self.inner, self.sizes)) for number, own in self.inputs.items()
        ]
        self.spreaders = made if self.remembers else []
        return made

    def way_back(self, number: int) -> WayBack:
        """How to sum this step's table down to the variables of an earlier step's result."""
        made = self.ways_back.get(number) or way_back(self.inputs[number], self.outer, self.inner, self.sizes)
        if self.remembers:
            self.ways_back[number] = made
        return made


class Plan:
    """Factors are numbered: first the tables of `variables`, then the result of each step in turn."""

    def __init__(
        self, structure: Structure, variables: list[str], keep: Scope, fixed: frozenset[str]
    ) -> None:
        sizes = structure.sizes
        self.variables, self.fixed = variables, fixed
        # An observed or forced variable is no longer a dimension: it only says where in a table to start.
        self.fixed_strides: list[tuple[int, str, int]] = []
        factors = []
        for number, variable in enumerate(variables):
            strides = strides_of((*structure.parents[variable], variable), sizes)
            self.fixed_strides += [(number, v, strides.pop(v)) for v in fixed.intersection(strides)]
            factors.append(strides)
        self.steps, self.last = steps_for(factors, elimination_order(factors, sizes, keep), keep, sizes)
        self.cost = Cost(
            sum([step.cells * len(step.inputs) for step in (*self.steps, self.last)]),
            sum([step.cells // step.size for step in self.steps], self.last.cells),
        )
        self.effort = self.cost.multiplications + STEP_OVERHEAD * len(variables)


def steps_for(
    tables: Iterable[Strides], order: list[str], keep: Scope, sizes: Sizes
) -> tuple[list[Step], Step]:
    """Bucket elimination (Dechter, 1999): a factor waits for the first of its variables to be summed out.

    Every step lists its variables latest turn first, so a result never needs reordering.
    """
    turn = {variable: place for place, variable in enumerate([*order, *reversed(keep)])}
    last: dict[int, Strides] = {}
    buckets: list[dict[int, Strides]] = [{} for _ in order]
    buckets += [last] * (len(keep) + 1)
    number = -1
    for number, strides in enumerate(tables):
        buckets[min(map(turn.__getitem__, strides), default=-1)][number] = strides
    steps = []
    for bucket in buckets[: len(order)]:
        scope = tuple(sorted(set().union(*bucket.values()), key=turn.__getitem__, reverse=True))
        steps.append(Step(scope, bucket, sizes))
        if steps[-1].cells >= HOPELESS:
            break  # this plan will be refused, and its cost is already known to be at least that
        number += 1
        buckets[turn[scope[-2]] if len(scope) > 1 else -1][number] = strides_of(scope[:-1], sizes)
    return steps, Step(keep, last, sizes)


KEPT_WEIGHT = 3_000_000  # entries of index tables: bounds the memory of the kept plans
plans: dict[tuple[object, ...], tuple[Plan, int]] = {}


def plan_for(
    structure: Structure, asked: Scope, keep: Scope, observed: Iterable[str], forced: Iterable[str]
) -> Plan:
    """The plan that passes through the variables asked about and ends in a table over those to keep.

    It depends on neither the numbers nor the observed states, so moving a slider finds it ready.
    """
    seen, cut = frozenset(observed), frozenset(forced)
    key = structure, asked, keep, seen, cut
    if key in plans:
        return plans[key][0]
    plan = Plan(structure, structure.relevant([*asked, *sorted(seen)], cut), keep, seen | cut)
    weight = STEP_OVERHEAD * (len(plan.variables) + 20)
    every, indexes = [*plan.steps, plan.last], plan.cost.multiplications
    if indexes > BLOCK:
        indexes = sum([min(step.cells, BLOCK + step.cells // 20) * len(step.inputs) for step in every])
    if indexes > KEPT_WEIGHT:
        for step in every:
            step.remembers = False
    else:
        weight += indexes
    if weight + sum([kept for _, kept in plans.values()]) > KEPT_WEIGHT:
        plans.clear()
    plans[key] = plan, weight
    return plan


@lru_cache(maxsize=128)
def whole_cost(structure: Structure) -> Cost:
    """Of a pass through every variable, with nothing observed or forced."""
    return plan_for(structure, tuple(structure.sizes), (), (), ()).cost
