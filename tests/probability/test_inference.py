import copy
import json
import pickle
import random
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product
from pathlib import Path
from unittest.mock import patch

import livelesson
import pytest
from hypothesis import given, settings
from livelesson import ModelError, Network, Question, Table, TooLarge, Undefined
from livelesson.probability.inference import plan
from probability.enumeration import cases, cooling, in_floats, share, with_rows, worlds

NETWORKS = Path(__file__).parents[3] / "shared" / "networks"
needs_shared = pytest.mark.skipif(not NETWORKS.is_dir(), reason="the shared networks are not beside the repo")
quick = settings(derandomize=True, deadline=None, max_examples=100, database=None)

SPRINKLER = """
    P(C) = 0.5; P(S | C) = 0.1; P(S | not C) = 0.5; P(R | C) = 0.8; P(R | not C) = 0.2
    P(W | S, R) = 0.99; P(W | S, not R) = 0.9; P(W | R, not S) = 0.9; P(W | not S, not R) = 0
"""


@cache
def shared_network(name):
    return livelesson.read_network(NETWORKS / "bif" / f"{name}.bif")


def or_none(answer, *arguments):
    try:
        return answer(*arguments)
    except Undefined:
        return None


@quick
@given(cases())
def test_every_kind_of_answer_equals_enumeration(case):
    exact, event, seen, do = case
    listed, question = worlds(exact, seen, do), Question(event, seen, do)
    expected = share(listed, event)
    for net, like in (exact, lambda p: p), (in_floats(exact), lambda p: pytest.approx(p, abs=1e-12)):
        assert net.evidence_probability(seen, do) == like(sum(p for _, p in listed))
        if expected is None:
            assert or_none(net.p, question) is None
            assert or_none(lambda net=net: net.working(question).value) is None
            assert or_none(net.query, list(event), seen, do) is None
            assert or_none(net.marginals, seen, do) is None
            assert or_none(net.most_probable, seen, do) is None
            assert or_none(net.sample, 1, 0, seen, do) is None
            continue
        assert net.p(str(question)) == like(expected)
        assert net.working(question).value == like(expected)
        assert net.do(do).p(Question(event, seen)) == like(expected)
        keys = list(product(*(net.states[v] for v in event)))
        table = net.query(list(event), seen, do)
        assert list(table) == keys
        assert table == like({key: share(listed, dict(zip(event, key, strict=True))) for key in keys})
        for variable, found in net.marginals(seen, do).items():
            assert found == like({s: share(listed, {variable: s}) for s in net.states[variable]})
        best = net.most_probable(seen, do)
        assert best.probability == like(share(listed, max(listed, key=lambda pair: pair[1])[0]))
        assert best.probability == like(share(listed, best.states))
        assert all(share(listed, world) for world in net.sample(3, seed=1, given=seen, do=do))


@quick
@given(cases(gaps=True))
def test_an_answer_never_depends_on_an_undefined_row(case):
    net, event, seen, do = case
    question, choose = Question(event, seen, do), random.Random(0)
    answer = or_none(net.p, question)
    assert or_none(lambda: net.working(question).value) == answer
    table = or_none(net.query, list(event), seen, do)
    assert table is None or table[tuple(event.values())] == answer

    def fill(table, row):
        return row or table.forced(choose.choice(table.states)).rows[()]

    for _ in range(3 if answer is not None else 0):
        assert share(worlds(with_rows(net, fill), seen, do), event) == answer


def test_an_undefined_row_matters_only_when_it_has_weight():
    net = Network("P(A) = 0; P(B | not A) = 0.25; P(B | A) = undefined")
    assert net.p("B") == net.marginals()["B"]["1"] == Fraction(1, 4)
    assert net.p("A | do(A)") == 1
    for ask in net.marginals, net.most_probable, lambda do: net.sample(1, do=do), lambda do: net.joint(do=do):
        with pytest.raises(Undefined, match="B given “A”"):
            ask(do="A")


@needs_shared
def test_known_answers_on_public_networks():
    for line in (NETWORKS / "queries.jsonl").read_text().splitlines():
        case = json.loads(line)
        net, expected = shared_network(case["network"]), case["expected"]
        found = or_none(net.query, case["target"], case["given"], case["do"])
        assert found == (expected and pytest.approx(expected, abs=1e-9)), case
        if not expected or net.cost(given=case["given"], do=case["do"]).multiplications < 100_000:
            every = or_none(net.marginals, case["given"], case["do"])
            assert (every and every[case["target"]]) == (expected and pytest.approx(expected, abs=1e-9)), case


@needs_shared
def test_impossible_evidence_is_undefined_though_separated_from_the_target():
    with pytest.raises(Undefined, match="“either = yes and lung = no and tub = no” never happens"):
        shared_network("asia").query("dysp", {"either": "yes", "lung": "no", "tub": "no"})


