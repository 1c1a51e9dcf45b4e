"""What a user of `Corpus.order` sees."""

import random

import pytest

from ordersql import InputError, NoEvidenceError, UnknownTermError
from ordersql.api.order import METHODS

WEEK = ["Thursday", "Monday", "Saturday", "Tuesday", "Sunday", "Friday", "Wednesday"]
MANY = [f"w{number}" for number in random.Random(0).sample(range(200), 200)]
TANGLED = [f"t{number}" for number in range(20)]
SCATTERED = [f"z{a}{b}q" for a in "bcdfghjk" for b in "lmnprstvwx"]
ODD = ["o'clock", "5%", "y;z", "[bold]", "$x$", "<b>", "null", "NA", "nan"]


@pytest.fixture(scope="module")
def corpus(corpus_of):
    rng = random.Random(0)
    return corpus_of(
        f"Our week runs {', '.join(WEEK)}.",
        *(f"We met on {', '.join(WEEK[day : day + 3])}." for day in range(5)),
        *["low, medium, high"] * 4,
        "high, medium, low",
        *["rock paper", "paper scissors", "scissors rock"] * 2,
        "rock paper",
        "paper scissors",
        *["salt pepper", "pepper salt"],
        *(f"{first} omega" for first in ("ash elm oak", "oak elm ash", "elm ash oak ash elm")),
        "It was warm, even hot.",
        "It was scorching, or at least hot.",
        "It was scorching, or at least warm.",
        "millilitres, centilitres, litres",
        "new york city",
        "hermit",
        ", ".join(ODD),
        ", ".join(MANY),
        *(" ".join(rng.sample(TANGLED, 20)) for _ in range(5)),
        *(" of some ".join(rng.sample(SCATTERED, 15)) for _ in range(200)),
        features="none",
    )


@pytest.mark.parametrize("method", ["runs", "total", "partial", "kemeny"])
def test_the_corpus_decides_even_the_weekdays(corpus, method):
    result = corpus.order(sorted(WEEK), method)

    assert (result.order, result.method, result.ties, result.cycles) == (WEEK, method, [], [])
    assert result.direction_confidence > 0.8
    assert result.df == (1 if method == "total" else None)


def test_runs_is_the_default_and_returns_terms_as_typed(corpus):
    result = corpus.order(["HIGH", "Low", "medium"])

    assert (result.method, result.order) == ("runs", ["Low", "medium", "HIGH"])
    assert result.confidence > 0.8
    assert [link.runs["list"] for link in result.links] == [(4, 1), (4, 1)]


def test_runs_works_on_one_long_document(corpus_of):
    stages = ["sketch", "draft", "review", "print"]
    passages = [", ".join(stages), "draft, then review", ", ".join(stages[::-1]), "sketch, draft"]
    corpus = corpus_of((" and so on." * 600).join(passages * 2), features="none")

    assert corpus.order(sorted(stages)).order == stages
    assert corpus.order(stages, "partial").ties == [sorted(stages)]


def test_runs_reads_the_cues_of_another_language(corpus_of):
    corpus = corpus_of(
        "Frühling, Sommer, Herbst und Winter",
        "Es war heiß, zumindest warm.",
        "春夏秋冬",
        language="de",
        features="none",
    )

    for expected in ["Frühling", "Sommer", "Herbst", "Winter"], ["warm", "heiß"], [*"春夏秋冬"]:
        assert corpus.order(sorted(expected)).order == expected


def test_intensity_patterns_overrule_the_order_of_the_words(corpus):
    terms = ["hot", "scorching", "warm"]

    assert corpus.order(terms).order == ["warm", "hot", "scorching"]
    assert corpus.order(terms, "kemeny").order[0] == "scorching"


def test_another_inflection_stands_in_for_an_unknown_word(corpus_of, caplog):
    corpus = corpus_of(*["They grow as acorns, saplings and oaks."] * 3, features="none")

    result = corpus.order(["oaks", "sapling", "acorns"])

    assert result.order == ["acorns", "sapling", "oaks"]
    assert "'saplings' stands in" in caplog.text


def test_three_scattered_words_are_seldom_sure(corpus):
    triples = [SCATTERED[first : first + 3] for first in range(0, 60, 3)]

    # Three terms have only three lines, and by chance a few triples stand close together.
    assert sum(corpus.order(terms).confidence >= 0.8 for terms in triples) <= len(triples) / 10


@pytest.mark.parametrize("n", [4, 5, 9])
def test_words_scattered_at_random_are_unsure(corpus, n):
    result = corpus.order(SCATTERED[:n])

    assert result.confidence < 0.5
    assert any(link.weak for link in result.links)


@pytest.mark.parametrize("method", ["runs", "total", "partial", "kemeny"])
def test_even_evidence_is_a_tie(corpus, method):
    result = corpus.order(["salt", "pepper"], method)

    assert result.ties == [["pepper", "salt"]]
    assert result.confidence <= 0.5
    assert result.direction_confidence == pytest.approx(0.5)


def test_a_cycle_is_reported_and_kemeny_breaks_its_weakest_pair(corpus):
    terms = ["paper", "rock", "scissors"]

    (cycle,) = corpus.order(terms, "partial").cycles

    assert " ".join(cycle) in "rock paper scissors rock paper" and len(cycle) == 3
    assert corpus.order(terms, "kemeny").order == ["rock", "paper", "scissors"]


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("first", ["low", "medium", "HIGH"])
def test_first_comes_first(corpus, method, first):
    result = corpus.order(["low", "medium", "high"], method, first=first)

    assert result.order[0] == first.lower()
    assert sorted(result.order) == ["high", "low", "medium"]
    assert result.direction_confidence == 1


