"""Carrying out a plan. Only +, × and ÷ are used, so the same code serves exact numbers and floats."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import chain, compress, count, islice, repeat
from math import prod
from operator import add, floordiv, is_, mul, truediv
from typing import Any

from livelesson.probability.inference.layout import Factor
from livelesson.probability.inference.plan import Plan, Step


def groups(values: Iterable[Any], size: int) -> Iterator[tuple[Any, ...]]:
    """Neighbouring values, `size` at a time."""
    return zip(*[iter(values)] * size)  # noqa: B905 (a keyword slows the call)


def multiply(step: Step, factors: list[Factor]) -> Iterable[Any]:
    """The product of a step's inputs, cell by cell."""
    spreaders = step.spreaders or step.prepare()
    if len(spreaders) == 2:  # the usual case, spelled out for speed
        (a, spread_a), (b, spread_b) = spreaders
        return map(mul, spread_a(factors[a]), spread_b(factors[b]))
    columns = [spread(factors[number]) for number, spread in spreaders] or [[1]]
    return columns[0] if len(columns) == 1 else map(prod, zip(*columns))  # noqa: B905


def eliminate(
    plan: Plan, tables: list[Factor], combine: Callable[[Any], Any] = sum, earlier: Sequence[Factor] = ()
) -> list[Factor]:
    """Sum-product variable elimination (Koller and Friedman, Algorithm 9.1); with `max`, max-product.

    Gives every factor by its number. The last is the answer: the weight of each setting of what is kept.
    `earlier` is what the same plan gave last time. Steps that take only the very same tables are not redone.
    """
    factors = list(tables)
    steady = set(compress(count(), map(is_, tables, earlier)))
    for step in plan.steps:
        if steady.issuperset(step.inputs):
            steady.add(len(factors))
            factors.append(earlier[len(factors)])
        else:
            factors.append(list(map(combine, groups(multiply(step, factors), step.size))))
    factors.append(list(multiply(plan.last, factors)))
    return factors


def marginal_weights(plan: Plan, factors: list[Factor], known: Collection[str]) -> dict[str, Factor]:
    """The weights of each variable not yet known, from one pass back over a finished elimination.

    A step's product lacks only what later steps know. That is the later step's belief, summed to the
    variables they share and divided by what this step sent (Koller and Friedman, section 10.3).
    """
    divide = floordiv if isinstance(factors[-1][0], int) else truediv  # whole numbers divide exactly here
    visits: dict[int, tuple[Step, list[int]]] = {}  # the steps on the way to something not yet known
    for number, step in enumerate(plan.steps, len(plan.variables)):
        if (senders := [taken for taken in step.inputs if taken in visits]) or step.scope[-1] not in known:
            visits[number] = step, senders
    shared: dict[int, Factor] = dict.fromkeys(plan.last.inputs, factors[-1])
    weights: dict[str, Factor] = {}
    for number, (step, senders) in reversed(visits.items()):
        sent = factors[number]  # where it sent 0 the belief is 0, and any divisor will do
        news = map(divide, shared.pop(number), sent if all(sent) else [weight or 1 for weight in sent])
        belief = map(mul, multiply(step, factors), chain.from_iterable(map(repeat, news, repeat(step.size))))
        if senders:
            shared |= summed_back(step, belief, senders)
            own = shared[senders[0]]  # a smaller table that also ends in this step's variable
            weights[step.scope[-1]] = [sum(own[state :: step.size]) for state in range(step.size)]
        else:
            weights[step.scope[-1]] = list(map(sum, zip(*groups(belief, step.size), strict=True)))
    return weights


def summed_back(step: Step, belief: Iterator[Any], senders: list[int]) -> dict[int, Factor]:
    """A step's belief, summed block by block to the variables of each of these inputs."""
    totals: dict[int, Any] = {}
    ways = [(number, step.way_back(number)) for number in senders]
    blocks = len(ways[0][1].starts)
    for at in range(blocks):
        block = list(islice(belief, step.cells // blocks))
        for number, (regroup, size, starts) in ways:
            sums = block if size == 1 else map(sum, groups(regroup(block), size))
            total = totals.setdefault(number, [])
            if starts[at] == len(total):
                total += sums
            else:
                part = slice(starts[at], starts[at] + len(block) // size)
                total[part] = map(add, total[part], sums)
    return totals


def trace_back(plan: Plan, factors: list[Factor], choose: Callable[[Factor], int]) -> dict[str, int]:
    """One world: undo the steps, choosing each variable's state from its weights given the later choices."""
    world: dict[str, int] = {}
    for step in reversed(plan.steps):
        variable = step.scope[-1]
        weights: Factor = [1] * step.size
        for number, strides in step.inputs.items():
            start = sum(world[v] * stride for v, stride in strides.items() if v != variable)
            entries = factors[number][start : start + step.size * strides[variable] : strides[variable]]
            weights = list(map(mul, weights, entries))
        world[variable] = choose(weights)
    return world
