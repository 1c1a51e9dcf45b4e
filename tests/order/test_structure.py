"""Lists, tables and headings as evidence, and the branches of a process."""

import pandas as pd
import pytest

STAGES = ["smelt", "cast", "quench", "polish"]
FILLER = "<p>" + "Nothing of use stands here. " * 25 + "</p>"


def tags(tag, texts):
    return "".join(f"<{tag}>{text}</{tag}>" for text in texts)


def explained(terms):
    """Each item mentions other terms, and is long, so that prose alone would get it wrong."""
    return [
        f"{term}: never {terms[at - 2]} it. {'Take care. ' * 40}" for at, term in enumerate(terms)
    ]


@pytest.fixture(scope="module")
def site(loaded, tmp_path_factory):
    def load(*pages):
        folder = tmp_path_factory.mktemp("site")
        for number, body in enumerate(pages):
            (folder / f"page{number}.html").write_text(f"<html><body>{body}</body></html>")
        return loaded(folder, features="none")

    return load


@pytest.mark.parametrize(
    "layout",
    [
        f"<ol>{tags('li', explained(STAGES))}</ol>",
        f"<ul>{tags('li', explained(STAGES))}</ul>",
        "<dl>"
        + "".join(
            f"<dt>{s}</dt><dd>{e[6:]}</dd>" for s, e in zip(STAGES, explained(STAGES), strict=True)
        )
        + "</dl>",
        "".join(f"<h2>{stage}</h2>{FILLER}" for stage in STAGES),
        f"<table>{tags('tr', [f'<td>{s}</td><td>{FILLER}</td>' for s in STAGES])}</table>",
        f"<table><tr>{tags('th', STAGES)}</tr><tr>{tags('td', 'wxyz')}</tr></table>",
    ],
    ids=["numbered", "bullets", "definitions", "headings", "column", "header"],
)
def test_a_structure_outweighs_loose_prose(site, layout):
    corpus = site(f"<h1>Forging</h1>{layout}", "<p>We polish what we smelt, and cast nothing.</p>")

    result = corpus.order(sorted(STAGES), explain=True)

    assert result.order == STAGES
    assert result.basis == ("lists",)
    first = result.links[0].quotations[0]
    assert (first.id, first.heading) == ("page0.html", "Forging")
    assert [item.split()[0].strip(":") for item in first.text.split(" | ")] == STAGES


def weights(corpus, terms):
    rows = corpus.sql("select kind, sum(weight) from runs(?) group by kind", [terms]).fetchall()
    return dict(rows)


def test_an_index_says_next_to_nothing(site):
    index = f"<ul>{tags('li', sorted([*STAGES, 'anvil', 'bellows', 'hammer', 'tongs']))}</ul>"
    corpus = site(index, "<p>First smelt, then cast it, then quench it, then polish.</p>")

    assert "structure" not in weights(corpus, STAGES)
    assert corpus.order(STAGES).order == STAGES


def test_a_menu_on_every_page_says_next_to_nothing(site):
    menu = f"<ul>{tags('li', ['quench', 'smelt', 'polish', 'cast'])}</ul>"
    pages = [f"{menu}<p>{'word ' * number}</p>" for number in range(1, 30)]
    corpus = site(*pages, f"<ul>{tags('li', STAGES)}</ul>")

    assert corpus.order(STAGES).order == STAGES


def test_a_mirrored_page_counts_once(site):
    mirrored = [f"<h1>Copy {number}</h1><p>polish, smelt, cast</p>" for number in range(20)]
    corpus = site(*mirrored, "<h1>Other</h1><p>Once more: polish, smelt, cast</p>")

    assert weights(corpus, STAGES)["list"] == 2


@pytest.mark.parametrize(
    ("kind", "plain", "stated"),
    [
        ("numbered", "<ul>{}</ul>", "<ol>{}</ol>"),
        ("announced", "<p>in order to:</p><ul>{}</ul>", "<p>in this order:</p><ul>{}</ul>"),
    ],
)
def test_a_list_can_say_that_it_is_ordered(site, kind, plain, stated):
    one, other = ["p1", "o1", "r1"], ["o2", "r2", "p2"]
    corpus = site(plain.format(tags("li", one)), stated.format(tags("li", other)))

    assert kind not in weights(corpus, one)
    assert kind in weights(corpus, other)


@pytest.mark.parametrize("sign", ["<", "→", "->", "=>", "<=", ">"])
def test_a_chain_is_a_run(corpus_of, sign):
    corpus = corpus_of(f"so {f' {sign} '.join(STAGES)}", "<smelt> <cast>", features="none")

    chains = corpus.sql("select terms from runs(?) where kind = 'chain'", [STAGES]).fetchall()

    assert chains == [(STAGES,)]


@pytest.fixture(scope="module")
def claims(loaded):
    checks = [["check id", "check funds"], ["check funds", "check id"]]
    cases = [
        ["request", *checks[number % 2], "approve" if number % 3 else "decline", "archive"]
        for number in range(60)
    ]
    rows = [(case, at, step) for case, steps in enumerate(cases) for at, step in enumerate(steps)]
    frame = pd.DataFrame(rows, columns=["case", "at", "text"])
    return loaded(frame, group_by="case", sort_by="at", features="none")


ACTIVITIES = ["archive", "approve", "check id", "decline", "request", "check funds"]


def test_a_process_forks(claims):
    result = claims.order(ACTIVITIES)

    assert [link.branch for link in result.links] == [None, "either order", None, "exclusive", None]
    assert list(map(sorted, result.alternatives)) == [
        ["check funds", "check id"],
        ["approve", "decline"],
    ]
    assert result.to_dict()["alternatives"] == result.alternatives
    assert [rank for rank, *_ in result.rows().values] == [1, 2, 2, 4, 4, 6]
    assert result.chain().count("|") == 2
    assert result.confidence > 0.5


def test_sql_gives_the_same_branches(claims):
    result = claims.order(ACTIVITIES)

    assert claims.sql("from ordered(?)", [ACTIVITIES]).fetchall() == [
        (rank, term, pytest.approx(result.confidence)) for rank, term, *_ in result.rows().values
    ]


def test_branches_of_several_steps_stand_side_by_side(loaded):
    paths = [["submit", "approve", "sign", "pay", "close"], ["submit", "reject", "notify", "close"]]
    rows = [(case, at, step) for case in range(40) for at, step in enumerate(paths[case % 4 == 0])]
    frame = pd.DataFrame(rows, columns=["case", "at", "text"])
    corpus = loaded(frame, group_by="case", sort_by="at", features="none")
    terms = sorted(set(frame["text"]))

    result = corpus.order(terms)

    ranks = {term: rank for rank, term, *_ in result.rows().values}
    assert [[ranks[step] for step in path] for path in paths] == [[1, 2, 4, 6, 7], [1, 2, 4, 7]]
    assert corpus.sql("from ordered(?)", [terms]).fetchall() == [
        (rank, term, pytest.approx(result.confidence)) for term, rank in ranks.items()
    ]
    assert corpus.order(paths[0][1:4]).confidence > 0.8
    assert corpus.sequences()["order"].tolist() == [paths[0]]
    assert set(corpus.sequence(["sign"]).order) >= set(paths[0])


def test_the_plot_names_the_branches(claims, tmp_path):
    picture = claims.order(ACTIVITIES).plot()

    assert {"exclusive", "either order"} <= {text.get_text() for text in picture.axes[0].texts}


def test_the_sequence_of_a_log_is_its_main_path(claims):
    (path,) = claims.sequences()["order"]

    assert [path[0], *path[3:]] == ["request", "approve", "archive"]