@pytest.mark.parametrize("method", ["runs", "total", "partial", "kemeny"])
def test_first_turns_a_scale_round(corpus, method):
    result = corpus.order(WEEK, method, first=WEEK[-1])

    assert result.order == WEEK[::-1]
    assert result.optimal == (method == "runs")


@pytest.mark.parametrize("method", ["total", "partial", "kemeny"])
def test_first_among_tied_leaders_turns_nothing_round(corpus, method):
    result = corpus.order(["ash", "elm", "oak", "omega"], method, first="oak")

    assert (result.order[0], result.order[-1]) == ("oak", "omega")


@pytest.mark.parametrize("method", ["runs", "total", "kemeny", "ngd", "ngd-min"])
def test_a_search_out_of_time_gives_an_unproved_order(corpus, method):
    result = corpus.order(TANGLED, method, time_limit=0)

    assert (result.optimal, result.timed_out) == (False, True)
    assert sorted(result.order) == sorted(TANGLED)


def test_first_comes_first_even_out_of_time(corpus):
    assert corpus.order(MANY[:30], first=MANY[20], time_limit=0).order[0] == MANY[20]


def test_near_spellings_say_which_unknown_term_they_are_for(corpus):
    with pytest.raises(UnknownTermError, match="For 'meduim', did you mean 'medium'"):
        corpus.order(["low", "meduim", "zzz"])


@pytest.mark.parametrize("method", ["runs", "partial", "kemeny"])
def test_200_terms(corpus, method):
    assert corpus.order(sorted(MANY), method).order == MANY


@pytest.mark.parametrize(("method", "most"), METHODS.items())
def test_too_many_terms_are_refused(corpus, method, most):
    with pytest.raises(InputError, match=f"up to {most} terms, and {most + 1} were given"):
        corpus.order([f"w{number}" for number in range(most + 1)], method)


def test_odd_terms_are_plain_text(corpus):
    result = corpus.order(sorted(ODD), explain=True)

    assert result.order == ODD
    assert "&lt;b&gt;" in result._repr_html_()


@pytest.mark.parametrize("terms", ["high, low, medium", ["high,low,medium,"]])
def test_one_text_with_commas_is_a_list(corpus, terms):
    assert corpus.order(terms).order == ["low", "medium", "high"]


def test_quotations_come_from_the_documents_they_name(demo):
    texts = dict(demo.sql("select id, text from documents").fetchall())

    result = demo.order(["pupa", "egg", "adult", "larva"], explain=True)

    for link in result.links:
        assert len(link.quotations) == 2
        for quotation in link.quotations:
            assert link.earlier in quotation.text and link.later in quotation.text
            assert quotation.text in " ".join(texts[quotation.id].split())


@pytest.mark.parametrize(
    ("terms", "options", "message"),
    [
        ([], {}, "two terms or more, and none were given"),
        (["low"], {}, "only 'low' was given"),
        (["low", " "], {}, "A term is empty"),
        (["low", "\u200b"], {}, "only invisible characters"),
        (["low", None], {}, "must be text"),
        (None, {}, "must be a list"),
        (["low", "high", "low"], {}, "'low' is given twice"),
        (["low", "high", "Low"], {}, "'Low' and 'low' are one term"),
        (["low", "high"], {"first": "medium"}, "'medium' cannot come first"),
        (["low", "high"], {"method": "best"}, "no method 'best'"),
        (["low", "high"], {"time_limit": -1}, "0 seconds or more"),
    ],
)
def test_a_bad_request_says_what_is_wrong(corpus, terms, options, message):
    with pytest.raises(InputError, match=message):
        corpus.order(terms, **options)


@pytest.mark.parametrize("method", METHODS)
def test_an_order_is_never_invented(corpus, method):
    with pytest.raises(UnknownTermError, match=r"'meduim' is not in .* Did you mean 'medium'"):
        corpus.order(["low", "meduim", "high"], method)
    with pytest.raises(NoEvidenceError, match="no evidence on where 'hermit' should go"):
        corpus.order(["low", "hermit", "high"], method)


@pytest.mark.parametrize("terms", [["rock", "paper", "scissors"], ["new york", "york", "city"]])
def test_total_refuses_when_every_df_is_zero(corpus, terms):
    with pytest.raises(NoEvidenceError, match="No document holds all the terms"):
        corpus.order(terms, "total")


@pytest.mark.parametrize("method", ["runs", "partial", "kemeny"])
def test_two_groups_that_never_meet_are_unsure(corpus, method):
    assert corpus.order(["low", "medium", "high", *WEEK[:3]], method).confidence <= 0.5


def test_a_list_typed_without_quotes_loses_its_commas(corpus):
    assert corpus.order(["high,", "low,", "medium"]).order == ["low", "medium", "high"]


def test_one_long_list_outweighs_a_common_pair(corpus_of):
    line = [f"k{number}" for number in range(20)]
    noise = ["k7 or k5", "k7 and then k5", "k4 with k7 with k5"] * 100
    corpus = corpus_of(", ".join(line), *noise, features="none")

    assert corpus.order(sorted(line)).order == line