def test_observing_and_forcing_in_small_cases():
    assert Network(SPRINKLER).p("W") == Fraction("0.6471")
    assert Network(SPRINKLER).p("W | do(S), R") == Fraction("0.99")
    both = Network("""P(A) = 0.4; P(B | A) = 0.8; P(B | not A) = 0.3
        P(C | A, B) = 1; P(C | A, not B) = 0.5; P(C | not A, B) = 0.5; P(C | not A, not B) = 0.5""")
    assert both.p("C | do(A), do(B)") == both.p("C | do(A, B)") == 1
    assert Network("P(A) = 0.3; P(B | A) = 0.9; P(B | not A) = 0.2").p("A | do(B)") == Fraction("0.3")


def test_the_cooling_lesson():
    shared, direct = cooling(direct=False), cooling()
    assert (shared.parameter_count, direct.parameter_count) == (5, 7)
    assert (shared.p("not L, C, H"), direct.p("not L, C, H")) == (Fraction("0.007"), Fraction("0.0014"))
    assert (shared.p("H | C"), direct.p("H | C")) == (Fraction(199, 310), Fraction(247, 1550))
    assert (shared.p("H | do(C)"), direct.p("H | do(C)")) == (Fraction("0.31"), Fraction("0.074"))
    assert shared.independent("C", "H", ["L"])
    assert not shared.independent("C", "H")
    assert not direct.independent("C", "H", "L")
    assert set(direct.do(C=True).graph.edges) == {("L", "H"), ("C", "H")}


def test_numbers_can_give_an_independence_that_the_graph_does_not():
    net = cooling(cooled=("0.5", "0.5"))
    assert net.independent("L", "C")
    assert not net.graph.separated("L", "C", [])


@pytest.mark.parametrize("question", ["H | C, not C", "H | do(C), not C", "H | do(C, not C)", "L | L"])
def test_contradictions_are_undefined(question):
    with pytest.raises(Undefined):
        cooling(load=0).p(question)


def test_an_event_that_contradicts_itself_has_probability_zero():
    assert cooling().p("C, not C") == cooling().joint().p("C, not C") == 0


@pytest.mark.parametrize("mark", ["", "~"], ids=["exact", "floats"])
def test_hundreds_of_observations_do_not_underflow(mark):
    pairs = [("0.001", "0.002"), ("0.002", "0.001")] * 200
    clues = (f"P(X{i} | H) = {mark}{a}; P(X{i} | not H) = {mark}{b}" for i, (a, b) in enumerate(pairs))
    net = Network("\n".join(["P(H) = 0.5; P(Y | H) = 0.75; P(Y | not H) = 0.25", *clues]))
    seen = {f"X{i}": "1" for i in range(400)}
    half = pytest.approx(0.5, abs=1e-12)
    assert net.query("H", seen)["1"] == net.marginals(seen)["Y"]["1"] == half
    assert net.p(Question("H", seen)) == half
    assert net.most_probable(seen).probability == pytest.approx(0.375)
    assert net.evidence_probability(seen) / Fraction("2e-6") ** 200 == pytest.approx(1)
    assert {world["H"] for world in net.sample(20, seed=0, given=seen)} == {"0", "1"}


def test_a_state_that_fell_below_the_range_of_floats_can_come_back():
    clues = (f"P(X{i} | H) = ~1e-10; P(X{i} | not H) = ~0.5" for i in range(100))
    net = Network("\n".join(["P(H) = 0.5; P(Proof | H) = 0.5; P(Proof | not H) = 0", *clues]))
    assert net.query("H", {f"X{i}": 1 for i in range(100)} | {"Proof": 1}) == {"0": 0, "1": 1}


def test_samples_follow_the_distribution_and_the_seed():
    net = Network(SPRINKLER)
    for seen, do in ({}, {}), ({"W": "1"}, {}), ({"R": "1"}, {"S": "1"}):
        counts = Counter(tuple(world.values()) for world in net.sample(4000, seed=7, given=seen, do=do))
        for world, _ in (listed := worlds(net, seen, do)):
            assert counts[tuple(world.values())] / 4000 == pytest.approx(share(listed, world), abs=0.025)
    assert net.sample(30, seed=1) == net.sample(30, seed=1) != net.sample(30, seed=2)


def grid(side):
    def table(x, y):
        parents = [f"{a}_{b}" for a, b in [(x - 1, y), (x, y - 1)] if min(a, b) >= 0]
        return Table(f"{x}_{y}", "01", parents, dict.fromkeys(product("01", repeat=len(parents)), (0.3, 0.7)))

    return Network.from_tables(table(x, y) for x in range(side) for y in range(side))


def test_a_question_that_is_too_large_is_refused_with_its_size():
    net = grid(20)
    with pytest.raises(TooLarge, match=f"{net.cost('19_19').multiplications:,} multiplications"):
        net.query("19_19")
    with pytest.raises(TooLarge, match=r"400 variables has 10\^120 rows"):
        net.joint()
    with pytest.raises(TooLarge, match="samples are too many"):
        net.sample(10**9)
    assert net.p("2_2") == pytest.approx(0.7)
    assert len(net.sample(2)) == 2


