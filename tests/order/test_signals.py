"""Each signal of `runs` on a text small enough to work out by hand, and SQL against the search."""

import random
from math import ceil, exp, log, sqrt, tanh
from typing import NamedTuple

import duckdb
import pytest

from ordersql.order.labels import read_labels
from ordersql.order.query import Query
from ordersql.order.runs import Cells
from ordersql.store.database import Database


class Case(NamedTuple):
    texts: list[str]
    better: str
    worse: str
    lead: float  # of the better order, in the signal's value


def apart(gap, terms, last="x"):
    return f" {'x ' * (gap - 1)}{last} ".join(terms.split())


ONE_VOTE = log(1.5 / 0.5)
# The only run of its kind, in order against having one of its three pairs swapped.
ONE_RUN = (log(1 + exp(-4.5) + 0.1) - log(exp(-1.5) + exp(-3) + 0.1)) / sqrt(2)

# A list of three that rises once and falls once is alphabetical at odds of 1/3 * 15/8 * 1/8.
TRUST = ceil(1024 * 64 / 69) / 1024
FIT = ONE_RUN * sqrt(2)


def alone(strength):
    """What the only run of its kind keeps, given that its square is rounded up."""
    return strength**3 / (ceil(4096 * strength**2) / 4096)


def shown(letter, layout, lead, order="213", worse="231"):
    terms = {digit: f"{letter}{digit}" for digit in "123"}
    spelled = (" ".join(map(terms.get, digits)) for digits in (order, worse))
    return Case([layout.format(*map(terms.get, "213"))], *spelled, lead)


BULLETS, STEPS, CHAIN = "- {}\n- {}\n- {}", "1. {}\n2. {}\n3. {}", "{} < {} < {}"

CASES = {
    "shown: before in structure": shown("ta", BULLETS, 2 * log(1 + 4 * TRUST) / 3),
    "shown: before in announced": shown("tb", "in this order: {}, {}, {}", 2 * log(5) / 3),
    "shown: next in structure": shown("tc", BULLETS, 2 * alone(TRUST)),
    "shown: beside in structure": shown("td", BULLETS, alone(TRUST)),
    "shown: beside in numbered": shown("te", STEPS, alone(TRUST)),
    "shown: beside in chain": shown("tf", CHAIN, 1),
    "shown: beside in sentence": shown("tg", "{} x {} x {}", alone(1 / 6)),
    "shown: whole structure": shown("th", BULLETS, FIT * alone(TRUST)),
    "shown: whole chain": shown("ti", CHAIN, FIT),
    "alternatives beside": Case(["u1 u2"] * 10 + ["u1 u3"] * 10, "u1 u2 u3", "u2 u1 u3", 1),
    "dates": Case(
        ["Tudor ruled in 1501", "Stuart ruled in 1625"],
        "tudor stuart",
        "stuart tudor",
        2 * (1 - exp(-1)) / (1 + 3),
    ),
    "milder first": Case(
        ["very warm", "hot"], "warm hot", "hot warm", tanh(1 / 21 / 2 / 0.01) * tanh(log(11) / 2)
    ),
    "rarer adjective later": Case(
        ["very " + "good " * 40, "superb"],
        "good superb",
        "superb good",
        tanh(1 / 60 / 2 / 0.01) * tanh(log(40 / 20) / 2),
    ),
    "commoner word later": Case(
        ["year " * 40, "month"], "month year", "year month", tanh(log(40 / 20) / 2)
    ),
    "common ends": Case(["all " * 40], "few some all", "few all some", log(40 / 20)),
    "nested beside": Case([], "ton kiloton gram", "ton gram kiloton", 1),
    "next: document": Case([apart(101, "a1 a2")], "a1 a2 a3", "a1 a3 a2", ONE_VOTE),
    "before: list": Case(["b1 and b2"], "b1 b2", "b2 b1", ONE_VOTE),
    "before: phrase": Case([apart(8, "c1 c2")], "c1 c2", "c2 c1", ONE_VOTE),
    "before: passage": Case([apart(100, "d1 d2")], "d1 d2", "d2 d1", ONE_VOTE),
    "before: sequence": Case(["e2 comes after e1"], "e1 e2", "e2 e1", ONE_VOTE),
    "before: intensity": Case(["f2, or at least f1"], "f1 f2", "f2 f1", ONE_VOTE),
    "before: range": Case(["from s1 through s2"], "s1 s2", "s2 s1", ONE_VOTE),
    "beside: list": Case(["g2 and g1"], "g1 g2 g3", "g1 g3 g2", log(1 + 1 / 0.1)),
    "beside: sentence": Case([apart(25, "h2 h1")], "h1 h2 h3", "h1 h3 h2", log(1 + 1 / 0.1)),
    "beside: topic": Case([apart(50, "i1 i2 i3")], "i1 i2 i3", "i1 i3 i2", log(1 + 1 / 0.3)),
    "apart: range": Case(["from j1 through j3"], "j1 j2 j3", "j1 j3 j2", log(2)),
    "apart: couple": Case(["k1 or k3"], "k1 k2 k3", "k1 k3 k2", log(1 + 1 / 0.5)),
    "whole: list": Case(["l1, l2 and l3"], "l1 l2 l3", "l1 l3 l2", ONE_RUN),
    "whole: commas": Case(["m1, x x x m2, x x x m3"], "m1 m2 m3", "m1 m3 m2", ONE_RUN),
    "whole: series": Case([apart(60, "n1 n2 n3", "and")], "n1 n2 n3", "n1 n3 n2", ONE_RUN),
    "whole: phrase": Case([apart(8, "o1 o2 o3")], "o1 o2 o3", "o1 o3 o2", ONE_RUN),
    "whole: passage": Case([apart(100, "p1 p2 p3")], "p1 p2 p3", "p1 p3 p2", ONE_RUN),
    "whole: document": Case([apart(101, "q1 q2 q3")], "q1 q2 q3", "q1 q3 q2", ONE_RUN),
    "whole: between": Case(["r2 lies between r1 and r3"], "r1 r2 r3", "r2 r1 r3", ONE_RUN),
    # A vote counts for a pair one way round, and against it the other way.
    "label: amount": Case([], "9 10", "10 9", 2),
    "label: level": Case([], "rarely often", "often rarely", 2),
    "label: letter": Case([], "a b", "b a", 2),
    "label: nothing first": Case([], "none ash", "ash none", 2),
    "label: word beside amounts": Case([], "rarely 2 3", "2 rarely 3", 2),
    "label: word after amounts": Case([], "2 3 crew", "2 crew 3", 2),
    "label: word after levels": Case([], "low high dire", "low dire high", 2),
    "label: neighbours": Case([], "7 8 9", "7 9 8", 1),
    "label: midpoint inside": Case([], "ash neutral elm", "neutral ash elm", 1),
    "label: same head": Case([], "very_ash ash elm", "very_ash elm ash", 1),
    "label: opposed heads": Case([], "ash neutral elm", "neutral ash elm", ONE_RUN * sqrt(2)),
}
CROWD = [f"w{number}" for number in range(60)]
TIED = ["salt pepper", "pepper salt", "ash, elm, oak, yew", "ash, oak, elm, yew"]


