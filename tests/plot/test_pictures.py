from xml.etree import ElementTree

import pandas as pd
import pytest

from ordersql import InputError

STAGES = ["egg", "larva", "pupa", "adult"]


def texts_of(path):
    return [element.text for element in ElementTree.parse(path).iterfind(".//{*}text")]


def test_an_order_shows_its_links_and_counts(demo):
    result = demo.order(sorted(STAGES))

    chain, heat_map, _ = result.plot().axes

    assert [label.get_text() for label in chain.get_yticklabels()] == STAGES
    assert [bar.get_width() for bar in chain.patches] == [link.strength for link in result.links]
    forward, backward = result.counts[0][1], result.counts[1][0]
    assert heat_map.images[0].get_array()[0, 1] == forward / (forward + backward)


def test_a_pair_against_the_order_is_boxed(corpus_of):
    cycle = [*["rock paper", "paper scissors"] * 3, "scissors rock"]
    corpus = corpus_of(*cycle, features="none")

    heat_map = corpus.order(["rock", "paper", "scissors"], "kemeny").plot().axes[1]

    assert len(heat_map.patches) == 1


def test_an_expansion_shows_both_directions(demo):
    expansion = demo.expand("food", top=3)

    (axes,) = expansion.plot().axes

    reverse = demo.score([("food", term) for term in expansion["term"]])["hybrid"]
    assert [bar.get_width() for bar in axes.patches] == [*expansion["score"], *reverse]


def test_an_evaluation_shows_each_method_but_not_details(demo):
    gold = pd.DataFrame({"sequence_id": "insect", "rank": range(4), "term": STAGES})

    axes = demo.evaluate_order(gold, ["runs", "ngd"]).plot().axes[0]

    assert [label.get_text() for label in axes.get_yticklabels()] == ["runs", "ngd", "random"]
    with pytest.raises(InputError, match="only a summary"):
        demo.evaluate_order(gold, "runs", details=True).plot()


def test_terms_are_neither_markup_nor_mathematics(corpus_of, tmp_path):
    terms = ["$x^$", "<b>", "a&b"]
    result = corpus_of(", ".join(terms), features="none").order(terms)

    result.plot(tmp_path / "order.svg")

    assert set(terms) <= set(texts_of(tmp_path / "order.svg"))


@pytest.mark.parametrize("command", [["order", *STAGES], ["expand", "food"]])
def test_commands_draw_to_a_file(demo, cli, tmp_path, command):
    result = cli(*command, "--plot", tmp_path / "picture.PNG", "--db", demo.path)

    assert result.returncode == 0
    assert (tmp_path / "picture.PNG").read_bytes().startswith(b"\x89PNG")


def test_a_wrong_suffix_is_refused_before_the_work(demo, cli, tmp_path):
    result = cli("order", *STAGES, "--plot", tmp_path / "picture.doc", "--db", demo.path)

    assert (result.returncode, result.stdout) == (1, "")
    assert ".png or .svg" in result.stderr


def test_a_picture_goes_through_a_link_and_keeps_it(demo, cli, tmp_path):
    (target := tmp_path / "latest").write_text("earlier")
    (link := tmp_path / "picture.png").symlink_to(target.name)

    cli("expand", "food", "--plot", link, "--db", demo.path)

    assert link.is_symlink()
    assert target.read_bytes().startswith(b"\x89PNG")


def test_a_read_only_picture_is_kept(demo, tmp_path):
    (path := tmp_path / "picture.svg").write_text("earlier")
    path.chmod(0o444)

    with pytest.raises(InputError, match="read-only"):
        demo.expand("food").plot(path)

    assert path.read_text() == "earlier"