def test_the_cost_of_a_chain_grows_with_its_length_only():
    links = (f"P(X{i + 1} | X{i}) = ~0.9; P(X{i + 1} | not X{i}) = ~0.3" for i in range(1500))
    net = Network("\n".join(["P(X0) = 0.5", *links]))
    assert net.cost("X1500") == (8 * 1500 + 2, 2 * 1500 + 2)
    assert net.cost("X1500", do="X1499") == (2, 2)
    assert net.marginals()["X1500"]["1"] == pytest.approx(0.75)


def test_a_plan_is_reused_when_only_numbers_or_observed_states_change(monkeypatch):
    cooling().query("H", "C")
    monkeypatch.setattr(plan, "Plan", None)
    assert cooling(load=1).query("H", "not C")["1"] == Fraction("0.8")


@settings(quick, max_examples=40)
@given(cases())
def test_marginals_follow_any_run_of_clicks_with_one_plan(case):
    net, rng, seen, do = case[0], random.Random(0), {}, {}
    net.marginals()
    with patch.object(plan, "Plan", None):
        for _ in range(8):
            variable = rng.choice(net.variables)
            seen.pop(variable, None), do.pop(variable, None)
            rng.choice([seen, seen, do, {}])[variable] = rng.choice(net.states[variable])
            listed = worlds(net, seen, do)
            expected = {v: {s: share(listed, {v: s}) for s in states} for v, states in net.states.items()}
            assert or_none(net.marginals, seen, do) == (expected if any(p for _, p in listed) else None)


def test_nothing_handed_out_can_change_a_network():
    net = cooling()
    net.query("H").clear()
    net.marginals()["H"].clear()
    for holder in net.tables, net.states, net.labels, net.tables["L"].rows, net.joint().rows:
        with pytest.raises(TypeError):
            holder["L"] = None
    for thing in net, net.tables["L"], net.joint(), net.working("H"), Question("H"):
        with pytest.raises(AttributeError):
            thing.variables = ()
    assert net.query("H") == net.marginals()["H"] == cooling().query("H")
    assert net == pickle.loads(pickle.dumps(net)) == copy.deepcopy(net)


def test_a_table_can_be_replaced():
    net = cooling()
    assert net.with_table(net.tables["L"].with_row((), (0, 1))) == cooling(load=1) != net
    assert net.with_table(cooling(direct=False).tables["H"]) == cooling(direct=False)
    with pytest.raises(ModelError, match="cycle"):
        net.with_table(Table("L", "01", ["H"], {("0",): (1, 0), ("1",): (0, 1)}))


@pytest.mark.parametrize(
    ("tables", "message"),
    [
        ([], "at least one"),
        ([Table("A", "01", (), {(): (0.5, 0.4)})], "add up to 0.9"),
        ([Table("A", "01", (), {(): (1.5, -0.5)})], "negative"),
        ([Table("A", "01", (), {(): (float("nan"), 1.0)})], "add up to nan"),
        ([Table("A", "01", (), {(): (1,)})], "1 numbers for 2 states"),
        ([Table("A", "01", (), {(): ("1", "0")})], "must be numbers"),
        ([Table("A", (0, 1), (), {(): (1, 0)})], "must be strings"),
        ([Table("A", "00", (), {(): (1, 0)})], "same state twice"),
        ([Table("A", "01", (), {(): (1, 0), ("x",): (1, 0)})], "no setting of its parents"),
        ([Table("A", "01", "B", {})], "depends on B"),
        ([Table("A", "01", (), {(): (1, 0)})] * 2, "two tables"),
    ],
)
def test_bad_tables_are_refused(tables, message):
    with pytest.raises(ModelError, match=message):
        Network.from_tables(tables)


@settings(quick, max_examples=40)
@given(cases())
def test_one_question_asked_for_each_observed_state_in_turn(case):
    net, event, seen, do = case
    target = next(iter(event))
    for key in product(*(net.states[variable] for variable in seen)):
        now = dict(zip(seen, key, strict=True))
        expected = {state: share(worlds(net, now, do), {target: state}) for state in net.states[target]}
        assert (or_none(net.query, target, now, do) or dict.fromkeys(expected)) == expected


@pytest.mark.parametrize("seen", [True, False, 5, ["C"], [("C", 1, 2)]])
def test_evidence_of_another_shape_is_explained(seen):
    with pytest.raises(ModelError, match="Give each variable a state"):
        cooling().query("H", seen)


def test_what_rests_on_assumption_is_known_without_listing_worlds():
    extras = "".join(f"; P(E{i}) = 0.5" for i in range(20))
    net = Network("P(A) = 0; P(B | A) = 0.9; P(B | not A) = 0.2" + extras)
    assert net.unseen("B | do(A)") == ((("B", (("A", "1"),)),), (("A", ()),))
    assert net.unseen("B | do(not A)") == ((), ())


def test_huge_numbers_are_never_rounded_into_a_wrong_answer():
    assert livelesson.fit("A", [{"A": 2**60 + 1}, {"A": 2**60 + 2}]).p(f"A={2**60 + 1}") == Fraction(1, 2)
    with pytest.raises(ModelError, match="more than a float can hold"):
        livelesson.Joint({"A": "01"}, {("0",): 1e308, ("1",): 1e308})
