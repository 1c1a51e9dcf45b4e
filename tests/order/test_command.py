import csv
import json

import pytest

LIFE = ["egg", "larva", "pupa", "adult"]


@pytest.fixture(scope="module")
def order(cli, corpus_of):
    texts = [*["First egg, larva, pupa, adult."] * 3, "pupa egg", "salt pepper", "pepper salt"]
    corpus = corpus_of(*texts, features="none")
    return lambda *arguments, **options: cli("order", *arguments, "--db", corpus.path, **options)


def test_json_has_the_fields_of_the_result(order):
    result = order("Pupa", "egg", "adult", "larva", "--method", "total", "--format", "json")

    found = json.loads(result.stdout)
    assert found["order"] == ["egg", "larva", "Pupa", "adult"]
    assert [found[name] for name in ("method", "optimal", "ties", "df")] == ["total", True, [], 3]
    assert 0 < found["confidence"] < 1 and 0.5 < found["direction_confidence"] < 1


def test_csv_has_a_row_a_term_from_a_file(order, tmp_path):
    path = tmp_path / "terms.txt"
    path.write_bytes("\ufeffpupa\r\n\r\n egg \r\nadult\r\nlarva".encode())

    result = order("--terms", path, "--first", "adult", "--format", "csv")

    rows = list(csv.DictReader(result.stdout.splitlines()))
    assert [(int(row["rank"]), row["term"]) for row in rows] == list(enumerate(LIFE[::-1], 1))
    assert (rows[0]["forward"], rows[0]["backward"]) == ("0", "3")


def test_a_tie_from_stdin_is_shown_and_explained_on_stderr(order):
    result = order("-", input="salt\npepper\n")

    assert result.stdout.splitlines()[0] == "pepper = salt"
    assert "= marks a tie" in result.stderr and "--first" in result.stderr


def test_explain_shows_counts_and_quotations(order):
    result = order("pupa, egg, adult, larva", "--explain")

    assert result.stdout.splitlines()[0] == " < ".join(LIFE)
    assert "3 : 0" in result.stdout
    assert "] First egg, larva, pupa, adult." in result.stdout


def test_explain_writes_large_counts_in_full(cli, corpus_of):
    corpus = corpus_of(*(f"ebb and flow {number}" for number in range(13_090)), features="none")

    result = cli("order", "ebb", "flow", "--explain", "--db", corpus.path)

    assert result.stdout.count("13,090 : 0") == 3  # documents, lists and sentences


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [(["egg", "lavra"], 1, "Did you mean 'larva'?"), ([], 2, "--terms")],
)
def test_a_mistake_has_a_message_and_a_status(order, arguments, status, message):
    result = order(*arguments)

    assert (result.returncode, result.stdout) == (status, "")
    assert message in result.stderr
