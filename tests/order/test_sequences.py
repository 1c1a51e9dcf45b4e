"""Finding the members of a sequence, and the sequences of a corpus."""

import json
import random

import pandas as pd
import pytest

import ordersql

GUIDE = """# Guide

## Log levels

The levels are, from lowest to highest: `:murmur`, `:remark`, `:shout` (the default), and `:wail`.

## Build phases

| Phase | Does |
|---|---|
| pre-mix | readies the bowl |
| mix | stirs |
| Kiln::Fire | bakes, slowly |
| post-glaze | shines |

## Potions

- Potion of Vigour (wan) heals a little
- Potion of Vigour (hale) heals more
- Potion of Vigour (doughty) heals most

## Index

- anvil
- bellows
- crucible
- hammer
- ladle
- tongs
"""
MOONS = ["Ilm", "Varro", "Quill", "Ostrey", "Bram"]
TEXTS = {
    "guide.md": GUIDE,
    "moons.txt": f"Outward from the planet come {', '.join(MOONS[:-1])} and {MOONS[-1]}.",
    "pens.txt": "Scribes moved from reed, to quill, stylus, and nib. Some used a hammer.",
    "bugs.txt": "The pond has Eggs, Larvae, Pupae and Adults in it. An egg is no larva.",
}


@pytest.fixture(scope="module")
def corpus(loaded, tmp_path_factory):
    folder = tmp_path_factory.mktemp("manual")
    for name, text in TEXTS.items():
        (folder / name).write_text(text)
    return loaded(folder)


@pytest.mark.parametrize(
    ("given", "whole"),
    [
        (["remark", "murmur"], ["murmur", "remark", "shout", "wail"]),
        (["mix", "Kiln::Fire"], ["pre-mix", "mix", "Kiln::Fire", "post-glaze"]),
        (["wan", "hale"], ["wan", "hale", "doughty"]),
        (["Varro", "Quill"], MOONS),
        (["varro"], [moon.lower() for moon in MOONS]),
        (["egg", "larva"], ["egg", "larva", "pupa", "adult"]),
    ],
    ids=["prose", "table", "framed", "names", "one term", "inflected"],
)
def test_some_members_find_the_rest_as_the_text_spells_them(corpus, given, whole):
    assert corpus.sequence(given).order == whole


@pytest.mark.parametrize(
    ("text", "whole"),
    [
        (
            "It goes nightly → beta → stable → long-term support.",
            "nightly|beta|stable|long-term support",
        ),
        (
            "First Pending, then Queued, then Running, and finally Done.",
            "Pending|Queued|Running|Done",
        ),
        ("Grades: A+, A, A-, B+, B.", "B|B+|A-|A|A+"),
        ("It sends: red, amber, green, etc.", "red|amber|green"),
        (
            "- Draft One writes\n- Peer review Others read\n- Legal check All agree",
            "Draft|Peer review|Legal check",
        ),
        (
            "- Level 1 - Initial. It is.\n- Level 2 - Managed. So.\n- Level 3 - Defined. Yes.",
            "Initial|Managed|Defined",
        ),
        ("- Phase 1: Watch\n- Phase 2: Sort\n- Phase 3: Mend", "Phase 1|Phase 2|Phase 3"),
        ("- < 10 MB\n- 10-100 MB\n- > 100 MB", "< 10 MB|10-100 MB|> 100 MB"),
        (
            "| Feature | Free | Team | Firm |\n|-|-|-|-|\n"
            "| seats | 1 | 9 | 90 |\n| logs | no | no | yes |",
            "Free|Team|Firm",
        ),
    ],
)
def test_layouts_as_people_write_them(loaded, tmp_path, text, whole):
    (tmp_path / "page.md").write_text(text.replace("- >", "- \\>"))
    corpus = loaded(tmp_path / "page.md", features="none")

    assert corpus.sequence(whole.split("|")[:2]).order == whole.split("|")


def test_where_no_list_has_them_the_terms_companions_are_found(demo):
    assert demo.sequence(["egg", "larva"]).order == ["egg", "larva", "pupa", "adult"]