@pytest.fixture(scope="module")
def corpus(corpus_of):
    rng = random.Random(0)
    joins = [", ", " and ", " then ", " to ", " x x x ", " , even ", " of very "]
    # Together these hold more pairs than a score keeps.
    crowded = [
        "".join(term + rng.choice(joins) for term in rng.sample(CROWD, rng.randint(40, 60)))
        for _ in range(200)
    ]
    texts = [text for case in CASES.values() for text in case.texts]
    return corpus_of(*texts, *crowded, *TIED, features="none")


def signals(corpus, terms):
    return corpus.sql("from order_signals(?)", [terms]).df().set_index("signal")


def test_every_signal_has_a_case(corpus):
    assert set(signals(corpus, ["warm", "hot"]).index) == set(CASES)


@pytest.mark.parametrize("name", CASES)
def test_a_signal_prefers_the_order_that_its_evidence_shows(corpus, name):
    case = CASES[name]

    better, worse = (
        signals(corpus, order.split()).loc[name] for order in (case.better, case.worse)
    )

    assert better.value - worse.value == pytest.approx(case.lead)
    assert better.score > worse.score


@pytest.mark.parametrize("n", [2, 3, 7, 20, 60])
def test_the_signals_add_up_to_the_score_of_the_search(corpus, n):
    terms = random.Random(n).sample(CROWD, n)
    with Database(corpus.path) as database:
        query = Query(database, terms, "runs", n)
        read_labels(query)
        score = Cells.of(query).scores["runs order"]

    total = score.of([query.terms.index(term) for term in terms])

    assert signals(corpus, terms).score.sum() == pytest.approx(total, abs=1e-8)


@pytest.mark.parametrize(
    "terms",
    [
        *(random.Random(n).sample(CROWD, n) for n in range(2, 8)),
        ["salt", "Pepper"],
        ["yew", "oak", "elm", "ash"],
        ["r3", "r2", "r1"],
        ["45+", "Under 18", "18-44"],
        ["agree", "neutral", "strongly agree", "disagree"],
        ["ash", "elm", "low", "high"],
    ],
    ids=" ".join,
)
def test_ordered_gives_the_answer_of_the_search(corpus, terms):
    result = corpus.order(terms)

    assert corpus.sql("from ordered(?)", [terms]).fetchall() == [
        (rank, term, pytest.approx(result.confidence)) for rank, term, *_ in result.rows().values
    ]


@pytest.mark.parametrize(
    ("terms", "message"),
    [
        (["ash"], "two terms or more"),
        (CROWD[:8], "up to 7 terms"),
        (["ash", "Ash"], "given twice"),
        (["ash", None], "null or empty"),
        (["ash", "elm", "salt"], "no evidence on where salt goes"),
        (["ash", "elm", "unseen"], "no evidence on where unseen goes"),
    ],
)
def test_ordered_never_invents_an_order(corpus, terms, message):
    with pytest.raises(duckdb.Error, match=message):
        corpus.sql("select term from ordered(?)", [terms]).fetchall()


def test_no_digit_depends_on_the_threads(corpus):
    def answers(threads):
        with Database(corpus.path) as database:
            database.run(f"set threads = {threads}")
            query = Query(database, CROWD, "runs", len(CROWD))
            read_labels(query)
            return (
                Cells.of(query).scores["runs order"].of(list(range(len(CROWD)))),
                database.rows("from order_signals($1)", [CROWD]).values,
                database.rows("from ordered($1)", [CROWD[:6]]).values,
            )

    assert answers(1) == answers(4)
