import csv

import pytest

from ordersql import InputError
from ordersql.expansion.synonyms import decisions
from ordersql.expansion.synonyms.decisions import Decision, add_decisions, read_decisions


@pytest.fixture
def path(tmp_path):
    return tmp_path / "decisions.csv"


def test_candidates_are_written_once_with_a_score_and_a_quotation(demo, path):
    rules = demo.synonyms("fruit", decisions=path)
    written = path.read_bytes()

    rows = read_decisions(path)
    assert {row.term for row in rows} == {"apple", "pear", "plum"}
    assert all(row.term in row.quotation and 0 < float(row.score) < 1 for row in rows)
    assert demo.synonyms("fruit", decisions=path) == rules
    assert path.read_bytes() == written


def test_a_term_that_no_pattern_names_is_quoted_from_the_text(demo, path):
    demo.synonyms("food", min_score=0.05, decisions=path)

    assert "plum" in {row.term: row for row in read_decisions(path)}["plum"].quotation.lower()


def test_decisions_are_obeyed_in_any_spelling_and_every_edit_is_kept(demo, path):
    edited = (
        "\ufeffTerm;note;Seed;Decision\r\n"
        'Pears;"too; rare";fruit;Reject\r\n'
        "star fruit;;fruit;accept\r\n"
        "gizmo;;widget;accept\r\n"
        "saw;not asked for;tool;accept"
    ).encode()
    path.write_bytes(edited)

    rules = demo.synonyms(["fruit", "widget"], top=2, decisions=path)

    assert rules == "fruit => fruit, plum, apple, star fruit\nwidget => widget, gizmo\n"
    assert path.read_bytes() == edited + b"\r\nplum;;fruit;\r\napple;;fruit;\r\n"


def test_only_accepted_pairs_can_be_asked_for_and_a_rejection_wins(demo, path, cli):
    rows = ["fruit,plum,accept,", "fruit,pear,accept,", "fruit,pears,reject,"]
    rows += ["fruit,produce,accept,synonym", "fruit,crop,accept,synonym", "crop,fruit,reject,"]
    path.write_text("\n".join(["seed,term,decision,relation", *rows]))

    result = cli("synonyms", "fruit", "--decisions", path, "--only-accepted", "--db", demo.path)

    assert result.stdout == "fruit, produce\nfruit => fruit, plum, crop\n"


def test_text_stays_text(path):
    row = Decision("=cmd()", "@term", quotation='-1 "a",\nb')

    add_decisions(path, [row])
    add_decisions(path, [row])

    with path.open() as file:
        assert list(csv.reader(file))[1:] == [["'=cmd()", "'@term", "", "kind", "", '\'-1 "a", b']]
    assert read_decisions(path)[0][:2] == row[:2]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"fruit\ntool\n", "no file of decisions"),
        (b"seed,term,decision\nfruit,pear,rejct\n", "Line 2 .* 'rejct'"),
        (b"seed,term,decision\nfruit,,accept\n", "both a seed and a term"),
        (b"seed,term,decision,relation\nfruit,pear,,part\n", "kind or synonym"),
        (b'seed,term,decision\nfruit,"pear,reject\n', "not CSV"),
        (b"seed,term,decision\nfruit,p\xeache,accept\n", "not UTF-8"),
    ],
)
def test_a_file_that_is_not_understood_is_refused_untouched(demo, path, content, message):
    path.write_bytes(content)

    with pytest.raises(InputError, match=message):
        demo.synonyms("fruit", decisions=path)
    assert path.read_bytes() == content


def test_a_read_only_file_is_obeyed(demo, path, caplog):
    path.write_text("seed,term,decision\nfruit,pear,reject\n")
    path.chmod(0o444)

    assert demo.synonyms("fruit", decisions=path) == "fruit => fruit, plum, apple\n"
    assert "read-only" in caplog.text


def test_an_edit_during_the_write_is_not_lost(path, monkeypatch):
    def edited_meanwhile(cell):
        path.write_text("seed,term,decision\na,b,accept\n")
        return cell

    monkeypatch.setattr(decisions, "for_terminal", edited_meanwhile)

    with pytest.raises(InputError, match="changed while"):
        add_decisions(path, [Decision("c", "d")])
    assert read_decisions(path) == [Decision("a", "b", "accept")]
    assert list(path.parent.iterdir()) == [path]