def test_each_member_has_its_confidence_and_quotation(corpus):
    given, _, found, _ = corpus.sequence(["pre-mix", "mix"]).members

    assert given == ("pre-mix", 1, None)
    assert 0.15 <= found.confidence < 1
    assert found.quotation.heading == "Build phases"
    assert found.quotation.text == "pre-mix | mix | Kiln::Fire | post-glaze"


def test_a_term_in_two_sequences_shows_both(corpus):
    result = corpus.sequence(["quill"])

    both = [set(result.order), *map(set, result.others)]

    assert len(both) == 2
    assert any("varro" in each for each in both) and any("stylus" in each for each in both)
    assert "Other sequences" in result.warnings()[-1]


def test_where_limits_the_lists(corpus):
    result = corpus.sequence(["quill"], where="id=pens.txt")

    assert ("stylus" in result.order, result.others) == (True, ())
    assert set(corpus.sequences(where="id=guide.md")["id"]) == {"guide.md"}


@pytest.mark.parametrize(
    ("terms", "error", "message"),
    [
        (["pond"], ordersql.NoEvidenceError, "no sequence that holds 'pond'"),
        (["Varro", "shout"], ordersql.NoEvidenceError, "no sequence"),
        (["murmurr"], ordersql.UnknownTermError, "Did you mean 'murmur'"),
        (["\0"], ordersql.InputError, "invisible"),
        ([], ordersql.InputError, "from 1 to 20"),
        (["mix", "Mix"], ordersql.InputError, "given twice"),
    ],
)
def test_no_sequence_is_made_up(corpus, terms, error, message):
    with pytest.raises(error, match=message):
        corpus.sequence(terms)


def test_random_lists_in_prose_are_read_back(corpus_of):
    rng = random.Random(0)
    names = ["".join(rng.choices("bdfgklmptvz", k=6)) for _ in range(60)]
    lists = [names[at : at + rng.randint(4, 9)] for at in range(0, 60, 10)]
    corpus = corpus_of(
        *(f"They go in this order: {', '.join(each[:-1])} and {each[-1]}." for each in lists)
    )

    for each in lists:
        assert corpus.sequence(each[1:3]).order == each
    assert sorted(corpus.sequences()["order"]) == sorted(lists)


def test_the_corpus_s_sequences_leave_out_its_index(corpus):
    found = corpus.sequences(top=10**30)["order"].tolist()

    assert ["murmur", "remark", "shout", "wail"] in found[:2]
    assert ["pre-mix", "mix", "Kiln::Fire", "post-glaze"] in found[:2]
    assert not any("anvil" in each for each in found)


def test_a_sequence_on_many_pages_is_listed_once_and_a_menu_never(corpus_of):
    steps, menu = "1. soak\n2. scrub\n3. rinse\n", "- home\n- shop\n- about\n- contact\n"
    pages = [f"{menu}\nPage {number}.\n" for number in range(30)]
    corpus = corpus_of(*pages, steps, f"Again:\n\n{steps}4. hang\n")

    assert corpus.sequences()["order"].tolist() == [["soak", "scrub", "rinse", "hang"]]
    with pytest.raises(ordersql.NoEvidenceError):
        corpus.sequence(["shop"])


def test_a_corpus_without_lists_has_no_sequences(corpus_of, cli):
    corpus = corpus_of("Nothing here.", features="none")

    assert corpus.sequences().empty
    assert "shows no sequence" in cli("sequence", "--db", corpus.path).stderr


def test_the_command_prints_json(corpus, cli):
    printed = json.loads(
        cli("sequence", "wan", "hale", "--format", "json", "--db", corpus.path).stdout
    )

    assert printed["order"] == [member["term"] for member in printed["members"]]
    assert printed["members"][2]["quotation"]["id"] == "guide.md"


def test_evaluation_scores_the_other_members(corpus):
    terms = ["murmur", "remark", "shout", "whisper", "w", "x", "y", "z"]
    gold = pd.DataFrame({"sequence_id": [*"aaaabbbb"], "rank": [1, 2, 3, 4] * 2, "term": terms})

    # With this seed the first two are given. Of shout and wail, and of shout and whisper, one fits.
    row = corpus.evaluate_sequence(gold, seed=11).iloc[0]

    assert (row.sequences, row.refused, row.f1) == (2, 1, pytest.approx(0.25))
