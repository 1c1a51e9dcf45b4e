"""Gold, pair, term and count files."""

import pandas as pd
import pytest

from ordersql.errors import InputError
from ordersql.read.counts import SCHEMA, read_counts
from ordersql.read.options import ReadOptions
from ordersql.read.sources import find_sources
from ordersql.read.tables import numbers, read_table
from ordersql.read.terms import read_terms

PAIR = ["narrow", "broad"]
PAIRS = {"narrow": ["null", "NA", "3"], "broad": ["nan", "true", "new york"]}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "narrow,broad\nnull,nan\nNA,true\n3,new york"),
        ("a.csv", "Pairs\n\n Broad ;NARROW;x\nnan;null\0;\ntrue ; NA;\nnew york;3;\n"),
        ("a.csv", "null,nan,\nNA,true,\n3,new york,\n"),
        ("a.txt.gz", "null\tnan\nNA\ttrue\n3\tnew york\n"),
        ("a.json", '[["null", "nan"], ["NA", true], [3.0, "new york"]]'),
        ("a.xlsx", {"s": [PAIR, ["null", "nan"], ["NA", True], [3.0, "new york"]]}),
        ("a.xlsx", {"s": [["null", "nan"], ["NA", True], [3, "new york"]]}),
    ],
)
def test_cells_are_words_with_or_without_a_header(write, name, content):
    assert read_table(write(name, content), PAIR, ["label"]) == PAIRS


def test_a_dataframe_is_a_table():
    assert read_table(pd.DataFrame(PAIRS), PAIR) == PAIRS
    assert read_table(pd.DataFrame(zip(*PAIRS.values(), strict=True)), PAIR) == PAIRS


@pytest.mark.parametrize(
    "text", ["a,c\n", "narrow\tbroad\na\tc", '[{"narrow": "a", "broad": "c"}]']
)
def test_a_dash_is_standard_input(stdin, text):
    stdin(text)

    assert read_table("-", PAIR) == {"narrow": ["a"], "broad": ["c"]}


def test_a_pair_that_spells_the_header_drops_no_rows(write):
    table = read_table(write("a.csv", "hot,cold\nnarrow,broad\n"), PAIR)

    assert table == {"narrow": ["hot", "narrow"], "broad": ["cold", "broad"]}


def test_lists_stay_lists_and_empty_cells_are_none(tmp_path):
    frame = pd.DataFrame({"text": ["a", None], "events": [["x", "y"], []], "n": [1, None]})
    frame.to_parquet(tmp_path / "a.parquet")
    frame.to_json(tmp_path / "a.jsonl", orient="records", lines=True)
    arrays = pd.read_parquet(tmp_path / "a.parquet")

    for table in [frame, arrays, tmp_path / "a.parquet", tmp_path / "a.jsonl"]:
        columns = read_table(table, ["text", "events"], ["n"])
        assert columns == {"text": ["a", None], "events": [["x", "y"], []], "n": ["1", None]}


@pytest.mark.parametrize(
    "content",
    ["hyponym,hypernym\na,b\n", "word1,word2\na,b\n", "narrow,wide\na,b\n", "a,b,c\nd,e,f\n"],
)
def test_a_doubtful_first_row_is_not_taken_for_data(write, content):
    with pytest.raises(InputError, match=r"a\.csv has no column.*names the columns narrow, broad"):
        read_table(write("a.csv", content), PAIR)


@pytest.mark.parametrize("table", ["missing.csv", ".", "", "old.xls", [("a", "b")]])
def test_what_is_no_table_is_refused(table):
    with pytest.raises(InputError):
        read_table(table, PAIR)


def test_numbers_take_a_decimal_point_or_comma():
    assert numbers(["3", " -0.5", "1e3", "1.234"], "score", "gold") == [3, -0.5, 1000, 1.234]
    assert numbers(["0,75", "0,125", "−2"], "score", "gold") == [0.75, 0.125, -2]


@pytest.mark.parametrize("value", [None, "n/a", "nan", "1e999", "1,234", "1.234", "1_0", ["1"]])
def test_what_is_not_surely_a_number_is_refused(value):
    with pytest.raises(InputError, match=r"gold\.csv, data row 2: score is "):
        numbers(["0,5", value], "score", "gold.csv")


@pytest.mark.parametrize(
    ("name", "content", "terms"),
    [
        ("a.txt", '\ufeffseed\r\n\r\n 1,000 \nc#\n"null\n', ["seed", "1,000", "c#", '"null']),
        ("a.txt", "Term\njuice\n", ["juice"]),
        ("a.txt", "event\tseed\nAttack\tbomb\n", ["bomb"]),
        ("a.csv", "plant\nseed\nflower\n", ["plant", "seed", "flower"]),
        ("a.csv", "plant,\nflower,\n", ["plant", "flower"]),
        ("a.csv", "# Exported today\nterm\njuice\n", ["juice"]),
        ("a.csv", 'Seed;note\n"a; b";x\n;y\n', ["a; b"]),
        ("a.json", '["juice", "NA"]', ["juice", "NA"]),
        ("a.xlsx", {"s": [["juice"], [3.0]]}, ["juice", "3"]),
        ("a.txt", "", []),
    ],
)
def test_terms_come_from_a_list_or_a_column(write, name, content, terms):
    assert read_terms(write(name, content)) == terms


@pytest.mark.parametrize("text", ["juice\n", "term,score\njuice,0.5\n", '[{"term": "juice"}]'])
def test_terms_can_be_piped(stdin, text):
    stdin(text)

    assert read_terms("-") == ["juice"]


