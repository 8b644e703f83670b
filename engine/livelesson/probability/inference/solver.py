"""From a network's tables to probabilities: choosing the way, and refusing what has no answer."""

from collections.abc import Iterable, Mapping
from decimal import Decimal, DefaultContext, Underflow, localcontext
from fractions import Fraction
from itertools import accumulate, compress, product
from math import log10, prod
from typing import Any

from livelesson.probability.errors import TooLarge
from livelesson.probability.inference.arithmetic import SMALLEST_FLOAT, Run, fine_shares, flatten, shares
from livelesson.probability.inference.elimination import eliminate, marginal_weights
from livelesson.probability.inference.layout import Factor, Scope, only_state
from livelesson.probability.inference.plan import STEP_OVERHEAD, Cost, Plan, plan_for, whole_cost
from livelesson.probability.structure import Structure, structure_of
from livelesson.probability.table import Number, Table
from livelesson.probability.wording import Wording
from livelesson.undefined import Undefined

LIMITS = Cost(multiplications=30_000_000, cells=2_000_000)
COSTLY = 100_000  # multiplications: past this, it pays to look for a cheaper way
PLANNING = 500  # what it takes to plan for one variable, in multiplications
MAX_DIGITS = 2_000  # of exact numbers
MAX_DIGITS_MULTIPLIED = 200_000_000
# Floats lose digits only below 1e-308, which cannot show in a total that is this much larger.
SAFE_TOTAL = 1e-150
SAFE_DECIMAL_TOTAL = Decimal("1e-999000")

Assignment = Mapping[str, str]


