"""Where a factor keeps each number, and how to line it up with a table of more variables.

A factor is a flat list with one number for each setting of its variables, last variable fastest.
Its strides say how far along the list one moves when a variable goes to its next state.
A large table is never held whole: it passes by in blocks, each a table of its last few variables.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain
from math import prod
from operator import itemgetter
from typing import Any, NamedTuple

Factor = Sequence[Any]  # of whole numbers, floats or decimals
Scope = tuple[str, ...]
Sizes = Mapping[str, int]
Strides = dict[str, int]
Picker = Callable[[Factor], Factor]
Spreader = Callable[[Factor], Iterable[Any]]

BLOCK = 1024  # cells


def strides_of(scope: Sequence[str], sizes: Sizes) -> Strides:
    strides, stride = {}, 1
    for variable in reversed(scope):
        strides[variable] = stride
        stride *= sizes[variable]
    return strides


def only_state(table: Factor, size: int, state: int, forced: bool) -> Factor:
    """A variable's table with no weight on its other states. A forced state is also certain in every row.

    >>> only_state([0.1, 0.9, 0.4, 0.6], 2, 1, forced=False)
    [0.0, 0.9, 0.0, 0.6]
    """
    kind = type(table[0])
    kept = [kind(0)] * len(table)
    kept[state::size] = [kind(1)] * (len(table) // size) if forced else table[state::size]
    return kept


def places(strides: Strides, scope: Sequence[str], sizes: Sizes) -> list[int]:
    """Where in a factor the entry lies that belongs to each setting of `scope`.

    >>> places({"A": 1}, ["A", "B"], {"A": 2, "B": 3})
    [0, 0, 0, 1, 1, 1]
    """
    found = [0]
    for variable in reversed(scope):
        if stride := strides.get(variable):
            found = [start + place for start in range(0, stride * sizes[variable], stride) for place in found]
        else:
            found *= sizes[variable]
    return found


def picker(strides: Strides, scope: Sequence[str], sizes: Sizes) -> Picker:
    """A function that reads those entries."""
    found = places(strides, scope, sizes)
    return itemgetter(*found) if len(found) > 1 else itemgetter(slice(1))


def split(scope: Scope, sizes: Sizes) -> tuple[Scope, Scope]:
    """The variables that change from block to block, and those that change within one."""
    cells = 1
    for place in reversed(range(len(scope))):
        if cells > 1 and cells * sizes[scope[place]] > BLOCK:
            return scope[: place + 1], scope[place + 1 :]
        cells *= sizes[scope[place]]
    return (), scope


def spreader(strides: Strides, outer: Scope, inner: Scope, sizes: Sizes) -> Spreader:
    """Like `picker` for the scope `outer + inner`, but a block at a time."""
    if not outer:
        return picker(strides, inner, sizes)
    own = [variable for variable in outer + inner if variable in strides]
    in_order = strides_of(own, sizes)
    arrange = None if strides == in_order else picker(strides, own, sizes)
    starts = places(in_order, outer, sizes)
    span = prod([sizes[variable] for variable in inner if variable in strides])
    pick = picker(in_order, inner, sizes)

    def spread(factor: Factor) -> Iterable[Any]:
        entries = arrange(factor) if arrange else factor
        return chain.from_iterable(pick(entries[start : start + span]) for start in starts)

    return spread


class WayBack(NamedTuple):
    """How to sum the blocks of a table down to a factor whose variables are in the table's order."""

    regroup: Picker  # puts side by side the cells of a block that add up to one entry
    size: int  # how many those are
    starts: list[int]  # for each block, the first entry that it adds to


def way_back(strides: Strides, outer: Scope, inner: Scope, sizes: Sizes) -> WayBack:
    shared = [variable for variable in inner if variable in strides]
    rest = [variable for variable in inner if variable not in strides]
    regroup = picker(strides_of(inner, sizes), shared + rest, sizes)
    return WayBack(regroup, prod([sizes[variable] for variable in rest]), places(strides, outer, sizes))