@pytest.mark.parametrize("content", ["word,n\njuice,3\n", "Report\nword,n\njuice,3\n", "word\na\n"])
def test_a_table_without_a_term_column_is_refused(write, content):
    with pytest.raises(InputError, match="no column 'term'; its columns are 'word'"):
        read_terms(write("a.csv", content))


def counts(source):
    if not isinstance(source, pd.DataFrame):
        (source,) = find_sources([source], print)
    batches = list(read_counts(source, ReadOptions()))
    assert all(batch.schema == SCHEMA for batch in batches)
    return [tuple(row.values()) for batch in batches for row in batch.to_pylist()]


COUNTS = [("count", "null", 3.0), ('"', "7", 0.5), ('"', "a b", 0.0)]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.tsv", 'count\tnull\t3\n"\t7\t0.5\n"\ta b\t0\n'),
        ("a.csv.gz", 'Count,Term,Feature\n3, count ,null\n.5,"""",7\n0,"""",a b\n'),
        ("a.csv", 'term;feature;count\ncount;null; 3\n"""";7;0,5\n"""";a b;0\n'),
        ("a.xlsx", {"s": [SCHEMA.names, ["count", "null", 3], ['"', 7, 0.5], ['"', "a b", 0]]}),
    ],
)
def test_counts_read_the_same_from_any_table(write, name, content):
    assert counts(write(name, content)) == COUNTS


@pytest.mark.parametrize("dtype", ["str", "category"])
def test_counts_come_from_dataframes_and_parquet(tmp_path, dtype):
    frame = pd.DataFrame(COUNTS, columns=SCHEMA.names).astype({"term": dtype})
    frame.to_parquet(tmp_path / "a.parquet")

    assert counts(frame) == counts(tmp_path / "a.parquet") == COUNTS


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("a;b;-1", "count is '-1', but cannot be negative"),
        ("a;b;inf", "count is 'inf'"),
        ("a;b;1.200", "count is '1.200'.*thousands"),
        ("a;b;", "count is empty"),
        (" ;b;1", "term is empty"),
    ],
)
def test_a_bad_count_row_is_named(write, row, message):
    with pytest.raises(InputError, match=rf"a\.csv, line 3: {message}"):
        counts(write("a.csv", f"term;feature;count\nx;y;1\n{row}\n"))


def test_a_bad_parquet_row_is_numbered_across_batches(tmp_path):
    frame = pd.DataFrame({"term": "a", "feature": "b", "count": [1, 2, 3, None]})
    frame.to_parquet(tmp_path / "a.parquet", row_group_size=2)

    with pytest.raises(InputError, match="row 4: count is empty"):
        counts(tmp_path / "a.parquet")


def test_counts_under_other_names_are_refused(write):
    with pytest.raises(InputError, match="columns are 'noun', 'context', 'n'"):
        counts(write("a.csv", "noun,context,n\na,b,1\n"))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.xlsx", {"s": [SCHEMA.names, ["a", "f", 1.5], ["b", "f", True]]}),
        ("a.json", '[["a", "f", 1.5], ["b", "f", true]]'),
    ],
)
def test_true_is_not_a_count(write, name, content):
    with pytest.raises(InputError, match="count is 'True'"):
        counts(write(name, content))


def test_json_integers_are_terms_up_to_a_length(write):
    assert read_terms(write("a.json", "[95, 98, 2000]")) == ["95", "98", "2000"]
    with pytest.raises(InputError, match=r"line 2: .*a number is too long"):
        read_terms(write("b.json", f"[1,\n{'9' * 5000}]"))


@pytest.mark.parametrize("name", ["a.csv", "a.txt"])
@pytest.mark.parametrize("first", ["plant", "apple tree"])
def test_seed_after_a_blank_line_is_a_term(write, name, first):
    assert read_terms(write(name, f"{first}\n\nseed\nflower\n")) == [first, "seed", "flower"]


@pytest.mark.parametrize(
    ("name", "content", "terms", "remark"),
    [
        ("a.txt", "severity\nlow\n", ["severity", "low"], "first line, 'severity', as a term"),
        ("a.csv", "severity\nlow\n", ["severity", "low"], "first row, 'severity', as data"),
        ("a.xlsx", {"s": [["size"], ["low"]]}, ["size", "low"], "first row, 'size', as data"),
        ("a.csv", "plant\n\nterm\nlow\n", ["low"], "as a title: 'plant'"),
        ("a.txt", "low\nTotal\n", ["low", "Total"], "last row, 'Total', as data"),
        ("a.csv", "term,n\nlow,2\nGrand Total,2\n", ["low", "Grand Total"], "last row"),
        ("a.md", "Here:\n```\nlow\n```\nBye\n", ["low"], "fenced block, and not 'Here: Bye'"),
        ("a.txt", "```text\nlow\nhigh\n```\n", ["low", "high"], None),
        ("a.csv", "\n```csv\nterm,n\nlow,2\n```", ["low"], None),
        ("a.txt", "total\nlow\ntotally\n", ["total", "low", "totally"], None),
    ],
)
def test_a_doubtful_row_of_a_list_is_said_aloud(write, caplog, name, content, terms, remark):
    assert read_terms(write(name, content)) == terms
    assert [remark in message for message in caplog.messages] == ([True] if remark else [])


def test_a_table_read_by_position_says_so(write, caplog):
    path = write("a.csv", "```\ncategory,item\nfruit,fig\nTotal,1\n```\n")

    assert read_table(path, PAIR)["broad"] == ["item", "fig", "1"]
    first, last = caplog.messages
    assert "'category,item', as data. If it is a header, change it to narrow,broad" in first
    assert "last row, 'Total'" in last
