"""What labels settle by themselves, and how the text is weighed against them."""

import random

import duckdb
import pytest

import ordersql

SCALES = [
    "Under 18|18-29|30-44|> 60",
    "$0 - $9,999|$25,000 - $49,999|$120K +",
    "(0,9]|(9,25]|(25,100]",
    "-6|0|0.25|1/2|two|13",
    "100 m|800 m|5 km|21 km",
    "Never|Once a month|2-3/week|Daily",
    "9am|11:30 am|noon|4pm",
    "30/12/2019|02/01/2020|15/03/2020",
    "v1.2|v1.9|v1.10",
    "none|1-5yrs|6+",
    "Very unlikely|Unlikely|Likely|Very likely",
    "not at all worried|not very worried|somewhat worried|very worried",
    "very_bad|bad|average|good|VeryGood",
    "negative|neutral|positive",
    "Strongly disagree|Disagree|Neutral|Agree|Strongly agree",
    "below average|average|above average",
    "low|med|high|vhigh",
    "Decreased a lot|Decreased a little|Stayed the same|Increased a little|Increased a lot",
    "Very negative|Negative|No impact|Positive|Very positive",
    "No pain|Mild pain|Severe pain",
    "Large decrease|Small decrease|No change|Small increase|Large increase",
    "Decreased by 11-20%|Decreased by 1-10%|No change|Increased by 1-10%|Increased by 11-20%",
    "3 days early|1 day early|On time|1 day late|2 weeks late",
    "H2 FY22|H1 FY23|H2 FY23|H1 FY24",
    "Before 10pm|10pm-11pm|11pm-midnight|Midnight-1am|After 1am",
    "Less than a week ago|1-4 weeks ago|Over 6 months ago|Never",
    "Never|Less than a year|1-5 years",
    "Today|Within the last week|Within the last month|Within the last year",
    "S|M|L|XL|2XL|4XL",
    "monopoly|duopoly|oligopoly",
    "pre-term|term|post-term",
    "picofarad|microfarad|farad",
    "1 Ruby|2 Topaz|3 Jade",
]
DAYS = ["Zorday", "Mibday", "Quenday", "Falday"]


@pytest.fixture(scope="module")
def corpus(corpus_of):
    return corpus_of(
        *["Is it good, bad or average? Do you agree, disagree or stay neutral?"] * 5,
        *(f"In shop {number} they sold 95, 98, 2000, 7." for number in range(30)),
        *(f"Week {number} has {', '.join(DAYS)}." for number in range(10)),
        *["request then approved"] * 30,
        *["request then declined"] * 30,
        features="none",
    )


def shuffled(labels):
    return random.Random(0).sample(labels, len(labels))


@pytest.mark.parametrize("scale", SCALES)
def test_a_scale_runs_from_low_to_high(corpus, scale):
    labels = scale.split("|")

    result = corpus.order(shuffled(labels))

    assert result.order == labels
    assert result.basis == ("labels",)


def test_random_amounts_come_out_as_sorted(corpus):
    rng = random.Random(0)
    for _ in range(5):
        grams = rng.sample(range(101, 90_000), 6)
        labels = {rng.choice([f"{g:,} g", f"{g / 1000} kg"]): g for g in grams}

        assert corpus.order(list(labels)).order == sorted(labels, key=labels.get)


def test_a_text_that_insists_overrules_the_amounts(corpus):
    result = corpus.order(["7", "95", "98", "2000"])

    assert result.order == ["95", "98", "2000", "7"]
    assert result.basis[0] == "prose"


def test_abbreviations_are_resolved_in_the_corpus(corpus):
    short = [day[:3] for day in DAYS]

    assert corpus.order(shuffled(short)).order == short


@pytest.mark.parametrize("spelling", ["OpenGate", "open gate"])
def test_a_joined_label_is_found_as_the_text_spells_it(corpus_of, spelling):
    corpus = corpus_of(f"ash, {spelling}, yew, elm", features="none")

    assert corpus.order(["elm", "yew", "OpenGate", "ash"]).order == [
        "ash",
        "OpenGate",
        "yew",
        "elm",
    ]


def test_non_answers_are_reported_and_never_ranked(corpus):
    labels = ["Don't know", "High", "Refused", "Low"]

    result = corpus.order(labels)
    rows = corpus.sql("select rank, term from ordered(?)", [labels]).fetchall()

    assert (result.order, result.non_answers) == (["Low", "High"], ("Don't know", "Refused"))
    assert rows == [(1, "Low"), (2, "High"), (None, "Don't know"), (None, "Refused")]


@pytest.mark.parametrize("code", ["-99", "-1", "999", "(blank)"])
def test_a_code_for_a_missing_answer_is_not_ranked_among_bands(corpus, code):
    assert corpus.order([code, "25-34", "18-24"]).non_answers == (code,)


def test_such_a_code_is_a_number_among_numbers(corpus):
    assert corpus.order(["999", "3", "-1", "1000+"]).order == ["-1", "3", "999", "1000+"]


def test_numbers_in_names_give_no_order(corpus):
    with pytest.raises(ordersql.OrderSQLError, match="not in the corpus"):
        corpus.order(["4 Mill Lane", "10 Downing Street", "221 Baker Street"])


def test_outcomes_that_never_share_a_document_tie(corpus):
    result = corpus.order(["declined", "request", "approved"])

    assert result.order[0] == "request"
    assert [link.tied for link in result.links] == [False, True]


def test_a_user_can_add_words(corpus_of):
    corpus = corpus_of("nothing of use", features="none")
    corpus.close()
    with duckdb.connect(corpus.path) as client:
        client.execute(
            "insert into osql_user.label_words values "
            "('nul', 'level', -3), ('faible', 'level', -1), ('fort', 'level', 1)"
        )

    with ordersql.connect(corpus.path) as corpus:
        assert corpus.order(["fort", "nul", "faible"]).order == ["nul", "faible", "fort"]