class Solver:
    """Answers questions on one network. What was observed and what was forced never overlap."""

    def __init__(self, tables: Mapping[str, Table], structure: Structure, wording: Wording) -> None:
        self.tables, self.structure, self.wording = tables, structure, wording
        self.exact = not any(
            row and isinstance(row[0], float) for t in tables.values() for row in t.rows.values()
        )
        self.with_gaps = {variable for variable, table in tables.items() if not all(table.rows.values())}
        self.flat: dict[type, dict[str, Factor]] = {int: {}, float: {}, Decimal: {}}
        self.latest: dict[tuple[Plan, object], list[Factor]] = {}  # one run, for the next to draw on
        self.narrow: tuple[Assignment, Solver] | None = None

    def entries(self, variables: list[str], kind: type) -> list[Factor]:
        flat = self.flat[kind]
        return [flat.get(v) or flat.setdefault(v, flatten(self.tables[v], kind)) for v in variables]

    def plan(self, targets: Scope | None, observed: Assignment, forced: Assignment) -> Plan:
        """For a table over the targets that are not fixed, or with None for a pass through every variable."""
        if targets is None:
            return plan_for(self.structure, tuple(self.tables), (), observed, forced)
        free = tuple([v for v in targets if v not in observed and v not in forced])
        return plan_for(self.structure, free, free, observed, forced)

    def suited(
        self, targets: Scope | None, observed: Assignment, forced: Assignment
    ) -> "tuple[Solver, Plan]":
        """This solver, or for a costly question one without the states that never occur, and its plan."""
        plan = self.plan(targets, observed, forced)
        if plan.cost.multiplications <= COSTLY or self.with_gaps:
            return self, plan
        if not self.narrow or self.narrow[0] != forced:
            from livelesson.probability.inference.narrowing import narrowed

            tables = narrowed(self.tables, self.structure.graph.order, forced)
            self.narrow = forced, Solver(tables, structure_of(tables.values()), self.wording)
            self.narrow[1].exact = self.exact
        solver = self.narrow[1]
        return solver, solver.plan(targets, observed, forced)

    def passes(self, observed: Assignment, forced: Assignment) -> "tuple[Solver, list[Plan]]":
        """Plans that between them reach every variable: one, or if cheaper one for each childless variable.

        A child ties its parents together. Without the other children, the tables are often far smaller.
        Where planning would take longer than the arithmetic, one plan serves for any evidence.
        """
        light = min(PLANNING * len(self.tables), COSTLY)
        if not self.with_gaps and whole_cost(self.structure).multiplications <= light:
            return self, [self.plan(None, {}, {})]
        solver, whole = self.suited(None, observed, forced)
        if whole.cost.multiplications <= COSTLY:
            return solver, [whole]
        structure, plans = solver.structure, []
        spare = min(whole.effort, LIMITS.multiplications) if fits(whole.cost) else LIMITS.multiplications
        free = [
            v for v, size in structure.sizes.items() if v not in forced and (size > 1 or structure.parents[v])
        ]
        reached = {p for v in free for p in structure.parents[v]}.union(structure.relevant(observed, forced))
        ends = [v for v in free if v not in reached]
        # Making a plan takes far longer than a step, so first see whether so many could pay at all.
        steps = accumulate(len(structure.relevant([end, *observed], forced)) for end in ends)
        if len(ends) < 2 or any(count * 2 * STEP_OVERHEAD > spare for count in steps):
            return solver, [whole]
        for end in ends:
            plans.append(plan_for(structure, (end,), (), observed, forced))
            if (spare := spare - plans[-1].effort) < 0 or not fits(plans[-1].cost):
                return solver, [whole]
        return solver, plans

    def run(
        self, plan: Plan, observed: Assignment, forced: Assignment, combine: Any = sum, fine: bool = False
    ) -> Run:
        """`fine` keeps the digits of every cell, however small beside the others."""
        if not fits(plan.cost):
            multiplications, cells = map(size_in_words, plan.cost)
            raise TooLarge(
                f"This question needs at least {multiplications} multiplications and {cells} cells. "
                f"The limits are {LIMITS.multiplications:,} and {LIMITS.cells:,}. "
                "Ask about fewer variables at once."
            )
        fixed = {**observed, **forced}
        starts: dict[int, int] = {}
        for number, variable, stride in plan.fixed_strides:
            if fixed[variable] not in (states := self.tables[variable].states):
                return Run(plan, [[0] * plan.last.cells], 1 if self.exact else None)  # narrowed away
            starts[number] = starts.get(number, 0) + states.index(fixed[variable]) * stride

        def tables(kind: type) -> list[Factor]:
            found = self.entries(plan.variables, kind)
            for number, start in starts.items():
                found[number] = found[number][start:]
            for variable in fixed.keys() - plan.fixed:  # the plan still has all its states
                number, states = plan.variables.index(variable), self.tables[variable].states
                state = states.index(fixed[variable])
                found[number] = only_state(found[number], len(states), state, variable in forced)
            return found

        scale = self.scale(plan) if self.exact else None
        factors = eliminate(
            plan, tables(int if scale else float), combine, self.latest.get((plan, combine), ())
        )
        self.latest = {(plan, combine): factors} if plan.cost.cells <= LIMITS.cells // 4 else {}
        if not scale and (
            sum(factors[-1]) < SAFE_TOTAL
            or (fine and min(factors[-1]) < SMALLEST_FLOAT and self.may_underflow(plan))
        ):
            self.latest = {}
            del factors
            with localcontext(DefaultContext) as context:
                factors = eliminate(plan, tables(Decimal), combine)
            if context.flags[Underflow] and sum(factors[-1]) < SAFE_DECIMAL_TOTAL:
                raise TooLarge(f"These observations have a chance below the limit of {SAFE_DECIMAL_TOTAL:e}.")
        return Run(plan, factors, scale)

    def may_underflow(self, plan: Plan) -> bool:
        least = (min(filter(None, table)) for table in self.entries(plan.variables, float))
        return prod(least) < SMALLEST_FLOAT

    def scale(self, plan: Plan) -> int | None:
        """What a run in whole numbers is scaled up by, unless they would be too long to work with."""
        tables, sizes = self.entries(plan.variables, int), self.structure.sizes
        scales = [sum(table[: sizes[v]]) for v, table in zip(plan.variables, tables, strict=True)]
        digits = sum(map(log10, scales))
        too_long = digits > MAX_DIGITS or digits * plan.cost.multiplications > MAX_DIGITS_MULTIPLIED
        return None if too_long else prod(scales)

    def answer(
        self, plan: Plan, observed: Assignment, forced: Assignment, combine: Any = sum, fine: bool = False
    ) -> Run:
        """A run whose evidence is possible and which rests on no undefined row."""
        run = self.run(plan, observed, forced, combine, fine)
        if not any(run.weights):
            raise self.wording.impossible(observed, forced)
        self.require_rows(plan.variables, observed, forced)
        return run

    def require_rows(self, variables: Iterable[str], observed: Assignment, forced: Assignment) -> None:
        """Raise Undefined if an undefined row of these variables has any weight."""
        for variable in sorted(self.with_gaps.intersection(variables)) if self.with_gaps else ():
            table = self.tables[variable]
            for key in self.possible(table.parents, observed, forced):
                if table.rows[key] is None:
                    group = (
                        f" given {self.wording.of(dict(zip(table.parents, key, strict=True)))}" if key else ""
                    )
                    label = self.wording.label(variable)
                    raise Undefined(f"The answer needs the chances of {label}{group}, which are unknown.")

    def possible(self, variables: Scope, observed: Assignment, forced: Assignment) -> list[Scope]:
        """The settings of `variables` that can occur together with the evidence."""
        solver, plan = self.suited(variables, observed, forced)
        settings = solver.settings(variables, {**observed, **forced})
        return list(compress(settings, solver.run(plan, observed, forced).weights))

    def settings(self, variables: Iterable[str], fixed: Assignment) -> Iterable[Scope]:
        return product(*[(fixed[v],) if v in fixed else self.tables[v].states for v in variables])

    def probability(self, event: Assignment | None, observed: Assignment, forced: Assignment) -> Number:
        """The event agrees with the evidence and names nothing forced. None is one that cannot happen."""
        solver, plan = self.suited((), observed, forced)
        evidence = solver.answer(plan, observed, forced)
        if event is None:
            return Fraction(0) if evidence.scale else 0.0
        both = {**observed, **event}
        solver, plan = self.suited((), both, forced)
        run = solver.run(plan, both, forced)
        solver.require_rows(plan.variables, both, forced)
        return run.share_of(evidence)

    def distribution(
        self, targets: Scope, observed: Assignment, forced: Assignment, fine: bool = False
    ) -> list[Number]:
        """The probability of each setting of the targets, last target fastest."""
        solver, plan = self.suited(targets, observed, forced)
        weights = solver.answer(plan, observed, forced, fine=fine).weights
        if solver is not self or plan.last.scope != targets:
            found = dict(zip(solver.settings(targets, {**observed, **forced}), weights, strict=True))
            weights = [found.get(key, 0) for key in self.settings(targets, {})]
        if fine and any(isinstance(weight, Decimal) for weight in weights):
            return fine_shares(weights)
        return shares(weights) if self.exact else list(map(float, shares(weights)))

    def marginals(self, observed: Assignment, forced: Assignment) -> dict[str, dict[str, Number]]:
        solver, plans = self.passes(observed, forced)
        weights: dict[str, Factor] = {}
        while plans:
            plan = plans.pop()  # and let go of it, with its index tables
            weights |= marginal_weights(plan, solver.answer(plan, observed, forced).factors, weights)
        zero, one = (Fraction(0), Fraction(1)) if self.exact else (0.0, 1.0)
        fixed, found = {**observed, **forced}, {}
        for variable, table in self.tables.items():
            own = found[variable] = dict.fromkeys(table.states, zero)
            if variable in fixed:
                own[fixed[variable]] = one
            elif len(states := solver.tables[variable].states) == 1:
                own[states[0]] = one
            else:
                own.update(zip(states, shares(weights[variable]), strict=True))
        return found


def fits(cost: Cost) -> bool:
    return cost.multiplications <= LIMITS.multiplications and cost.cells <= LIMITS.cells


def size_in_words(count: int) -> str:
    """A count in full, or as a power of ten where its digits would fill the line."""
    return f"{count:,}" if count < 10**18 else f"10^{int(log10(count))}"
